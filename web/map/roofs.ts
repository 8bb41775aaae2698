import { addCircle, fillOval, fillShape, strokeShape, TAU, writeLabel, type Context } from '../art/paint.ts';
import type { WorldConfig } from '../world/world-config.ts';
import { touches, type Camera } from './camera.ts';
import type { CreatureColumns } from './creature-columns.ts';

/** Pixels of radius from which a roof has stripes, and a label. */
const STRIPES_FROM = 6;
const LABEL_FROM = 64;
/** With more creatures than this in sight, every roof is taken to have one beneath it. */
const MAX_SEARCHED = 500;

const PANELS = 12;
/** Stripe, other stripe, and outline. */
const AWNING = ['#fff3d9', '#ea8a63', '#96502f'] as const;
const CRAWLWAY = ['#c29a63', '#a2784a', '#634426'] as const;

/** Every other panel of a tent roof that covers a circle of radius 1. */
function panelsOf(first: number): Path2D {
  const path = new Path2D();
  const rim = (n: number, reach: number): [number, number] => [
    reach * Math.cos((n * TAU) / PANELS),
    reach * Math.sin((n * TAU) / PANELS),
  ];
  for (let n = first; n < PANELS; n += 2) {
    path.moveTo(0, -0.22);
    path.lineTo(...rim(n, 0.94));
    path.quadraticCurveTo(...rim(n + 0.5, 1.12), ...rim(n + 1, 0.94));
    path.closePath();
  }
  return path;
}

const STRIPES = [panelsOf(0), panelsOf(1)] as const;

/** Ceilings, as tent roofs that turn translucent over a creature. One that it must crawl under is brown. */
export function drawRoofs(
  ctx: Context,
  camera: Camera,
  config: WorldConfig,
  creatures: CreatureColumns,
  rows: readonly number[],
): void {
  const area = camera.area();
  for (const { x, z, radius, clearance } of config.terrain.ceilings) {
    if (!touches(area, { x, z }, radius)) continue;
    const [light, stripe, dark] = clearance < (config.number('stance', 'crouchingHeight') ?? 0) ? CRAWLWAY : AWNING;
    const size = radius * camera.scale;
    const hides = (row: number): boolean =>
      (creatures.x[row]! - x) ** 2 + (creatures.z[row]! - z) ** 2 < (radius + 1.5) ** 2;
    ctx.save();
    ctx.transform(size, 0, 0, size, camera.screenX(x), camera.screenY(z));
    if (size < STRIPES_FROM) fillOval(ctx, stripe, 0, 0, 1);
    else {
      ctx.globalAlpha = rows.length > MAX_SEARCHED || rows.some(hides) ? 0.3 : 1;
      STRIPES.forEach((panels, n) => fillShape(ctx, n === 0 ? light : stripe, panels));
      for (const panels of STRIPES) strokeShape(ctx, dark, Math.max(0.012, 0.7 / size), panels);
      fillOval(ctx, dark, 0, -0.22, 0.07);
    }
    ctx.restore();
    if (size >= LABEL_FROM) {
      writeLabel(ctx, `ceiling ${clearance}`, camera.screenX(x), camera.screenY(z) + 1.08 * size + 12, 12, dark);
    }
  }
}

/** What is under the roofs: trodden earth, and posts. Draws in world units. */
export function drawFloors(ctx: Context, ceilings: WorldConfig['terrain']['ceilings']): void {
  const [shade, floor, posts] = [new Path2D(), new Path2D(), new Path2D()];
  for (const { x, z, radius } of ceilings) {
    addCircle(shade, x + 0.06 * radius, z + 0.2 * radius, radius);
    addCircle(floor, x, z, 0.96 * radius);
    for (const side of [-0.68, 0.68]) {
      posts.rect(x + (side - 0.035) * radius, z + 0.6 * radius, 0.07 * radius, 0.42 * radius);
    }
  }
  fillShape(ctx, 'rgb(38 74 44 / 20%)', shade);
  fillShape(ctx, '#c3c08a', floor);
  fillShape(ctx, '#80593a', posts);
}
