// What every map format is read into. Lengths are in tiles, x runs right and z runs down.
import type { Json } from '../core/schema/json.ts';
import { WALL_LIMITS } from '../core/spatial/walls.ts';

export interface Point {
  readonly x: number;
  readonly z: number;
}

/** The classes that need no flag. Each is drawn as a shape, and becomes a circle of the terrain. */
export const CIRCLE_ROLES = ['tree', 'rock', 'bush', 'pond', 'ceiling'] as const;

/** What something on a map stands for. */
export type Role = 'solid' | 'water' | 'door' | 'creature' | (typeof CIRCLE_ROLES)[number];

/** Anything on a map but a whole cell of wall or water. */
export interface Shape {
  readonly role: Role;
  /** The class or layer name that gave the role, which for a creature is its species. */
  readonly name: string;
  readonly points: readonly Point[];
  readonly filled: boolean;
  /** Custom properties, with those that it inherits. */
  readonly properties: Json;
  /** Where it is in the file, for messages. */
  readonly origin: string;
}

/** A map, whatever its format. */
export interface Level {
  /** The corner of the first row's first cell. */
  readonly corner: Point;
  /** As in a scenario's `terrain.tiles`. */
  readonly rows: readonly string[];
  readonly shapes: readonly Shape[];
}

/** Larger maps are refused. */
export const MAP_LIMITS = {
  /** Of each file. */
  bytes: 32 * 1024 * 1024,
  /** Tiles along a side. */
  side: WALL_LIMITS.tiles,
  /** Tiles in all layers together. */
  tiles: 64 * 1024 * 1024,
  /** Corners of all shapes together, before neighbours are joined. */
  points: 10 * WALL_LIMITS.points,
  /** Groups within groups. */
  depth: 32,
} as const;

/** A map that cannot be imported. The message names the place and the fix. */
export class MapError extends Error {
  override readonly name = 'MapError';
}

/** Counts what an import passes over, by a phrase such as `objects of the class "NPC"`. */
export class Omissions {
  readonly counts = new Map<string, number>();

  add(what: string, count = 1): void {
    if (count > 0) this.counts.set(what, (this.counts.get(what) ?? 0) + count);
  }
}

/** Refuses a map that is empty or too large. */
export function checkSize(width: number, height: number): void {
  if (width < 1 || height < 1) throw new MapError('The map is empty. Draw something on it.');
  if (Math.max(width, height) <= MAP_LIMITS.side) return;
  throw new MapError(`The map has ${width} × ${height} tiles, but a side may have ${MAP_LIMITS.side}. Cut it up.`);
}

/** The upright rectangle round some points. */
export function boundsOf(points: Iterable<Point>): { left: number; top: number; right: number; bottom: number } {
  const bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, z } of points) {
    bounds.left = Math.min(bounds.left, x);
    bounds.top = Math.min(bounds.top, z);
    bounds.right = Math.max(bounds.right, x);
    bounds.bottom = Math.max(bounds.bottom, z);
  }
  return bounds;
}

/** The corners of an upright rectangle, clockwise from the top left. */
export function rectangle(left: number, top: number, right: number, bottom: number): Point[] {
  return [
    { x: left, z: top },
    { x: right, z: top },
    { x: right, z: bottom },
    { x: left, z: bottom },
  ];
}

/** Whether a shape is an upright rectangle. */
export function isBox({ points, filled }: Shape): boolean {
  if (!filled || points.length !== 4) return false;
  const { left, top, right, bottom } = boundsOf(points);
  return rectangle(left, top, right, bottom).every(({ x, z }) => points.some((p) => p.x === x && p.z === z));
}
