// The doors of a frame.
import type { Frame } from 'wildtick/client';
import type { Context } from '../art/paint.ts';
import { drawDoor } from '../art/walls.ts';
import { DOOR } from '../world/world-config.ts';
import { touches, type Camera, type Point } from './camera.ts';
import { distance, distanceTo } from './geometry.ts';

export interface ShownDoor {
  readonly id: number;
  readonly from: Point;
  readonly to: Point;
  readonly height: number;
  readonly isOpen: boolean;
}

/** CSS pixels from a door within which a click finds it. */
const REACH = 12;

export function doorsOf(frame: Frame | undefined): ShownDoor[] {
  const table = frame?.things[DOOR];
  const { x, z, toX, toZ, open, height } = table?.columns ?? {};
  if (!table || !toX || !toZ) return [];
  return Array.from(table.ids, (id, row) => ({
    id,
    from: { x: x![row]!, z: z![row]! },
    to: { x: toX[row]!, z: toZ[row]! },
    height: height?.[row] ?? 3,
    isOpen: !!open?.[row],
  }));
}

export function doorAt(frame: Frame | undefined, camera: Camera, point: Point): ShownDoor | undefined {
  const reach = Math.max(0.7, REACH / camera.scale);
  return doorsOf(frame).findLast(({ from, to }) => distanceTo(from, to, point) < reach);
}

export function drawDoors(ctx: Context, camera: Camera, frame: Frame): void {
  const area = camera.area();
  for (const { from, to, height, isOpen } of doorsOf(frame)) {
    const length = distance(from, to);
    if (!touches(area, from, length + 2)) continue;
    ctx.save();
    camera.aim(ctx);
    ctx.translate(from.x, from.z);
    drawDoor(ctx, length, Math.atan2(to.z - from.z, to.x - from.x), height, isOpen, camera.scale);
    ctx.restore();
  }
}
