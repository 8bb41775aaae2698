// The tiles of a layer, in each of Tiled's encodings.
import { gunzipSync, inflateSync } from 'node:zlib';
import { Decompress } from 'fzstd';
import { quote } from '../../core/schema/messages.ts';
import type { Element } from './element.ts';

/** A rectangle of a tile layer: all of it, or one chunk of an infinite map. */
export interface Block {
  readonly column: number;
  readonly row: number;
  readonly width: number;
  readonly height: number;
  /** Unpacks the global tile ids, row by row, with their flip bits. 0 is no tile. */
  readonly read: () => Uint32Array;
}

function unzstd(bytes: Buffer, { maxOutputLength }: { maxOutputLength: number }): Buffer {
  const parts: Uint8Array[] = [];
  let length = 0;
  new Decompress((part) => {
    length += part.length;
    if (length > maxOutputLength) throw new RangeError('There is more than was announced.');
    parts.push(part);
  }).push(bytes, true);
  return Buffer.concat(parts);
}

const UNPACKERS = new Map<string, typeof unzstd>([
  ['', (bytes) => bytes],
  ['gzip', gunzipSync],
  ['zlib', inflateSync],
  ['zstd', unzstd],
]);

function fromBase64(layer: Element, text: string, count: number): Uint32Array {
  const compression = layer.text('compression');
  const unpack = UNPACKERS.get(compression);
  if (!unpack) throw layer.error(`The compression ${quote(compression)} is unknown. Use gzip, zlib, zstd or none.`);
  let bytes: Buffer;
  try {
    bytes = unpack(Buffer.from(text, 'base64'), { maxOutputLength: 4 * count + 4 });
  } catch {
    throw layer.error(`The ${compression} data is damaged, or holds more than ${count} tiles. Save the map again.`);
  }
  return new Uint32Array(bytes.length >> 2).map((_, n) => bytes.readUInt32LE(4 * n));
}

function fromList(layer: Element, ids: readonly unknown[]): Uint32Array {
  return new Uint32Array(ids.length).map((_, n) => {
    const id = typeof ids[n] === 'string' ? Number(ids[n]) : ids[n];
    if (typeof id === 'number' && id >>> 0 === id) return id;
    throw layer.error(`Tile number ${n + 1} is ${quote(ids[n])}, which is no tile id.`);
  });
}

function idsOf(layer: Element, data: unknown, count: number): Uint32Array {
  if (Array.isArray(data)) return fromList(layer, data);
  if (typeof data !== 'string') throw layer.error('"data" is missing.');
  const encoding = layer.text('encoding');
  if (encoding === 'base64') return fromBase64(layer, data, count);
  if (encoding === 'csv') return fromList(layer, data.match(/[^\s,]+/g) ?? []);
  throw layer.error(`The encoding ${quote(encoding)} is unknown. Use csv or base64.`);
}

/** The blocks of a tile layer, not yet unpacked. */
export function blocksOf(layer: Element, isInfinite: boolean): Block[] {
  return (isInfinite ? layer.list('chunks') : [layer]).map((block) => {
    const [width, height] = [block.whole('width', 0), block.whole('height', 0)];
    const read = (): Uint32Array => {
      const ids = idsOf(layer, block.values.data, width * height);
      if (ids.length === width * height) return ids;
      throw layer.error(`There are ${ids.length} tiles where ${width} × ${height} belong. Save the map again.`);
    };
    return { column: block.whole('x', -Infinity, 0), row: block.whole('y', -Infinity, 0), width, height, read };
  });
}
