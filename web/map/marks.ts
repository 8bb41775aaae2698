// Signs on creatures that are about the page's user: who is under orders, and who differs in a comparison.
import { fillShape, INK, strokeShape, TAU, type Context } from '../art/paint.ts';
import type { Scene } from '../world/session.ts';
import type { Camera } from './camera.ts';
import type { CreatureColumns } from './creature-columns.ts';

/** What a map has drawn. */
export interface Shown {
  readonly scene: Scene;
  readonly creatures: CreatureColumns;
  /** The rows that are in sight. */
  readonly rows: readonly number[];
  /** Of a standing creature, in CSS pixels. */
  readonly height: number;
}

/** More marks than this say nothing, and take long. */
const MAX_MARKS = 1500;

/** A pennant beside each creature that is under orders. */
export function drawOrders(ctx: Context, camera: Camera, { creatures, rows, height }: Shown): void {
  const { controlled } = creatures;
  if (!controlled) return;
  const size = Math.max(10, 0.28 * height);
  const pennants = new Path2D();
  for (let n = 0, marks = 0; n < rows.length && marks < MAX_MARKS; n++) {
    const row = rows[n]!;
    if (!controlled[row]) continue;
    marks++;
    const [x, y] = [camera.screenX(creatures.x[row]!) - 0.42 * height, camera.screenY(creatures.z[row]!)];
    pennants.moveTo(x, y);
    pennants.lineTo(x, y - 1.7 * size);
    pennants.lineTo(x - 0.8 * size, y - 1.35 * size);
    pennants.lineTo(x, y - size);
  }
  fillShape(ctx, '#3d7dff', pennants);
  strokeShape(ctx, INK, 1, pennants);
}

/** A patch under the feet of each of some creatures. */
export function drawDifferences(ctx: Context, camera: Camera, shown: Shown, ids: readonly number[]): void {
  if (ids.length === 0) return;
  const { creatures, rows, height } = shown;
  const marked = new Set(ids);
  const radius = Math.max(3, 0.58 * height);
  const patches = new Path2D();
  for (const row of rows.filter((row) => marked.has(creatures.id[row]!)).slice(0, MAX_MARKS)) {
    const [x, y] = [camera.screenX(creatures.x[row]!), camera.screenY(creatures.z[row]!)];
    patches.moveTo(x + radius, y);
    patches.ellipse(x, y, radius, 0.55 * radius, 0, 0, TAU);
  }
  fillShape(ctx, 'rgb(255 235 248 / 55%)', patches);
  strokeShape(ctx, '#e0218a', Math.min(2.5, radius / 4), patches);
}
