// Thousands of small pictures a frame. A call to the canvas for each would take too long,
// so they are copied pixel by pixel into one image instead.
import type { Context } from '../art/paint.ts';

/** The visible pixels of a picture, as offsets from its anchor in the cache's own pixel array. */
export interface Sprite {
  readonly offsets: Int32Array;
  readonly colors: Int32Array;
  /** The pixels from here on are translucent, and go only where nothing is yet. */
  readonly solid: number;
}

type Box = Record<'x' | 'y' | 'width' | 'height', number>;

/** Of 255. */
const MIN_ALPHA = 56;
const SOLID_ALPHA = 176;

/** A transparent image of a canvas's size, onto which sprites are copied. Lengths are device pixels. */
export class SpriteCache {
  readonly width: number;
  readonly height: number;
  /** A sprite reaches this far to each side of its anchor and below it, and three times as far above. */
  readonly reach: number;
  readonly #stride: number;
  readonly #image: ImageData;
  readonly #pixels: Int32Array;
  readonly #scratch: Context;
  /** The box around the anchors since the last `clear`. No more than that is cleared and copied. */
  readonly #used = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };

  /** What is left of the last picture. */
  #stale: Box = { x: 0, y: 0, width: 0, height: 0 };

  constructor(width: number, height: number, reach: number) {
    this.width = width;
    this.height = height;
    this.reach = reach;
    // A border of one whole sprite takes what sticks out, so that none needs clipping.
    this.#stride = width + 4 * reach;
    this.#image = new ImageData(this.#stride, height + 8 * reach);
    this.#pixels = new Int32Array(this.#image.data.buffer);
    const canvas = Object.assign(document.createElement('canvas'), { width: 2 * reach, height: 4 * reach });
    this.#scratch = canvas.getContext('2d', { willReadFrequently: true })!;
    this.#scratch.lineCap = this.#scratch.lineJoin = 'round';
  }

  /** A sprite of what `draw` draws about the origin. */
  rasterize(draw: (ctx: Context) => void): Sprite {
    const { reach } = this;
    const ctx = this.#scratch;
    ctx.clearRect(0, 0, 2 * reach, 4 * reach);
    ctx.save();
    ctx.translate(reach, 3 * reach);
    draw(ctx);
    ctx.restore();
    const { data } = ctx.getImageData(0, 0, 2 * reach, 4 * reach);
    const colors = new Int32Array(data.buffer);
    const solid: number[] = [];
    const faint: number[] = [];
    for (let at = 0; at < colors.length; at++) {
      const alpha = data[4 * at + 3]!;
      if (alpha >= MIN_ALPHA) (alpha >= SOLID_ALPHA ? solid : faint).push(at);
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

  /** Starts a new picture. */
  clear(): void {
    this.#stale = this.#box();
    Object.assign(this.#used, { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity });
  }

  blit({ offsets, colors, solid }: Sprite, x: number, y: number): void {
    const { reach } = this;
    if (x < -reach || y < -reach || x >= this.width + reach || y >= this.height + 3 * reach) return;
    this.#wipe(y + 5 * reach);
    const used = this.#used;
    if (x < used.left) used.left = x;
    if (x > used.right) used.right = x;
    if (y < used.top) used.top = y;
    if (y > used.bottom) used.bottom = y;
    const pixels = this.#pixels;
    // Each `| 0` keeps the loops below in integers.
    const anchor = (((y + 4 * reach) | 0) * this.#stride + ((x + 2 * reach) | 0)) | 0;
    for (let n = 0; n < solid; n++) pixels[(anchor + offsets[n]!) | 0] = colors[n]!;
    for (let n = solid; n < offsets.length; n++) {
      const at = (anchor + offsets[n]!) | 0;
      const below = pixels[at]!;
      // All ones where nothing is yet. A branch here would be mispredicted half of the time.
      const isEmpty = ((below >>> 24) - 1) >> 31;
      pixels[at] = below | (colors[n]! & isEmpty);
    }
  }

  /** The context's canvas must be blank. */
  copyTo(ctx: Context): void {
    this.#wipe(Infinity);
    const { x, y, width, height } = this.#box();
    ctx.putImageData(this.#image, -2 * this.reach, -4 * this.reach, x, y, width, height);
  }

  /** Erases the last picture down to a line. Done just ahead of the sprites, that leaves their lines in the cache. */
  #wipe(line: number): void {
    for (const stale = this.#stale; stale.height > 0 && stale.y <= line; stale.y++, stale.height--) {
      const start = stale.y * this.#stride + stale.x;
      this.#pixels.fill(0, start, start + stale.width);
    }
  }

  /** The part of the image, border included, that sprites may have touched. */
  #box(): Box {
    const { reach } = this;
    const { left, top, right, bottom } = this.#used;
    if (left > right) return { x: 0, y: 0, width: 0, height: 0 };
    const [x, y] = [Math.floor(left), Math.floor(top)];
    return {
      x: x + reach,
      y: y + reach,
      width: Math.ceil(right) - x + 2 * reach,
      height: Math.ceil(bottom) - y + 4 * reach,
    };
  }
}
