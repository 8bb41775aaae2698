// The nearest free ground. With each solid widened by the body's radius, that lies on the outline of one of them, straight
// out from the point, or where two outlines cross. Outlines are made of lines and circles.
import { capsule, cos, sin, type Circle } from '../../core/plugin-api.ts';
import type { Point } from '../geometry.ts';
import type { Solid, Solids } from './solids.ts';

/** The points whose position along the unit vector (x, z) is `offset`. */
interface Line extends Point {
  readonly offset: number;
}

type Curve = Line | Circle;

/** How many of the nearest solids are tried, in one round after another. This bounds the work. */
const ROUNDS = [1, 6, 24, 48];
/** The last resort looks in this many directions, on ever wider rings. */
const DIRECTIONS = 24;
const RING_GROWTH = 1.3;
const ROUNDING = 1e-5;

function outlineOf({ ax, az, bx, bz, radius }: Solid, widening: number): Curve[] {
  const reach = radius + widening;
  const start = { x: ax, z: az, radius: reach };
  const length = Math.sqrt((bx - ax) * (bx - ax) + (bz - az) * (bz - az));
  if (length === 0) return [start];
  const [x, z] = [(bz - az) / length, (ax - bx) / length];
  const sides = [reach, -reach].map((side) => ({ x, z, offset: ax * x + az * z + side }));
  return [...sides, start, { x: bx, z: bz, radius: reach }];
}

function nearestOn(curve: Curve, x: number, z: number): Point {
  if ('offset' in curve) {
    const gap = curve.offset - x * curve.x - z * curve.z;
    return { x: x + curve.x * gap, z: z + curve.z * gap };
  }
  const distance = Math.sqrt((x - curve.x) * (x - curve.x) + (z - curve.z) * (z - curve.z));
  if (distance < 1e-9) return { x: curve.x, z: curve.z + curve.radius };
  const scale = curve.radius / distance;
  return { x: curve.x + (x - curve.x) * scale, z: curve.z + (z - curve.z) * scale };
}

function crossings(a: Curve, b: Curve): Point[] {
  if ('offset' in a && 'offset' in b) {
    const sine = a.x * b.z - a.z * b.x;
    return sine === 0
      ? []
      : [{ x: (a.offset * b.z - b.offset * a.z) / sine, z: (b.offset * a.x - a.offset * b.x) / sine }];
  }
  if ('offset' in b) return crossings(b, a);
  if ('offset' in a) {
    const gap = a.offset - b.x * a.x - b.z * a.z;
    if (Math.abs(gap) > b.radius) return [];
    const half = Math.sqrt(b.radius * b.radius - gap * gap);
    return [half, -half].map((side) => ({ x: b.x + a.x * gap + a.z * side, z: b.z + a.z * gap - a.x * side }));
  }
  // Two circles cross on a line at right angles to the one between their centres.
  const distance = Math.sqrt((b.x - a.x) * (b.x - a.x) + (b.z - a.z) * (b.z - a.z));
  if (distance === 0 || distance > a.radius + b.radius) return [];
  const [x, z] = [(b.x - a.x) / distance, (b.z - a.z) / distance];
  const along = (distance * distance + a.radius * a.radius - b.radius * b.radius) / (2 * distance);
  return crossings({ x, z, offset: a.x * x + a.z * z + along }, a);
}

/** At least `count` solids if there are that many, nearest first. */
function nearestSolids(solids: Solids, x: number, z: number, count: number): Solid[] {
  const all = solids.fixed.items.length + solids.barriers.items.length;
  for (let reach = 1; ; reach *= 2) {
    const near = solids.around(x, z, reach).map((solid) => ({ solid, distance: capsule.distanceTo(solid, x, z) }));
    const within = near.length === all ? near : near.filter(({ distance }) => distance <= reach);
    if (within.length < Math.min(count, all)) continue;
    return within.sort((a, b) => a.distance - b.distance).map(({ solid }) => solid);
  }
}

/**
 * The point nearest to a given one at which a body overlaps no solid, and that `accepts` agrees to. In a thicket of more
 * solids than are tried, it is merely a near one. Undefined if none is found within `farthest`.
 */
export function nearestFree(
  solids: Solids,
  wish: Point,
  radius: number,
  accepts: (point: Point) => boolean = () => true,
  farthest = Infinity,
): Point | undefined {
  const { halfSize } = solids.terrain;
  const { x, z } = solids.inWorld(wish.x, wish.z);
  if (Number.isNaN(x + z)) return undefined;
  if (solids.isFree(x, z, radius)) return { x, z };
  const gapTo = (point: Point): number => Math.sqrt((point.x - x) * (point.x - x) + (point.z - z) * (point.z - z));
  const fits = (point: Point): boolean => solids.isFree(point.x, point.z, radius) && accepts(point);
  const borders = [-halfSize, halfSize].flatMap((offset) => [
    { x: 1, z: 0, offset },
    { x: 0, z: 1, offset },
  ]);

  let best: Point | undefined;
  const tried: { solid: Solid; outline: Curve[] }[] = [];
  for (const count of ROUNDS) {
    const near = nearestSolids(solids, x, z, count + 1);
    const candidates: Point[] = [];
    for (const solid of near.slice(tried.length, count)) {
      const outline = outlineOf(solid, radius);
      const others: Curve[] = [...borders];
      for (const other of tried) if (mayCross(solid, other.solid, radius)) others.push(...other.outline);
      // The lines and circles run on past the outline.
      const offer = (point: Point): void => {
        if (Math.abs(capsule.distanceTo(solid, point.x, point.z) - radius) < ROUNDING) candidates.push(point);
      };
      for (const curve of outline) {
        offer(nearestOn(curve, x, z));
        for (const other of others) crossings(curve, other).forEach(offer);
      }
      tried.push({ solid, outline });
    }
    const sorted = candidates.map((point) => ({ point, gap: gapTo(point) })).sort((a, b) => a.gap - b.gap);
    const least = best ? gapTo(best) : farthest;
    best = sorted.find(({ point, gap }) => gap < least && fits(point))?.point ?? best;
    const next = near[count];
    if (!next || (best ? gapTo(best) : farthest) <= capsule.distanceTo(next, x, z) - radius) break;
  }

  for (let ring = radius; !best && ring < Math.min(farthest, 3 * halfSize); ring = ring * RING_GROWTH + 0.01) {
    const angles = Array.from({ length: DIRECTIONS }, (_, n) => ring + (2 * Math.PI * n) / DIRECTIONS);
    best = angles.map((angle) => ({ x: x + sin(angle) * ring, z: z + cos(angle) * ring })).find(fits);
  }
  return best;
}

function mayCross(a: Solid, b: Solid, radius: number): boolean {
  const reach = a.radius + b.radius + 2 * radius;
  const isApart = (a1: number, a2: number, b1: number, b2: number): boolean =>
    Math.min(a1, a2) - Math.max(b1, b2) > reach || Math.min(b1, b2) - Math.max(a1, a2) > reach;
  return !isApart(a.ax, a.bx, b.ax, b.bx) && !isApart(a.az, a.bz, b.az, b.bz);
}
