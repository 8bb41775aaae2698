// Telling that there is no way, without searching all the ground that can be reached. Widened by the body's radius, solids
// that touch form chains. Two points are cut off from each other just if some chain closes a loop, with itself or with
// the world's edge, that crosses the line between them an odd number of times (the Jordan curve theorem).
import { capsule } from '../../core/plugin-api.ts';
import type { Solid, Solids } from '../collision/solids.ts';
import { distance, type Point } from '../geometry.ts';

/** A gap that a body just fits through is open. */
const TOLERANCE = 1e-5;

const startOf = ({ ax, az }: Solid): Point => ({ x: ax, z: az });
const endsOf = (solid: Solid): Point[] => [startOf(solid), { x: solid.bx, z: solid.bz }];

/** Positive if a point is on one side of the line from a to b, and negative on the other. */
function sideOf(a: Point, b: Point, { x, z }: Point): number {
  return (b.x - a.x) * (z - a.z) - (b.z - a.z) * (x - a.x);
}

/** A point on the line counts as on one side, so the pieces of a loop agree about it. */
function crosses(from: Point, to: Point, a: Point, b: Point): boolean {
  return sideOf(from, to, a) > 0 !== sideOf(from, to, b) > 0 && sideOf(a, b, from) > 0 !== sideOf(a, b, to) > 0;
}

function pointOn({ ax, az, bx, bz }: Solid, share: number): Point {
  return { x: ax + (bx - ax) * share, z: az + (bz - az) * share };
}

/** A point on the axis of each of two solids, that are less than `gap` apart. */
function bridge(one: Solid, other: Solid, gap: number): Point[] | undefined {
  const nearest = (solid: Solid, { x, z }: Point): Point => pointOn(solid, capsule.nearestShare(solid, x, z));
  const [[a, b], [c, d]] = [endsOf(one), endsOf(other)] as [[Point, Point], [Point, Point]];
  const pairs: [Point, Point][] = [
    [a, nearest(other, a)],
    [b, nearest(other, b)],
    [nearest(one, c), c],
    [nearest(one, d), d],
  ];
  const close = pairs.find(([p, q]) => distance(p, q) < gap);
  if (close || !crosses(a, b, c, d)) return close;
  return [pointOn(one, sideOf(c, d, a) / (sideOf(c, d, a) - sideOf(c, d, b)))];
}

/** Whether a body cannot get from one free point to another. Once it has tried `budget` pairs of solids, it says no. */
export function isCutOff(solids: Solids, radius: number, from: Point, to: Point, budget: number): boolean {
  const { halfSize } = solids.terrain;
  const [dx, dz] = [to.x - from.x, to.z - from.z];
  const isOdd = (points: Point[]): boolean =>
    points.reduce((odd, point, n) => (n > 0 && crosses(from, to, points[n - 1]!, point) ? !odd : odd), false);
  const across: Solid[] = [];
  for (const tree of [solids.barriers, solids.fixed]) {
    tree.sweep(from.x, from.z, dx, dz, radius, (solid) => {
      if (capsule.timeOfImpact(solid, from.x, from.z, dx, dz, radius) <= 1) across.push(solid);
      return 1;
    });
  }

  // For each solid that was reached: whether the chain from its cluster's first one crosses the line an odd number of times.
  const parities = new Map<Solid, boolean>();
  let left = budget;
  // A loop round a room is short, and a river or a fence is made of long pieces: so those near the ends, or long, go first.
  const rankOf = (solid: Solid): number =>
    Math.min(capsule.distanceTo(solid, from.x, from.z), capsule.distanceTo(solid, to.x, to.z)) /
    (radius + distance(startOf(solid), pointOn(solid, 1)));
  for (const first of across.sort((a, b) => rankOf(a) - rankOf(b))) {
    if (parities.has(first)) continue;
    parities.set(first, false);
    const cluster = [first];
    const toEdge = new Set<boolean>();
    for (const solid of cluster) {
      const [start, parity, reach] = [startOf(solid), parities.get(solid)!, solid.radius + radius - TOLERANCE];
      for (const end of endsOf(solid)) {
        for (const axis of ['x', 'z'] as const) {
          for (const side of [1, -1].filter((side) => side * end[axis] + reach > halfSize))
            toEdge.add(parity !== isOdd([start, end, { ...end, [axis]: end[axis] + 2 * side * reach }]));
        }
      }
      if (toEdge.size === 2) return true;
      for (const other of solids.along(solid, reach + radius)) {
        if (left-- <= 0) return false;
        const points = other === solid ? undefined : bridge(solid, other, reach + other.radius + radius);
        if (!points) continue;
        const found = parity !== isOdd([start, ...points, startOf(other)]);
        if (parities.get(other) === !found) return true;
        if (!parities.has(other)) cluster.push(other);
        parities.set(other, found);
      }
    }
  }
  return false;
}
