// Thousands of small pictures a frame. A call to the canvas for each would take too long,
// so they are copied pixel by pixel into one image instead.
import type { Context } from '../art/paint.ts';

/** Pixels, each with its offset from a sprite's anchor in the image. */
interface Run<Values> {
  readonly offsets: Int32Array;
  readonly values: Values;
}

/** The visible pixels of a picture, for an anchor in an even or in an odd column. */
interface Layout {
  /** Two neighbours as the eight bytes of one number, which halves the writes. Offsets count pairs. */
  readonly pairs: Run<Float64Array>;
  readonly singles: Run<Int32Array>;
  /** Translucent ones, which go only where nothing is yet. */
  readonly faint: Run<Int32Array>;
}

export type Sprite = readonly [even: Layout, odd: Layout];

type Box = Record<'x' | 'y' | 'width' | 'height', number>;

/** Of 255: from where a pixel is faint, and from where it is solid. A dense screen needs no soft edges. */
const ALPHAS = { coarse: [56, 176], dense: [120, 120] } as const;

// Two functions, so that each is compiled for one kind of array.
function copyPairs(image: Float64Array, anchor: number, { offsets, values }: Run<Float64Array>): void {
  for (let n = 0; n < offsets.length; n++) image[(anchor + offsets[n]!) | 0] = values[n]!;
}

function copySingles(image: Int32Array, anchor: number, { offsets, values }: Run<Int32Array>): void {
  for (let n = 0; n < offsets.length; n++) image[(anchor + offsets[n]!) | 0] = values[n]!;
}

/** A transparent image of a canvas's size, onto which sprites are copied. Lengths are device pixels. */
export class SpriteCache {
  readonly width: number;
  readonly height: number;
  /** A sprite reaches this far to each side of its anchor and below it, and three times as far above. */
  readonly reach: number;
  readonly #stride: number;
  readonly #alphas: readonly [faint: number, solid: number];
  readonly #image: ImageData;
  readonly #pixels: Int32Array;
  readonly #pairs: Float64Array;
  readonly #scratch: Context;
  /** The box around the anchors since the last `clear`. No more than that is cleared and copied. */
  readonly #used = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };

  /** What is left of the last picture. */
  #stale: Box = { x: 0, y: 0, width: 0, height: 0 };

  constructor(width: number, height: number, reach: number, density: number) {
    this.#alphas = density >= 2 ? ALPHAS.dense : ALPHAS.coarse;
    this.width = width;
    this.height = height;
    this.reach = reach;
    // A border of one whole sprite takes what sticks out, so that none needs clipping.
    this.#stride = width + (width % 2) + 4 * reach;
    this.#image = new ImageData(this.#stride, height + 8 * reach);
    this.#pixels = new Int32Array(this.#image.data.buffer);
    this.#pairs = new Float64Array(this.#image.data.buffer);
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
    // With the highest alpha and much blue, a pair would be a NaN, whose bits an engine need not keep.
    for (let at = 0; at < data.length; at += 4) if (data[at + 2]! >= 0xf0) data[at + 3] = Math.min(254, data[at + 3]!);
    return [this.#layOut(data, 0), this.#layOut(data, 1)];
  }

  #layOut(data: Uint8ClampedArray, parity: number): Layout {
    const { reach } = this;
    const colors = new Int32Array(data.buffer);
    const [faintFrom, solidFrom] = this.#alphas;
    const offsetOf = (at: number): number =>
      (Math.floor(at / (2 * reach)) - 3 * reach) * this.#stride + (at % (2 * reach)) - reach;
    const isSolid = (at: number): boolean => data[4 * at + 3]! >= solidFrom;
    const [pairs, singles, faint]: [number[], number[], number[]] = [[], [], []];
    for (let at = 0; at < colors.length; at++) {
      const startsPair = (offsetOf(at) + parity) % 2 === 0 && (at + 1) % (2 * reach) > 0;
      if (startsPair && isSolid(at) && isSolid(at + 1)) pairs.push(at++);
      else if (isSolid(at)) singles.push(at);
      else if (data[4 * at + 3]! >= faintFrom) faint.push(at);
    }
    const runOf = (places: number[]): Run<Int32Array> => ({
      offsets: Int32Array.from(places, offsetOf),
      values: Int32Array.from(places, (at) => colors[at]!),
    });
    return {
      pairs: {
        offsets: Int32Array.from(pairs, (at) => (offsetOf(at) + parity) / 2),
        values: new Float64Array(Int32Array.from(pairs.flatMap((at) => [colors[at]!, colors[at + 1]!])).buffer),
      },
      singles: runOf(singles),
      faint: runOf(faint),
    };
  }

  /** Starts a new picture. */
  clear(): void {
    this.#stale = this.#box();
    Object.assign(this.#used, { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity });
  }

  blit(sprite: Sprite, x: number, y: number): void {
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
    const { pairs, singles, faint } = sprite[anchor & 1]!;
    copyPairs(this.#pairs, anchor >> 1, pairs);
    copySingles(pixels, anchor, singles);
    const { offsets, values } = faint;
    for (let n = 0; n < offsets.length; n++) {
      const at = (anchor + offsets[n]!) | 0;
      const below = pixels[at]!;
      // All ones where nothing is yet. A branch here would be mispredicted half of the time.
      const isEmpty = ((below >>> 24) - 1) >> 31;
      pixels[at] = below | (values[n]! & isEmpty);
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
