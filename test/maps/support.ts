import { importMap, MapError } from '../../src/maps/index.ts';

/** Imports the first of some files. */
export function imported(files: Record<string, string | Uint8Array | object>, options = {}) {
  const readFile = (path: string) => {
    const file = files[path.replaceAll('\\', '/')];
    if (file === undefined) throw new MapError('It cannot be read: no such file.');
    return file instanceof Uint8Array ? file : Buffer.from(typeof file === 'string' ? file : JSON.stringify(file));
  };
  const result = importMap(Object.keys(files)[0]!, { cell: 1, species: ['voltik'], readFile, ...options });
  return { ...result, ...result.scenario, leftOut: Object.fromEntries(result.leftOut) };
}

/** A map of tiles that are 10 pixels wide. By default it has 4 × 4, so the pixel (20, 20) is the origin. */
export function tmx(body: string, { width = 4, height = 4, tiles = '', tileset = '', more = '' } = {}): string {
  return `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="${width}" height="${height}" tilewidth="10" tileheight="10" ${more}>
 <tileset firstgid="1" name="set" tilewidth="10" tileheight="10" tilecount="9" columns="3" ${tileset}>${tiles}</tileset>
 ${body}
</map>`;
}

export function layer(name: string, rows: number[][], more = ''): string {
  const size = `width="${rows[0]!.length}" height="${rows.length}"`;
  return `<layer name="${name}" ${size} ${more}><data encoding="csv">\n${rows.join(',\n')}\n</data></layer>`;
}

export const objects = (name: string, ...list: string[]) =>
  `<objectgroup name="${name}">${list.join('')}</objectgroup>`;

/** A wall's corners as pairs, in an order that does not depend on its winding. */
export const cornersOf = ({ points }) => points.map(({ x, z }) => [x, z]).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
