import { isSparse } from './format.ts';

/** The most bytes in the varint of a 32-bit and of a 53-bit number. */
const MAX_VARINT32_BYTES = 5;
const MAX_VARINT53_BYTES = 8;

/** A growing buffer that writes the primitives of the binary format. */
export class ByteWriter {
  #bytes = new Uint8Array(256);
  #length = 0;

  /** All that was written, until the next write. The writer starts again. */
  take(): Uint8Array {
    const bytes = this.#bytes.subarray(0, this.#length);
    this.#length = 0;
    return bytes;
  }

  byte(value: number): void {
    this.#reserve(1)[this.#length++] = value;
  }

  varint(value: number): void {
    const bytes = this.#reserve(MAX_VARINT53_BYTES);
    let rest = value;
    for (; rest > 0x7f; rest = Math.floor(rest / 0x80)) bytes[this.#length++] = (rest % 0x80) | 0x80;
    bytes[this.#length++] = rest;
  }

  /** Zigzag varints: 0, −1, 1, −2 become 0, 1, 2, 3. */
  signedVarints(values: Int32Array): void {
    this.#length = putSignedVarints(values, this.#reserve(MAX_VARINT32_BYTES * values.length), this.#length);
  }

  /** The floats of a column at some rows. */
  floats(column: Float64Array, rows: Int32Array): void {
    const view = new DataView(this.#reserve(8 * rows.length).buffer, this.#length);
    for (let n = 0; n < rows.length; n++) view.setFloat64(8 * n, column[rows[n]!]!, true);
    this.#length += 8 * rows.length;
  }

  /** Some of `total` rows, which must be in rising order. */
  rowSet(rows: Int32Array, total: number): void {
    this.varint(rows.length);
    if (isSparse(rows.length, total)) {
      for (let n = 0; n < rows.length; n++) this.varint(n === 0 ? rows[0]! : rows[n]! - rows[n - 1]! - 1);
      return;
    }
    const size = (total + 7) >> 3;
    const start = this.#length;
    const bytes = this.#reserve(size).fill(0, start, start + size);
    this.#length += size;
    for (let n = 0; n < rows.length; n++) bytes[start + (rows[n]! >> 3)]! |= 1 << (rows[n]! & 7);
  }

  #reserve(size: number): Uint8Array {
    if (this.#length + size > this.#bytes.length) {
      const larger = new Uint8Array(Math.max(this.#length + size, 2 * this.#bytes.length));
      larger.set(this.#bytes.subarray(0, this.#length));
      this.#bytes = larger;
    }
    return this.#bytes;
  }
}

/** Returns where they end. */
function putSignedVarints(values: Int32Array, bytes: Uint8Array, start: number): number {
  let at = start;
  for (let n = 0; n < values.length; n++) {
    let rest = (values[n]! << 1) ^ (values[n]! >> 31);
    for (; rest & ~0x7f; rest >>>= 7) bytes[at++] = rest | 0x80;
    bytes[at++] = rest;
  }
  return at;
}
