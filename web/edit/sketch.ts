// An edit that is still under the pointer: what it would add in white, and what it would take in red.
import { addCircle, CREAM, fillShape, INK, strokeShape, writeLabel, type Context } from '../art/paint.ts';
import type { Camera, Point } from '../map/camera.ts';
import { distance } from '../map/geometry.ts';
import type { Tiles } from '../world/world-config.ts';
import type { Edit, Pieces } from './edits.ts';

const REMOVED_COLOR = 'rgb(220 60 40 / 40%)';

function drawPieces(ctx: Context, camera: Camera, pieces: Pieces, fill: string, line: string): void {
  const { obstacles = [], ponds = [], ceilings = [], walls = [], doors = [] } = pieces;
  const circles = new Path2D();
  for (const { x, z, radius } of [...obstacles, ...ponds, ...ceilings]) addCircle(circles, x, z, radius);
  fillShape(ctx, fill, circles);
  strokeShape(ctx, line, 2 / camera.scale, circles);
  const lines = doors.map(({ x, z, toX, toZ }) => ({
    points: [
      { x, z },
      { x: toX, z: toZ },
    ],
    thickness: 1,
    filled: false,
  }));
  for (const { points, thickness, filled } of [...walls, ...lines]) {
    const path = new Path2D();
    for (const { x, z } of points) path.lineTo(x, z);
    if (filled) fillShape(ctx, fill, path);
    else strokeShape(ctx, fill, Math.max(thickness, 7 / camera.scale), path);
    strokeShape(ctx, line, 2 / camera.scale, path);
  }
}

/** `start` is the first click of a line, which waits for its second. */
export function drawSketch(
  ctx: Context,
  camera: Camera,
  edit: Edit | undefined,
  start: Point | undefined,
  grid: Tiles | undefined,
): void {
  ctx.save();
  camera.aim(ctx);
  if (edit) {
    const { add, remove } = edit;
    if (!add.doors) drawPieces(ctx, camera, remove, REMOVED_COLOR, '#c9301a');
    ctx.fillStyle = REMOVED_COLOR;
    for (const { column, row } of remove.tiles ?? []) {
      if (grid) ctx.fillRect(grid.x + column * grid.cell, grid.z + row * grid.cell, grid.cell, grid.cell);
    }
    drawPieces(ctx, camera, add.doors ? { doors: add.doors } : add, 'rgb(255 253 245 / 55%)', CREAM);
  }
  if (start) {
    const dot = new Path2D();
    addCircle(dot, start.x, start.z, 5 / camera.scale);
    fillShape(ctx, CREAM, dot);
    strokeShape(ctx, INK, 1.5 / camera.scale, dot);
  }
  ctx.restore();
  const [from, to, more] = edit?.add.walls?.[0]?.points ?? [];
  if (!from || !to || more || edit!.remove.walls) return;
  writeLabel(ctx, distance(from, to).toFixed(1), camera.screenX(to.x), camera.screenY(to.z) - 16, 12);
}
