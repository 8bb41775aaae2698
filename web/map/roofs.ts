import { isCave } from '../art/buildings.ts';
import { addCircle, fillOval, fillShape, strokeShape, TAU, writeLabel, type Context } from '../art/paint.ts';
import type { Wall, WorldConfig } from '../world/world-config.ts';
import { touches, type Camera, type Point } from './camera.ts';
import { isInside } from './geometry.ts';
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

/** A dome of rock that covers a circle of radius 1, from its dark foot to its light top. */
const DOME = [
  [
    '#77736e',
    new Path2D('M-.98.1L-.88-.48L-.46-.98L.16-1.08L.7-.82L1-.3L.96.32L.62.8L.3.9L.26.62L0 .52L-.28.6L-.34.88L-.74.64Z'),
  ],
  ['#97928a', new Path2D('M-.94-.04L-.86-.5L-.45-.97L.16-1.06L.68-.82L.94-.34L.8.24L.4.46L0 .34L-.56.44Z')],
  ['#b6b1a5', new Path2D('M-.66-.3L-.36-.84L.14-.92L.52-.62L.42-.14L-.16.04Z')],
  ['#8fb56b', new Path2D('M-.4-.56Q-.2-.84.1-.76Q.24-.6 0-.5Q-.2-.38-.4-.56ZM.52 0Q.7-.16.76.02Q.66.2.52 0Z')],
] as const;

export function isCaveRoof(ceiling: Point, caves: readonly Wall[]): boolean {
  return caves.some(({ points }) => isInside(points, ceiling));
}

/** Ceilings, as tent roofs that turn translucent over a creature. One that it must crawl under is brown, and a cave's is rock. */
export function drawRoofs(
  ctx: Context,
  camera: Camera,
  config: WorldConfig,
  creatures: CreatureColumns,
  rows: readonly number[],
): void {
  const area = camera.area();
  const caves = config.walls.filter(isCave);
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
      if (isCaveRoof({ x, z }, caves)) for (const [color, shape] of DOME) fillShape(ctx, color, shape);
      else drawTent(ctx, [light, stripe, dark], size);
    }
    ctx.restore();
    if (size >= LABEL_FROM) {
      writeLabel(ctx, `ceiling ${clearance}`, camera.screenX(x), camera.screenY(z) + 1.08 * size + 12, 12, dark);
    }
  }
}

function drawTent(ctx: Context, [light, stripe, dark]: readonly [string, string, string], size: number): void {
  STRIPES.forEach((panels, n) => fillShape(ctx, n === 0 ? light : stripe, panels));
  for (const panels of STRIPES) strokeShape(ctx, dark, Math.max(0.012, 0.7 / size), panels);
  fillOval(ctx, dark, 0, -0.22, 0.07);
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
