// A plugin's layer as colours on the land.
import type { FieldInfo, Layer } from 'wildtick/client';
import { lerp, type Context } from '../art/paint.ts';
import type { Camera } from './camera.ts';

/** Red, green, blue and alpha, each of 255. */
export type Color = readonly [number, number, number, number];

/** The colours of the lowest value to the highest, or one for each code of a flag or a choice. */
export interface Scale {
  readonly min: number;
  readonly max: number;
  readonly colors: readonly Color[];
}

/** It darkens steadily, so that it reads without colour vision, and the lowest values let the land through. */
const RAMP: readonly Color[] = [
  [255, 240, 160, 0],
  [253, 205, 95, 185],
  [240, 125, 70, 210],
  [185, 55, 115, 220],
  [75, 25, 115, 228],
];
const CATEGORIES: readonly Color[] = [
  [240, 228, 190, 200],
  [58, 132, 76, 215],
  [226, 98, 52, 215],
  [84, 76, 84, 215],
  [62, 110, 196, 215],
  [238, 196, 48, 215],
  [172, 88, 182, 215],
  [60, 184, 180, 215],
];
const STEPS = 64;

const GRADIENT = Array.from({ length: STEPS }, (_, step) => {
  const place = (step / (STEPS - 1)) * (RAMP.length - 1);
  const [from, to] = [RAMP[Math.floor(place)]!, RAMP[Math.ceil(place)]!];
  return from.map((channel, n) => Math.round(lerp(channel, to[n]!, place % 1))) as unknown as Color;
});

/** The names of a layer's codes, unless it holds numbers. */
export function labelsOf({ type, labels }: Pick<FieldInfo, 'type' | 'labels'>): readonly string[] | undefined {
  return type === 'flag' ? ['no', 'yes'] : labels;
}

/** Between its declared bounds, or else those of its values. Two worlds that are compared get one scale. */
export function scaleOf(info: Pick<FieldInfo, 'type' | 'labels' | 'min' | 'max'>, layers: readonly Layer[]): Scale {
  const labels = labelsOf(info);
  if (labels)
    return { min: 0, max: labels.length - 1, colors: labels.map((_, n) => CATEGORIES[n % CATEGORIES.length]!) };
  let [min, max] = [Infinity, -Infinity];
  for (const { values } of layers) {
    for (let n = 0; n < values.length; n++) {
      if (values[n]! < min) min = values[n]!;
      if (values[n]! > max) max = values[n]!;
    }
  }
  return { min: info.min ?? min, max: info.max ?? max, colors: GRADIENT };
}

/** Draws through an image with a pixel for each cell. */
export class HeatMap {
  readonly #image = document.createElement('canvas');
  #painted: readonly unknown[] = [];

  draw(ctx: Context, camera: Camera, halfSize: number, layer: Layer, scale: Scale): void {
    const inputs = [layer.values, scale.min, scale.max];
    if (inputs.some((input, n) => input !== this.#painted[n])) this.#paint(layer, scale);
    this.#painted = inputs;
    const side = layer.columns * layer.cell;
    ctx.save();
    camera.aim(ctx);
    // The last row and column may reach beyond the land.
    ctx.beginPath();
    ctx.rect(-halfSize, -halfSize, 2 * halfSize, 2 * halfSize);
    ctx.clip();
    ctx.imageSmoothingEnabled = layer.cell * camera.scale < 2;
    ctx.drawImage(this.#image, -halfSize, -halfSize, side, side);
    ctx.restore();
  }

  #paint({ columns, values }: Layer, { min, max, colors }: Scale): void {
    const palette = new Int32Array(Uint8Array.from(colors.flat()).buffer);
    const image = new ImageData(columns, columns);
    const pixels = new Int32Array(image.data.buffer);
    const last = colors.length - 1;
    const factor = max > min ? last / (max - min) : 0;
    for (let n = 0; n < values.length; n++) {
      pixels[n] = palette[Math.max(0, Math.min(last, Math.round((values[n]! - min) * factor)))] ?? 0;
    }
    if (this.#image.width !== columns || this.#image.height !== columns)
      Object.assign(this.#image, { width: columns, height: columns });
    this.#image.getContext('2d')!.putImageData(image, 0, 0);
  }
}
