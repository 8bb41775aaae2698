import { scramble } from '../math/random.ts';

const encoder = new TextEncoder();

/** A fast 64-bit digest that tells states apart and finds damage. It is no defence against forgery. */
export class Hasher {
  #high = 0x243f6a88;
  #low = 0x13198a2e;

  /** Adds bytes, or the first few, and their number, so that the borders between inputs count too. */
  bytes(data: ArrayBufferView, length = data.byteLength): this {
    const view = new DataView(data.buffer, data.byteOffset, length);
    const whole = view.byteLength - (view.byteLength % 4);
    let high = this.#high;
    let low = this.#low;
    for (let at = 0; at < whole; at += 4) {
      const word = view.getInt32(at, true);
      high = Math.imul(high ^ word, 0x9e3779b1);
      high ^= high >>> 15;
      low = Math.imul((low + word) | 0, 0x85ebca77);
      low ^= low >>> 13;
    }
    let tail = 0;
    for (let at = whole; at < view.byteLength; at++) tail = (tail << 8) | view.getUint8(at);
    this.#high = scramble(high ^ tail ^ scramble(low ^ view.byteLength));
    this.#low = scramble((low + this.#high) | 0);
    return this;
  }

  text(text: string): this {
    return this.bytes(encoder.encode(text));
  }

  /** Sixteen hexadecimal digits. */
  digest(): string {
    return [this.#high, this.#low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
  }
}
