// What the rules see: targets, how far obstacles and ponds repel, and the edge zone.
import { addCircle, CREAM, fillShape, INK, strokeShape, type Pen } from '../art/paint.ts';
import type { Setting } from '../world/world-config.ts';
import { touches, type Camera } from './camera.ts';
import type { CreatureColumns } from './creature-columns.ts';

/** More lines than this say nothing, and take long. */
const MOST_LINES = 2000;
const FLAG = new Path2D('M0 0V-22L14-17L0-11');

export function drawZones(pen: Pen, camera: Camera, setting: Setting): void {
  const { halfSize, edgeZone, obstacles, ponds } = setting.terrain;
  const area = camera.area();
  const reaches = new Path2D();
  const repellers = [
    [ponds, setting.number('avoidance', 'pondReach')],
    [obstacles, setting.number('avoidance', 'obstacleReach')],
  ] as const;
  for (const [circles, reach] of repellers) {
    if (reach === undefined) continue;
    const visible = circles.filter((circle) => touches(area, circle, circle.radius + reach));
    if (visible.length <= MOST_LINES) for (const { x, z, radius } of visible) addCircle(reaches, x, z, radius + reach);
  }
  const inner = halfSize - edgeZone;
  const band = new Path2D();
  band.rect(-halfSize, -halfSize, 2 * halfSize, 2 * halfSize);
  band.rect(inner, -inner, -2 * inner, 2 * inner);
  pen.save();
  camera.aim(pen);
  fillShape(pen, 'rgb(255 255 255 / 16%)', reaches);
  strokeShape(pen, 'rgb(255 255 255 / 75%)', 1 / camera.scale, reaches);
  fillShape(pen, 'rgb(226 110 50 / 20%)', band);
  strokeShape(pen, 'rgb(196 88 36 / 70%)', 1.5 / camera.scale, band);
  pen.restore();
}

function targetOf(camera: Camera, herd: CreatureColumns, row: number): [x: number, y: number] | undefined {
  const [x, z] = [herd.value('movement.targetX', row), herd.value('movement.targetZ', row)];
  if (!herd.value('movement.moving', row) || x === undefined || z === undefined) return undefined;
  return [camera.screenX(x), camera.screenY(z)];
}

export function drawTargets(pen: Pen, camera: Camera, herd: CreatureColumns, rows: readonly number[]): void {
  const lines = new Path2D();
  for (const row of rows.slice(0, MOST_LINES)) {
    const target = targetOf(camera, herd, row);
    if (!target) continue;
    lines.moveTo(camera.screenX(herd.x[row]!), camera.screenY(herd.z[row]!));
    lines.lineTo(...target);
    lines.rect(target[0] - 2, target[1] - 2, 4, 4);
  }
  strokeShape(pen, 'rgb(43 42 51 / 50%)', 1, lines);
}

/** A ring around the selected creature's feet. `height` is that of its figure, in pixels. */
export function drawRing(pen: Pen, camera: Camera, herd: CreatureColumns, row: number, height: number): void {
  const ring = new Path2D();
  const radius = Math.max(12, height * 0.7);
  ring.ellipse(camera.screenX(herd.x[row]!), camera.screenY(herd.z[row]!), radius, radius * 0.6, 0, 0, 2 * Math.PI);
  fillShape(pen, 'rgb(255 253 245 / 40%)', ring);
  strokeShape(pen, 'rgb(43 42 51 / 35%)', 5, ring);
  strokeShape(pen, CREAM, 3, ring);
}

/** A dotted trail to a flag at a creature's target. */
export function drawErrand(pen: Pen, camera: Camera, herd: CreatureColumns, row: number): void {
  const target = targetOf(camera, herd, row);
  if (!target) return;
  pen.save();
  pen.setLineDash([0, 8]);
  const trail = new Path2D();
  trail.moveTo(...target);
  trail.lineTo(camera.screenX(herd.x[row]!), camera.screenY(herd.z[row]!));
  strokeShape(pen, CREAM, 4, trail);
  pen.setLineDash([]);
  pen.translate(...target);
  fillShape(pen, '#ff7a4d', FLAG);
  strokeShape(pen, INK, 1.8, FLAG);
  pen.restore();
}
