// What the rules see: targets, how far obstacles and ponds repel, and the edge zone.
import { addCircle, CREAM, fillShape, INK, strokeShape, type Context } from '../art/paint.ts';
import type { WorldConfig } from '../world/world-config.ts';
import { touches, type Camera, type Point } from './camera.ts';
import type { CreatureColumns } from './creature-columns.ts';

/** More lines than this say nothing, and take long. */
const MAX_LINES = 2000;
const FLAG = new Path2D('M0 0V-22L14-17L0-11');

export function drawZones(ctx: Context, camera: Camera, config: WorldConfig): void {
  const { halfSize, edgeZone, obstacles, ponds } = config.terrain;
  const area = camera.area();
  const reaches = new Path2D();
  const repellers = [
    [ponds, config.number('avoidance', 'pondReach')],
    [obstacles, config.number('avoidance', 'obstacleReach')],
  ] as const;
  for (const [circles, reach] of repellers) {
    if (reach === undefined) continue;
    const visible = circles.filter((circle) => touches(area, circle, circle.radius + reach));
    if (visible.length <= MAX_LINES) for (const { x, z, radius } of visible) addCircle(reaches, x, z, radius + reach);
  }
  const inner = halfSize - edgeZone;
  const band = new Path2D();
  band.rect(-halfSize, -halfSize, 2 * halfSize, 2 * halfSize);
  band.rect(inner, -inner, -2 * inner, 2 * inner);
  ctx.save();
  camera.aim(ctx);
  fillShape(ctx, 'rgb(255 255 255 / 16%)', reaches);
  strokeShape(ctx, 'rgb(255 255 255 / 75%)', 1 / camera.scale, reaches);
  if (edgeZone > 0) {
    fillShape(ctx, 'rgb(226 110 50 / 20%)', band);
    strokeShape(ctx, 'rgb(196 88 36 / 70%)', 1.5 / camera.scale, band);
  }
  ctx.restore();
}

function targetOf(camera: Camera, creatures: CreatureColumns, row: number): [x: number, y: number] | undefined {
  const [x, z] = [creatures.value('movement.targetX', row), creatures.value('movement.targetZ', row)];
  if (!creatures.value('movement.moving', row) || x === undefined || z === undefined) return undefined;
  return [camera.screenX(x), camera.screenY(z)];
}

export function drawTargets(ctx: Context, camera: Camera, creatures: CreatureColumns, rows: readonly number[]): void {
  const lines = new Path2D();
  for (const row of rows.slice(0, MAX_LINES)) {
    const target = targetOf(camera, creatures, row);
    if (!target) continue;
    lines.moveTo(camera.screenX(creatures.x[row]!), camera.screenY(creatures.z[row]!));
    lines.lineTo(...target);
    lines.rect(target[0] - 2, target[1] - 2, 4, 4);
  }
  strokeShape(ctx, 'rgb(43 42 51 / 50%)', 1, lines);
}

/** A ring around the selected creature's feet. `height` is that of its body, in pixels. */
export function drawRing(ctx: Context, camera: Camera, creatures: CreatureColumns, row: number, height: number): void {
  const ring = new Path2D();
  const radius = Math.max(12, height * 0.7);
  ring.ellipse(
    camera.screenX(creatures.x[row]!),
    camera.screenY(creatures.z[row]!),
    radius,
    radius * 0.6,
    0,
    0,
    2 * Math.PI,
  );
  fillShape(ctx, 'rgb(255 253 245 / 40%)', ring);
  strokeShape(ctx, 'rgb(43 42 51 / 35%)', 5, ring);
  strokeShape(ctx, CREAM, 3, ring);
}

/** A dotted trail round some corners to a flag at a creature's target. */
export function drawRoute(
  ctx: Context,
  camera: Camera,
  creatures: CreatureColumns,
  row: number,
  corners: readonly Point[],
): void {
  const target = targetOf(camera, creatures, row);
  if (!target) return;
  ctx.save();
  ctx.setLineDash([0, 8]);
  const trail = new Path2D();
  // From the target, so that the dots stand still while the creature walks.
  trail.moveTo(...target);
  for (const { x, z } of corners.toReversed()) trail.lineTo(camera.screenX(x), camera.screenY(z));
  trail.lineTo(camera.screenX(creatures.x[row]!), camera.screenY(creatures.z[row]!));
  strokeShape(ctx, 'rgb(43 42 51 / 30%)', 6, trail);
  strokeShape(ctx, CREAM, 4, trail);
  ctx.setLineDash([]);
  ctx.translate(...target);
  fillShape(ctx, '#ff7a4d', FLAG);
  strokeShape(ctx, INK, 1.8, FLAG);
  ctx.restore();
}
