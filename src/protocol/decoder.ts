import { ByteReader } from './byte-reader.ts';
import { ColumnDecoder } from './column-decoder.ts';
import { crc32 } from './crc32.ts';
import { DELTA, FORMAT, FRAME_NUMBERS, FrameError, KEYFRAME, stepOf } from './format.ts';
import type { ColumnBatch, FieldInfo, FrameHeader, LayerInfo } from './messages.ts';
import { matchRows, newRows } from './row-match.ts';

const NO_ROWS = new Int32Array(0);

/** Turns the binary frames of one socket back into batches: the creatures' first, then one for each type of thing, then the layers. */
export class FrameDecoder {
  readonly #fields: readonly (readonly FieldInfo[])[];
  readonly #layerInfos: readonly LayerInfo[];
  #tables: readonly TableDecoder[] = [];
  #layers: readonly ColumnDecoder[] = [];
  /** The number of the delta that may come next. */
  #expected: number | undefined;

  constructor(tables: readonly (readonly FieldInfo[])[], layers: readonly LayerInfo[] = []) {
    this.#fields = tables;
    this.#layerInfos = layers;
  }

  /** Throws a `FrameError` for a frame that is damaged or out of order, and then needs a keyframe. */
  decode(frame: Uint8Array): { header: FrameHeader; batches: ColumnBatch[]; layers: Float64Array[] } {
    const expected = this.#expected;
    this.#expected = undefined;
    const from = open(frame);
    const kind = from.byte();
    const number = from.byte();
    if (kind === KEYFRAME) {
      this.#tables = this.#fields.map((fields) => new TableDecoder(fields));
      this.#layers = this.#layerInfos.map(layerDecoder);
    } else if (kind !== DELTA) throw new FrameError(`The frame is of the unknown kind ${kind}.`);
    else if (number !== expected) throw new FrameError('A delta came without the frame before it.');
    const header = headerOf(from.bytes(from.varint()));
    const batches = this.#tables.map((table) => table.read(from));
    const layers = this.#layers.map((layer) => layer.read(from, NO_ROWS));
    if (from.left > 0) throw new FrameError('The frame holds more than the fields that hello named.');
    this.#expected = (number + 1) % FRAME_NUMBERS;
    return { header, batches, layers };
  }
}

/** A reader of what lies between the format byte and the checksum. */
function open(frame: Uint8Array): ByteReader {
  const end = frame.length - 4;
  if (end < 1) throw new FrameError('The frame ends early.');
  if (frame[0] !== FORMAT) throw new FrameError(`The frame is in format ${frame[0]}, but this client reads ${FORMAT}.`);
  const checksum = new DataView(frame.buffer, frame.byteOffset).getUint32(end, true);
  if (checksum !== crc32(frame.subarray(0, end))) throw new FrameError('The frame is damaged: its checksum is wrong.');
  return new ByteReader(frame.subarray(1, end));
}

function headerOf(json: Uint8Array): FrameHeader {
  let header: Partial<FrameHeader> | null;
  try {
    header = JSON.parse(new TextDecoder().decode(json)) as typeof header;
  } catch (cause) {
    throw new FrameError('The header of the frame is not JSON.', { cause });
  }
  if (typeof header?.tick === 'number' && Array.isArray(header.events)) return header as FrameHeader;
  throw new FrameError('The header of the frame lacks its tick or its events.');
}

class TableDecoder {
  readonly #fields: readonly FieldInfo[];
  readonly #columns: readonly ColumnDecoder[];
  #ids: Float64Array = new Float64Array(0);

  constructor(fields: readonly FieldInfo[]) {
    this.#fields = fields;
    this.#columns = fields.slice(1).map((field) => new ColumnDecoder(stepOf(field)));
  }

  read(from: ByteReader): ColumnBatch {
    const ids = mergeIds(this.#ids, from.rowSet(this.#ids.length), readIds(from));
    const sources = matchRows(this.#ids, ids);
    const added = sources ? newRows(sources) : NO_ROWS;
    this.#ids = ids;
    const columns = this.#columns.map((column) => {
      if (sources) column.move(sources);
      return column.read(from, added);
    });
    return { fields: this.#fields, columns: [ids, ...columns] };
  }
}

function layerDecoder(info: LayerInfo): ColumnDecoder {
  const decoder = new ColumnDecoder(stepOf(info));
  decoder.move(new Int32Array(info.columns * info.columns).fill(-1));
  return decoder;
}

function readIds(from: ByteReader): Float64Array {
  const count = from.varint();
  // Each id takes a byte at least, so a false count cannot claim much memory.
  if (count > from.left) throw new FrameError('The frame ends early.');
  const ids = new Float64Array(count);
  for (let n = 0, id = 0; n < count; n++) ids[n] = id += from.varint();
  return ids;
}

/** The ids that stay and the new ones, in rising order. */
function mergeIds(old: Float64Array, removedRows: Int32Array, added: Float64Array): Float64Array {
  if (removedRows.length === 0 && added.length === 0) return old;
  const ids = new Float64Array(old.length - removedRows.length + added.length);
  for (let n = 0, row = 0, removed = 0, next = 0; n < ids.length; n++) {
    for (; removed < removedRows.length && removedRows[removed] === row; row++) removed++;
    const takesOld = next === added.length || (row < old.length && old[row]! < added[next]!);
    ids[n] = takesOld ? old[row++]! : added[next++]!;
    if (n > 0 && ids[n] === ids[n - 1]) throw new FrameError(`The frame has the id ${ids[n]} twice.`);
  }
  return ids;
}
