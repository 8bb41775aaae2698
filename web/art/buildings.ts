// A level has only walls. These guess what some of them stand for, and give them a floor.
import type { Point } from '../map/camera.ts';
import { distance, distanceTo, isInside } from '../map/geometry.ts';
import type { Wall } from '../world/world-config.ts';
import { fillShape, strokeShape, type Context } from './paint.ts';
import { isFence, WOOD } from './walls.ts';

/** World units. */
const MAX_ROOM_OUTLINE = 80;
const MAX_BRIDGE_WIDTH = 8;
const CAVE_THICKNESS = 1.2;
const PLANK = 0.8;
/** More walls than this are not searched for pairs. */
const MAX_RAILS = 200;

/** A short line of stone that all but closes. */
function isRoom(wall: Wall): boolean {
  const { points, kind, filled } = wall;
  if (kind !== 'wall' || filled || points.length < 4 || isFence(wall)) return false;
  const length = points.slice(1).reduce((sum, point, n) => sum + distance(point, points[n]!), 0);
  return length < MAX_ROOM_OUTLINE && distance(points[0]!, points.at(-1)!) < length / 5;
}

export function isCave(wall: Wall): boolean {
  return wall.thickness >= CAVE_THICKNESS && isRoom(wall);
}

function outlineOf(points: readonly Point[]): Path2D {
  const path = new Path2D();
  for (const { x, z } of points) path.lineTo(x, z);
  path.closePath();
  return path;
}

/** Boards across the line from `a` to `b`. */
function drawBoards(ctx: Context, corners: readonly Point[], a: Point, b: Point, color: string): void {
  const floor = outlineOf(corners);
  const reach = Math.max(...corners.map((corner) => distance(a, corner)));
  const seams = new Path2D();
  for (let along = -reach; along < reach; along += PLANK) {
    seams.moveTo(along, -reach);
    seams.lineTo(along, reach);
  }
  fillShape(ctx, color, floor);
  ctx.save();
  ctx.clip(floor);
  ctx.translate(a.x, a.z);
  ctx.rotate(Math.atan2(b.z - a.z, b.x - a.x));
  strokeShape(ctx, 'rgb(111 74 43 / 30%)', 0.07, seams);
  ctx.restore();
}

/** Two straight fences side by side, each along water. */
function bridgesOf(walls: readonly Wall[]): Point[][] {
  const waters = walls.filter(({ kind }) => kind === 'water');
  const isByWater = ({ points: [a, b] }: Wall): boolean => {
    const middle = { x: (a!.x + b!.x) / 2, z: (a!.z + b!.z) / 2 };
    return waters.some(
      ({ points, filled, thickness }) =>
        (filled && isInside(points, middle)) ||
        points.some(
          (point, n) => distanceTo(point, points[n + 1] ?? (filled ? points[0]! : point), middle) < 1 + thickness / 2,
        ),
    );
  };
  const rails = walls
    .filter((wall) => wall.points.length === 2 && isFence(wall))
    .slice(0, MAX_RAILS)
    .filter(isByWater);
  return rails.flatMap(({ points: [a, b] }, n) =>
    rails.slice(n + 1).flatMap(({ points }) => {
      const [c, d] = distance(b!, points[0]!) < distance(b!, points[1]!) ? points : points.toReversed();
      const widths = [distance(b!, c!), distance(a!, d!)];
      return widths.every((width) => width > 1 && width <= MAX_BRIDGE_WIDTH) ? [[a!, b!, c!, d!]] : [];
    }),
  );
}

/** In world units: boards in houses and on bridges, and bare rock in caves. */
export function drawBuildingFloors(ctx: Context, walls: readonly Wall[]): void {
  for (const room of walls.filter(isRoom)) {
    if (isCave(room)) fillShape(ctx, '#aaa497', outlineOf(room.points));
    else drawBoards(ctx, room.points, room.points[1]!, room.points[2]!, '#e6cd9f');
  }
  for (const deck of bridgesOf(walls)) {
    strokeShape(ctx, WOOD.dark, 0.2, outlineOf(deck));
    drawBoards(ctx, deck, deck[0]!, deck[1]!, '#d6ad76');
  }
}
