import { Workspace } from '../core/read/workspace.ts';
import { ByteWriter } from './byte-writer.ts';
import { ColumnEncoder, type Scratch } from './column-encoder.ts';
import { crc32 } from './crc32.ts';
import { DELTA, FORMAT, FRAME_NUMBERS, KEYFRAME, stepOf } from './format.ts';
import type { ColumnBatch, FieldInfo, FrameHeader, LayerInfo } from './messages.ts';
import { copyOver, rowChanges } from './row-changes.ts';

const NO_ROWS = new Int32Array(0);
/** For each unit of a string's length. */
const MAX_UTF8_BYTES = 3;

/** Turns the batches of one view into binary frames: the creatures' first, then one for each type of thing, then the layers. */
export class FrameEncoder {
  readonly #tables: readonly TableEncoder[];
  readonly #layers: readonly LayerEncoder[];
  readonly #checksum: typeof crc32;
  readonly #workspace: Workspace;
  readonly #writers = { start: new ByteWriter(), delta: new ByteWriter() };
  readonly #text = new TextEncoder();
  #number = FRAME_NUMBERS - 1;
  #delta: Uint8Array | undefined;
  #whole: Uint8Array | undefined;

  /** `checksum` is a faster CRC-32, where the platform has one. Encoders can share a workspace. */
  constructor(
    tables: readonly (readonly FieldInfo[])[],
    checksum = crc32,
    layers: readonly LayerInfo[] = [],
    workspace = new Workspace(),
  ) {
    this.#checksum = checksum;
    this.#workspace = workspace;
    this.#tables = tables.map((fields) => new TableEncoder(fields));
    this.#layers = layers.map((info) => new LayerEncoder(info));
  }

  /** Moves on to the next frame. */
  advance(batches: readonly ColumnBatch[], layers: readonly Float64Array[] = []): void {
    // Whoever got the last frame as a keyframe knows no trends, and must be able to share this delta.
    const mayPredict = this.#whole === undefined;
    const [workspace, out] = [this.#workspace, this.#writers.delta];
    workspace.lend(() => {
      this.#tables.forEach((table, n) => table.advance(batches[n]!, mayPredict, workspace, out));
      this.#layers.forEach((layer, n) => layer.advance(layers[n]!, mayPredict, workspace, out));
    });
    this.#delta = out.take();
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
      const [workspace, out] = [this.#workspace, new ByteWriter()];
      for (const part of [...this.#tables, ...this.#layers]) workspace.lend(() => part.writeWhole(workspace, out));
      this.#whole = out.take();
    }
    return this.#assemble(KEYFRAME, header, this.#whole);
  }

  #assemble(kind: number, header: FrameHeader, tables: Uint8Array): Uint8Array {
    const text = JSON.stringify(header);
    return this.#workspace.lend(() => {
      const room = this.#workspace.borrow(Uint8Array, MAX_UTF8_BYTES * text.length);
      return this.#join(kind, room.subarray(0, this.#text.encodeInto(text, room).written), tables);
    });
  }

  #join(kind: number, json: Uint8Array, tables: Uint8Array): Uint8Array {
    const out = this.#writers.start;
    for (const byte of [FORMAT, kind, this.#number]) out.byte(byte);
    out.varint(json.length);
    const start = out.take();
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

  constructor(fields: readonly FieldInfo[]) {
    this.#columns = fields.slice(1).map((field) => new ColumnEncoder(stepOf(field)));
  }

  advance({ columns }: ColumnBatch, mayPredict: boolean, workspace: Workspace, out: ByteWriter): void {
    const ids = columns[0]!;
    const changes = rowChanges(this.#ids, ids, workspace);
    const { added, removed } = changes;
    const hasChanged = added.length + removed.length > 0;
    out.rowSet(removed, this.#ids.length);
    writeIds(ids, out, added);
    if (hasChanged) this.#ids = copyOver(this.#ids, ids);
    const scratch = scratchFor(ids.length, workspace);
    this.#columns.forEach((column, n) => {
      if (hasChanged) column.move(changes);
      column.advance(columns[n + 1]!, added, mayPredict, scratch, out);
    });
  }

  /** A keyframe is a delta from an empty table. */
  writeWhole(workspace: Workspace, out: ByteWriter): void {
    const scratch = scratchFor(this.#ids.length, workspace);
    out.rowSet(NO_ROWS, 0);
    writeIds(this.#ids, out);
    for (const column of this.#columns) column.writeWhole(scratch, out);
  }
}

/** A layer is one column, whose rows are its cells and never come or go. */
class LayerEncoder {
  readonly #column: ColumnEncoder;
  readonly #cells: number;

  constructor(info: LayerInfo) {
    this.#cells = info.columns * info.columns;
    this.#column = new ColumnEncoder(stepOf(info), this.#cells);
  }

  advance(values: Float64Array, mayPredict: boolean, workspace: Workspace, out: ByteWriter): void {
    this.#column.advance(values, NO_ROWS, mayPredict, scratchFor(this.#cells, workspace), out);
  }

  writeWhole(workspace: Workspace, out: ByteWriter): void {
    this.#column.writeWhole(scratchFor(this.#cells, workspace), out);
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

function scratchFor(count: number, workspace: Workspace): Scratch {
  return { rows: workspace.borrow(Int32Array, count), residuals: workspace.borrow(Int32Array, count) };
}
