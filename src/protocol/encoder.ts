import { ByteWriter } from './byte-writer.ts';
import { ColumnEncoder, type Scratch } from './column-encoder.ts';
import { crc32 } from './crc32.ts';
import { DELTA, FORMAT, FRAME_NUMBERS, KEYFRAME, stepOf } from './format.ts';
import type { ColumnBatch, FieldInfo, FrameHeader, LayerInfo } from './messages.ts';
import { matchRows, newRows } from './row-match.ts';

const NO_ROWS = new Int32Array(0);

/** Turns the batches of one view into binary frames: the creatures' first, then one for each type of thing, then the layers. */
export class FrameEncoder {
  readonly #tables: readonly TableEncoder[];
  readonly #layers: readonly LayerEncoder[];
  readonly #checksum: typeof crc32;
  readonly #out = new ByteWriter();
  readonly #text = new TextEncoder();
  #number = FRAME_NUMBERS - 1;
  #delta: Uint8Array | undefined;
  #whole: Uint8Array | undefined;

  /** `checksum` is a faster CRC-32, where the platform has one. */
  constructor(tables: readonly (readonly FieldInfo[])[], checksum = crc32, layers: readonly LayerInfo[] = []) {
    this.#checksum = checksum;
    this.#tables = tables.map((fields) => new TableEncoder(fields));
    this.#layers = layers.map((info) => new LayerEncoder(info));
  }

  /** Moves on to the next frame. It keeps the batches and the layers, so they must not change afterwards. */
  advance(batches: readonly ColumnBatch[], layers: readonly Float64Array[] = []): void {
    // Whoever got the last frame as a keyframe knows no trends, and must be able to share this delta.
    const mayPredict = this.#whole === undefined;
    this.#tables.forEach((table, n) => table.advance(batches[n]!, mayPredict, this.#out));
    this.#layers.forEach((layer, n) => layer.advance(layers[n]!, mayPredict, this.#out));
    this.#delta = this.#out.take();
    this.#whole = undefined;
    this.#number = (this.#number + 1) % FRAME_NUMBERS;
  }

  /** The present frame, for a reader who has the one before. */
  delta(header: FrameHeader): Uint8Array {
    return this.#assemble(DELTA, header, this.#delta!);
  }

  /** The present frame, for any reader. */
  keyframe(header: FrameHeader): Uint8Array {
    if (!this.#whole) {
      for (const part of [...this.#tables, ...this.#layers]) part.writeWhole(this.#out);
      this.#whole = this.#out.take();
    }
    return this.#assemble(KEYFRAME, header, this.#whole);
  }

  #assemble(kind: number, header: FrameHeader, tables: Uint8Array): Uint8Array {
    const json = this.#text.encode(JSON.stringify(header));
    for (const byte of [FORMAT, kind, this.#number]) this.#out.byte(byte);
    this.#out.varint(json.length);
    const start = this.#out.take();
    const end = start.length + json.length + tables.length;
    const frame = new Uint8Array(end + 4);
    frame.set(start);
    frame.set(json, start.length);
    frame.set(tables, start.length + json.length);
    new DataView(frame.buffer).setUint32(end, this.#checksum(frame.subarray(0, end)), true);
    return frame;
  }
}

class TableEncoder {
  readonly #columns: readonly ColumnEncoder[];
  #ids: Float64Array = new Float64Array(0);
  #scratch = scratchFor(0);

  constructor(fields: readonly FieldInfo[]) {
    this.#columns = fields.slice(1).map((field) => new ColumnEncoder(stepOf(field)));
  }

  advance({ columns: [ids, ...columns] }: ColumnBatch, mayPredict: boolean, out: ByteWriter): void {
    const sources = matchRows(this.#ids, ids!);
    const added = sources ? newRows(sources) : NO_ROWS;
    out.rowSet(sources ? newRows(matchRows(ids!, this.#ids)!) : NO_ROWS, this.#ids.length);
    writeIds(ids!, out, added);
    this.#ids = ids!;
    if (sources) this.#scratch = scratchFor(sources.length);
    this.#columns.forEach((column, n) => {
      if (sources) column.move(sources);
      column.advance(columns[n]!, added, mayPredict, this.#scratch, out);
    });
  }

  /** A keyframe is a delta from an empty table. */
  writeWhole(out: ByteWriter): void {
    out.rowSet(NO_ROWS, 0);
    writeIds(this.#ids, out);
    for (const column of this.#columns) column.writeWhole(this.#scratch, out);
  }
}

/** A layer is one column, whose rows are its cells and never come or go. */
class LayerEncoder {
  readonly #column: ColumnEncoder;
  readonly #scratch: Scratch;

  constructor(info: LayerInfo) {
    const cells = info.columns * info.columns;
    this.#column = new ColumnEncoder(stepOf(info));
    this.#column.move(new Int32Array(cells).fill(-1));
    this.#scratch = scratchFor(cells);
  }

  advance(values: Float64Array, mayPredict: boolean, out: ByteWriter): void {
    this.#column.advance(values, NO_ROWS, mayPredict, this.#scratch, out);
  }

  writeWhole(out: ByteWriter): void {
    this.#column.writeWhole(this.#scratch, out);
  }
}

/** The ids at some rows, or at all. */
function writeIds(ids: Float64Array, out: ByteWriter, rows?: Int32Array): void {
  const count = (rows ?? ids).length;
  out.varint(count);
  for (let n = 0, last = 0; n < count; n++) {
    const id = ids[rows ? rows[n]! : n]!;
    out.varint(id - last);
    last = id;
  }
}

function scratchFor(count: number): Scratch {
  return { rows: new Int32Array(count), residuals: new Int32Array(count) };
}
