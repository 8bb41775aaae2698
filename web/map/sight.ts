// The selected creature's cone of sight, and whom it sees.
import { addCircle, fillShape, strokeShape, TAU, type Context } from '../art/paint.ts';
import type { Scene } from '../world/session.ts';
import type { Tiles } from '../world/world-config.ts';
import type { Camera, Point } from './camera.ts';
import { doorsOf } from './doors.ts';
import { distance, distanceTo } from './geometry.ts';
import type { Shown } from './marks.ts';

export interface Eyes extends Point {
  readonly heading: number;
  readonly height: number;
  readonly range: number;
  /** Radians, half to each side. */
  readonly fieldOfView: number;
}

const RAYS = 160;
const GOLD = '#e09b00';

/** Along a unit direction. */
function distanceToEdge(from: Point, way: Point, [a, b]: readonly [Point, Point]): number {
  const [dx, dz, toX, toZ] = [b.x - a.x, b.z - a.z, a.x - from.x, a.z - from.z];
  const cross = way.x * dz - way.z * dx;
  const [along, share] = [(toX * dz - toZ * dx) / cross, (toX * way.z - toZ * way.x) / cross];
  return along >= 0 && share >= 0 && share <= 1 ? along : Infinity;
}

function distanceToTile({ x, z, cell, rows }: Tiles, from: Point, way: Point, range: number): number {
  let along = 0;
  const tileAt = (): string | undefined =>
    rows[Math.floor((from.z + along * way.z - z) / cell)]?.[Math.floor((from.x + along * way.x - x) / cell)];
  while (along < range && (tileAt() ?? '#') !== '#') along += cell / 8;
  return along;
}

/** The edges of walls and closed doors that are within range, and too high to look over. */
function occludersOf({ config, frame }: Scene, eyes: Eyes): (readonly [Point, Point])[] {
  const walls = config.walls.filter(({ kind, height }) => kind === 'wall' && height >= eyes.height);
  const doors = doorsOf(frame).filter(({ isOpen, height }) => !isOpen && height >= eyes.height);
  return [
    ...walls.flatMap(({ points, filled }) =>
      points.map((a, n) => [a, points[n + 1] ?? (filled ? points[0]! : a)] as const),
    ),
    ...doors.map(({ from, to }) => [from, to] as const),
  ].filter(([a, b]) => distanceTo(a, b, eyes) < eyes.range);
}

/** A picture, cut short by high walls alone. Whom the creature sees is for the perception plugin to say. */
export function drawCone(ctx: Context, camera: Camera, scene: Scene, eyes: Eyes): void {
  const occluders = occludersOf(scene, eyes);
  const { tiles, halfSize } = scene.config.terrain;
  const range = Math.min(eyes.range, 3 * halfSize);
  const cone = new Path2D();
  if (eyes.fieldOfView < TAU) cone.moveTo(eyes.x, eyes.z);
  for (let ray = 0; ray <= RAYS; ray++) {
    const angle = eyes.heading + Math.min(TAU, eyes.fieldOfView) * (ray / RAYS - 0.5);
    const way = { x: Math.sin(angle), z: Math.cos(angle) };
    const open = tiles ? distanceToTile(tiles, eyes, way, range) : range;
    const reach = occluders.reduce((least, edge) => Math.min(least, distanceToEdge(eyes, way, edge)), open);
    cone.lineTo(eyes.x + reach * way.x, eyes.z + reach * way.z);
  }
  cone.closePath();
  ctx.save();
  camera.aim(ctx);
  const light = ctx.createRadialGradient(eyes.x, eyes.z, 0, eyes.x, eyes.z, range);
  light.addColorStop(0, 'rgb(255 246 170 / 70%)');
  light.addColorStop(1, 'rgb(255 240 140 / 28%)');
  ctx.fillStyle = light;
  ctx.fill(cone);
  strokeShape(ctx, 'rgb(214 160 20 / 60%)', 1.2 / camera.scale, cone);
  ctx.restore();
}

/** A line to each, and a ring round its feet. */
export function drawSeen(
  ctx: Context,
  camera: Camera,
  { creatures, height }: Shown,
  eyes: Point,
  seen: readonly number[],
): void {
  const [lines, rings] = [new Path2D(), new Path2D()];
  const radius = Math.max(5, 0.45 * height);
  for (const row of seen.map((id) => creatures.rowOf(id)).filter((row) => row >= 0)) {
    const other = { x: creatures.x[row]!, z: creatures.z[row]! };
    const share = Math.max(0, 1 - radius / camera.scale / distance(eyes, other));
    lines.moveTo(camera.screenX(eyes.x), camera.screenY(eyes.z));
    lines.lineTo(
      camera.screenX(eyes.x + share * (other.x - eyes.x)),
      camera.screenY(eyes.z + share * (other.z - eyes.z)),
    );
    addCircle(rings, camera.screenX(other.x), camera.screenY(other.z), radius);
  }
  fillShape(ctx, 'rgb(255 246 170 / 70%)', rings);
  strokeShape(ctx, GOLD, 1.3, lines);
  strokeShape(ctx, GOLD, 2.5, rings);
}
