// Points, segments and polygons on the ground.
import type { Point } from './camera.ts';

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.z - b.z);
}

/** The point of the segment from `a` to `b` that is nearest to another. */
export function nearestOn(a: Point, b: Point, { x, z }: Point): Point {
  const [dx, dz] = [b.x - a.x, b.z - a.z];
  const share = Math.max(0, Math.min(1, ((x - a.x) * dx + (z - a.z) * dz) / (dx * dx + dz * dz || 1)));
  return { x: a.x + share * dx, z: a.z + share * dz };
}

export function distanceTo(a: Point, b: Point, point: Point): number {
  return distance(point, nearestOn(a, b, point));
}

/** By the even-odd rule. */
export function isInside(polygon: readonly Point[], { x, z }: Point): boolean {
  const crossings = polygon.filter((a, n) => {
    const b = polygon.at(n - 1)!;
    return a.z > z !== b.z > z && x < a.x + ((z - a.z) / (b.z - a.z)) * (b.x - a.x);
  });
  return crossings.length % 2 === 1;
}
