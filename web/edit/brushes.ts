// What each brush makes of a stroke: the points that the pointer passed, of which a click has one.
import type { Point } from '../map/camera.ts';
import { distance, distanceTo, isInside, nearestOn } from '../map/geometry.ts';
import { DOOR, type Tiles, type Wall } from '../world/world-config.ts';
import type { Edit, Level, Tile } from './edits.ts';

/** `reach` is how far a pointer may miss, in world units. Undefined if the stroke comes to nothing. */
export type Brush = (stroke: readonly Point[], level: Level, reach: number) => Edit | undefined;

/** World units. */
const WALL = { kind: 'wall', filled: false, thickness: 0.8, height: 3 } as const;
const RIVER_WIDTH = 4;
/** Room to crouch, but not to stand. */
const CLEARANCE = 1.2;
const MIN_RADIUS = 0.5;

/** Keeps saved files readable. */
const roundLength = (value: number): number => Math.round(value * 100) / 100 + 0;
const roundPoint = ({ x, z }: Point): Point => ({ x: roundLength(x), z: roundLength(z) });

/** A click gives the usual size, and a drag from the centre any other. */
function circleOf(stroke: readonly Point[], usual: number): Point & { radius: number } {
  const radius = stroke.length > 1 ? Math.max(MIN_RADIUS, distance(stroke[0]!, stroke.at(-1)!)) : usual;
  return { ...roundPoint(stroke[0]!), radius: roundLength(radius) };
}

/** To a nearby corner of a wall or end of a door, so that no gap is left, or else to whole units. */
function snapped(point: Point, { walls, doors }: Level, reach: number): Point {
  const corners = [
    ...walls.flatMap(({ points, kind }) => (kind === 'water' ? [] : points)),
    ...doors.flatMap(({ x, z, toX, toZ }) => [
      { x, z },
      { x: toX, z: toZ },
    ]),
  ];
  const [nearest] = corners
    .filter((corner) => distance(corner, point) < reach)
    .sort((a, b) => distance(a, point) - distance(b, point));
  return nearest ?? roundPoint({ x: Math.round(point.x), z: Math.round(point.z) });
}

function endsOf(stroke: readonly Point[], level: Level, reach: number): [Point, Point] | undefined {
  const [from, to] = [snapped(stroke[0]!, level, reach), snapped(stroke.at(-1)!, level, reach)];
  return distance(from, to) > 0 ? [from, to] : undefined;
}

/** The place in a wall's points at which the first segment starts that all these points are near, or −1. */
function segmentNear({ points, thickness }: Wall, near: readonly Point[], reach: number): number {
  const isNear = (a: Point, b: Point): boolean =>
    near.every((point) => distanceTo(a, b, point) < reach + thickness / 2);
  return points.findIndex((a, n) => n + 1 < points.length && isNear(a, points[n + 1]!));
}

/** Parts of a wall, without those that have no length. */
function partsOf(wall: Wall, ...parts: Point[][]): Wall[] {
  return parts
    .map((points) => points.filter((point, n) => n === 0 || distance(point, points[n - 1]!) > 0))
    .flatMap((points) => (points.length > 1 ? { ...wall, points } : []));
}

const wall: Brush = (stroke, level, reach) => {
  const points = endsOf(stroke, level, reach);
  return points && { add: { walls: [{ points, ...WALL }] }, remove: {} };
};

const water: Brush = (stroke) => {
  const points = [stroke[0]!];
  for (const point of stroke) if (distance(point, points.at(-1)!) >= RIVER_WIDTH / 2) points.push(point);
  if (distance(stroke.at(-1)!, points.at(-1)!) > MIN_RADIUS) points.push(stroke.at(-1)!);
  if (points.length < 2) return undefined;
  return {
    add: { walls: [{ ...WALL, points: points.map(roundPoint), thickness: RIVER_WIDTH, kind: 'water' }] },
    remove: {},
  };
};

/** Drawn along a wall, it cuts its own gap. */
const door: Brush = (stroke, level, reach) => {
  const doorAt = (from: Point, to: Point): Pick<Level, 'doors'> => ({
    doors: [{ type: DOOR, x: from.x, z: from.z, toX: to.x, toZ: to.z, open: false }],
  });
  const drawn = [stroke[0]!, stroke.at(-1)!];
  const host = level.walls.findLast(
    (wall) => !wall.filled && wall.kind !== 'water' && segmentNear(wall, drawn, reach) >= 0,
  );
  if (!host) {
    const ends = endsOf(stroke, level, reach);
    return ends && { add: doorAt(...ends), remove: {} };
  }
  const n = segmentNear(host, drawn, reach);
  const [a, b] = [host.points[n]!, host.points[n + 1]!];
  const [from, to] = drawn
    .map((point) => roundPoint(nearestOn(a, b, point)))
    .sort((p, q) => distance(a, p) - distance(a, q));
  if (distance(from!, to!) < MIN_RADIUS) return undefined;
  const walls = partsOf(host, [...host.points.slice(0, n + 1), from!], [to!, ...host.points.slice(n + 1)]);
  return { add: { ...doorAt(from!, to!), walls }, remove: { walls: [host] } };
};

/** The tiles of wall and water that some points lie on. */
function tilesAt({ x: left, z: top, cell, rows }: Tiles, points: readonly Point[]): Tile[] {
  const tiles = points.flatMap(({ x, z }) => {
    const [column, row] = [Math.floor((x - left) / cell), Math.floor((z - top) / cell)];
    const kind = rows[row]?.[column] ?? '.';
    return kind === '.' ? [] : [[`${column},${row}`, { column, row, kind }] as const];
  });
  return [...new Map(tiles).values()];
}

/** A fast drag reports points that are far apart. */
function filledIn(stroke: readonly Point[], spacing: number): Point[] {
  return stroke.flatMap((a, n) => {
    const b = stroke[n + 1] ?? a;
    const length = Math.max(1, Math.ceil(distance(a, b) / spacing));
    return Array.from({ length }, (_, k) => ({
      x: a.x + ((b.x - a.x) * k) / length,
      z: a.z + ((b.z - a.z) * k) / length,
    }));
  });
}

/** Takes the topmost piece under a click, or under each point of a drag. Of a wall's line it takes one segment. */
const erase: Brush = (sparse, level, reach) => {
  const stroke = filledIn(sparse, reach);
  const covers = (circle: Point & { radius: number }, point: Point): boolean =>
    distance(circle, point) < Math.max(circle.radius, reach);
  const hitsWall = (wall: Wall, point: Point): boolean =>
    (wall.filled && isInside(wall.points, point)) || segmentNear(wall, [point], reach) >= 0;
  const hit = new Set<object | undefined>(
    stroke.map(
      (point) =>
        level.doors.findLast(({ x, z, toX, toZ }) => distanceTo({ x, z }, { x: toX, z: toZ }, point) < reach) ??
        level.obstacles.findLast((circle) => covers(circle, point)) ??
        level.walls.findLast((wall) => hitsWall(wall, point)) ??
        level.ceilings.findLast((circle) => covers(circle, point)) ??
        level.ponds.findLast((circle) => covers(circle, point)),
    ),
  );
  const lists = (['doors', 'obstacles', 'walls', 'ceilings', 'ponds'] as const)
    .map((list) => [list, (level[list] as readonly object[]).filter((piece) => hit.has(piece))] as const)
    .filter(([, pieces]) => pieces.length > 0);
  const tiles = level.grid ? tilesAt(level.grid, filledIn(sparse, level.grid.cell / 2)) : [];
  if (lists.length === 0) return tiles.length > 0 ? { add: {}, remove: { tiles } } : undefined;
  const remove: Edit['remove'] = Object.fromEntries(lists);
  const walls = remove.walls?.flatMap((wall) => {
    if (wall.filled || wall.kind === 'water') return [];
    const cut = new Set(stroke.map((point) => segmentNear(wall, [point], reach)));
    const parts: Point[][] = [[]];
    wall.points.forEach((point, n) => {
      parts.at(-1)!.push(point);
      if (cut.has(n)) parts.push([]);
    });
    return partsOf(wall, ...parts);
  });
  return { add: walls ? { walls } : {}, remove };
};

export const BRUSHES = {
  wall,
  water,
  door,
  tree: (stroke) => ({ add: { obstacles: [{ kind: 'tree', ...circleOf(stroke, 2.2) }] }, remove: {} }),
  rock: (stroke) => ({ add: { obstacles: [{ kind: 'rock', ...circleOf(stroke, 1.4) }] }, remove: {} }),
  pond: (stroke) => ({ add: { ponds: [circleOf(stroke, 6)] }, remove: {} }),
  ceiling: (stroke) => ({ add: { ceilings: [{ ...circleOf(stroke, 4), clearance: CLEARANCE }] }, remove: {} }),
  erase,
} satisfies Record<string, Brush>;

export type BrushName = keyof typeof BRUSHES;

/** Those that need two points, and so take two clicks as well as a drag. */
export const LINE_BRUSHES: readonly BrushName[] = ['wall', 'water', 'door'];
