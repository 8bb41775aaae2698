// Thousands of small pictures a frame. A call to the canvas for each would take too long,
// so they are copied pixel by pixel into one image instead.
import type { Pen } from '../art/paint.ts';

/** The visible pixels of a picture, as offsets from its anchor in the sheet's own pixel array. */
export interface Stamp {
  readonly offsets: Int32Array;
  readonly colors: Int32Array;
  /** The pixels from here on are translucent, and go only where nothing is yet. */
  readonly solid: number;
}

/** Of 255. */
const LEAST_ALPHA = 56;
const SOLID_ALPHA = 176;

/** A transparent image of a canvas's size, onto which stamps are pressed. Lengths are device pixels. */
export class StampSheet {
  readonly width: number;
  readonly height: number;
  /** A stamp reaches this far to each side of its anchor and below it, and three times as far above. */
  readonly reach: number;
  readonly #stride: number;
  readonly #image: ImageData;
  readonly #pixels: Int32Array;
  readonly #scratch: Pen;

  constructor(width: number, height: number, reach: number) {
    this.width = width;
    this.height = height;
    this.reach = reach;
    // A border of one whole stamp takes what sticks out, so that none needs clipping.
    this.#stride = width + 4 * reach;
    this.#image = new ImageData(this.#stride, height + 8 * reach);
    this.#pixels = new Int32Array(this.#image.data.buffer);
    const canvas = Object.assign(document.createElement('canvas'), { width: 2 * reach, height: 4 * reach });
    this.#scratch = canvas.getContext('2d', { willReadFrequently: true })!;
    this.#scratch.lineCap = this.#scratch.lineJoin = 'round';
  }

  /** A stamp of what `draw` draws about the origin. */
  cut(draw: (pen: Pen) => void): Stamp {
    const { reach } = this;
    const pen = this.#scratch;
    pen.clearRect(0, 0, 2 * reach, 4 * reach);
    pen.save();
    pen.translate(reach, 3 * reach);
    draw(pen);
    pen.restore();
    const { data } = pen.getImageData(0, 0, 2 * reach, 4 * reach);
    const colors = new Int32Array(data.buffer);
    const solid: number[] = [];
    const faint: number[] = [];
    for (let at = 0; at < colors.length; at++) {
      const alpha = data[4 * at + 3]!;
      if (alpha >= LEAST_ALPHA) (alpha >= SOLID_ALPHA ? solid : faint).push(at);
    }
    const places = solid.concat(faint);
    const offsetOf = (at: number): number =>
      (Math.floor(at / (2 * reach)) - 3 * reach) * this.#stride + (at % (2 * reach)) - reach;
    return {
      offsets: new Int32Array(places.map(offsetOf)),
      colors: new Int32Array(places.map((at) => colors[at]!)),
      solid: solid.length,
    };
  }

  clear(): void {
    this.#pixels.fill(0);
  }

  press({ offsets, colors, solid }: Stamp, x: number, y: number): void {
    const { reach } = this;
    if (x < -reach || y < -reach || x >= this.width + reach || y >= this.height + 3 * reach) return;
    const pixels = this.#pixels;
    const anchor = ((y + 4 * reach) | 0) * this.#stride + ((x + 2 * reach) | 0);
    for (let n = 0; n < solid; n++) pixels[anchor + offsets[n]!] = colors[n]!;
    for (let n = solid; n < offsets.length; n++) {
      const at = anchor + offsets[n]!;
      const below = pixels[at]!;
      // All ones where nothing is yet. A branch here would be mispredicted half of the time.
      const isEmpty = ((below >>> 24) - 1) >> 31;
      pixels[at] = below | (colors[n]! & isEmpty);
    }
  }

  /** Replaces all that is on the pen's canvas. */
  copyTo(pen: Pen): void {
    const [left, top] = [2 * this.reach, 4 * this.reach];
    pen.putImageData(this.#image, -left, -top, left, top, this.width, this.height);
  }
}
