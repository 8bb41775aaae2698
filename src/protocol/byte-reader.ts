import { FrameError, isSparse } from './format.ts';

/** Reads the primitives of the binary format. Throws a `FrameError` rather than read past the end. */
export class ByteReader {
  readonly #bytes: Uint8Array;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  /** How many bytes are yet to be read. */
  get left(): number {
    return this.#bytes.length - this.#at;
  }

  byte(): number {
    return this.#bytes[this.#at++] ?? endsEarly();
  }

  bytes(size: number): Uint8Array {
    if (size > this.left) endsEarly();
    return this.#bytes.subarray(this.#at, (this.#at += size));
  }

  varint(): number {
    let byte = this.byte();
    let value = byte & 0x7f;
    for (let weight = 0x80; byte > 0x7f; weight *= 0x80) {
      byte = this.byte();
      value += (byte & 0x7f) * weight;
      if (!Number.isSafeInteger(value)) throw new FrameError('A number in the frame is too large.');
    }
    return value;
  }

  signedVarint(): number {
    const zigzag = this.varint();
    if (zigzag > 0xffffffff) throw new FrameError('A change in the frame is too large.');
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  /** Reads floats into a column at some rows. */
  floats(column: Float64Array, rows: Int32Array): void {
    const { buffer, byteOffset } = this.bytes(8 * rows.length);
    const view = new DataView(buffer, byteOffset);
    for (let n = 0; n < rows.length; n++) column[rows[n]!] = view.getFloat64(8 * n, true);
  }

  /** Some of `total` rows, in rising order. */
  rowSet(total: number): Int32Array {
    const count = this.varint();
    if (count > total) outsideTable();
    const rows = new Int32Array(count);
    if (isSparse(count, total)) {
      for (let n = 0, row = -1; n < count; n++) {
        row += this.varint() + 1;
        rows[n] = row < total ? row : outsideTable();
      }
      return rows;
    }
    const mask = this.bytes((total + 7) >> 3);
    let found = 0;
    for (let row = 0; row < 8 * mask.length; row++) if ((mask[row >> 3]! >> (row & 7)) & 1) rows[found++] = row;
    if (found !== count || rows[count - 1]! >= total) outsideTable();
    return rows;
  }
}

function endsEarly(): never {
  throw new FrameError('The frame ends early.');
}

function outsideTable(): never {
  throw new FrameError('The frame names rows that its table does not have.');
}
