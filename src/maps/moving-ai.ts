// The grids of the Moving AI benchmarks: N. Sturtevant, "Benchmarks for Grid-Based Pathfinding", 2012.
import { quote } from '../core/schema/messages.ts';
import { checkSize, MapError, type Level, type Omissions } from './level.ts';

const UNKNOWN_CELL = /[^.GS@OTW]/iu;
const KEY = 'A cell is ".", "G" or "S" (free), "@", "O" or "T" (solid), or "W" (water).';

/** Whether text starts with a line of such a map's header. */
export function isMovingAi(text: string): boolean {
  return /^\s*(type|height|width)[ \t]/i.test(text);
}

function sizeIn(header: string, side: 'width' | 'height'): number {
  const size = new RegExp(`^[ \\t]*${side}[ \\t]+(\\d+)[ \\t]*$`, 'im').exec(header)?.[1];
  if (size === undefined) throw new MapError(`The header lacks a line such as "${side} 64".`);
  return Number(size);
}

/** Reads a `.map` file. */
export function readMovingAi(text: string, omissions: Omissions): Level {
  const end = /^[ \t]*map[ \t]*$/im.exec(text);
  if (!end) throw new MapError('The header must end with the line "map".');
  const header = text.slice(0, end.index);
  const [width, height] = [sizeIn(header, 'width'), sizeIn(header, 'height')];
  checkSize(width, height);

  const rows: string[] = [];
  const firstLine = header.split('\n').length + 1;
  for (const [n, line] of text.slice(end.index).split('\n').slice(1).entries()) {
    const row = line.trim();
    if (row === '') continue;
    const unknown = UNKNOWN_CELL.exec(row);
    const place = `Line ${firstLine + n}`;
    if (unknown) throw new MapError(`${place}, column ${unknown.index + 1}: ${quote(unknown[0])} is unknown. ${KEY}`);
    if (row.length !== width) throw new MapError(`${place} has ${row.length} cells, but the width is ${width}.`);
    omissions.add('the slowness of swamp cells, which are free ground', row.match(/S/gi)?.length ?? 0);
    rows.push(row.replace(/[GS]/gi, '.').replace(/[@OT]/gi, '#').replace(/W/gi, '~'));
  }
  if (rows.length !== height) throw new MapError(`The map has ${rows.length} rows, but the height is ${height}.`);
  return { corner: { x: 0, z: 0 }, rows, shapes: [] };
}
