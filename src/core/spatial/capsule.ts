// The one shape that all solid ground is made of.

/** All within `radius` of the segment from a to b. A circle has no length, and a polygon's edge no radius. */
export interface Capsule {
  readonly ax: number;
  readonly az: number;
  readonly bx: number;
  readonly bz: number;
  readonly radius: number;
}

/** Gives a thin edge a body, so that rounding lets no ray through the point where two of them meet. */
const THINNEST = 1e-9;
/** A move that closes in by less than this share of its length runs along the surface. */
const GRAZING = 1e-9;

/** How far from a (0) to b (1) the segment is nearest to a point. */
export function nearestShare({ ax, az, bx, bz }: Capsule, x: number, z: number): number {
  const alongX = bx - ax;
  const alongZ = bz - az;
  const dot = (x - ax) * alongX + (z - az) * alongZ;
  if (dot <= 0) return 0;
  const squared = alongX * alongX + alongZ * alongZ;
  return dot >= squared ? 1 : dot / squared;
}

/** The distance from a point to a capsule's surface, negative inside. */
export function distanceTo(capsule: Capsule, x: number, z: number): number {
  const { ax, az, bx, bz, radius } = capsule;
  const share = nearestShare(capsule, x, z);
  const dx = x - ax - (bx - ax) * share;
  const dz = z - az - (bz - az) * share;
  return Math.sqrt(dx * dx + dz * dz) - radius;
}

/** When a point that starts at an offset from a circle's centre enters that circle. */
function timeToCircle(offsetX: number, offsetZ: number, dx: number, dz: number, radius: number): number {
  const closing = -(offsetX * dx + offsetZ * dz);
  if (closing <= 0) return Infinity;
  const squared = dx * dx + dz * dz;
  const aside = offsetX * dz - offsetZ * dx;
  const halfChord = radius * radius * squared - aside * aside;
  return halfChord > 0 ? Math.max(0, (closing - Math.sqrt(halfChord)) / squared) : Infinity;
}

/**
 * The share of the move (dx, dz) after which a circle at (x, z) first touches a capsule, or Infinity if it never does.
 * One that touches it already is stopped at 0, unless it moves along the surface or away.
 */
export function timeOfImpact(capsule: Capsule, x: number, z: number, dx: number, dz: number, radius: number): number {
  const { ax, az, bx, bz } = capsule;
  const reach = Math.max(THINNEST, capsule.radius + radius);
  const alongX = bx - ax;
  const alongZ = bz - az;
  const share = nearestShare(capsule, x, z);
  const awayX = x - ax - alongX * share;
  const awayZ = z - az - alongZ * share;
  const away = awayX * awayX + awayZ * awayZ;
  const closing = -(awayX * dx + awayZ * dz);
  // A capsule is convex, so whoever does not close in now never will.
  if (closing <= 0 || closing * closing <= GRAZING * GRAZING * away * (dx * dx + dz * dz)) return Infinity;
  if (away <= reach * reach) return 0;

  const squared = alongX * alongX + alongZ * alongZ;
  if (squared === 0) return timeToCircle(x - ax, z - az, dx, dz, reach);
  // First the band between its two long sides, measured across it in units of 1 / length.
  const across = (x - ax) * alongZ - (z - az) * alongX;
  const gap = Math.abs(across) - reach * Math.sqrt(squared);
  const rate = (dz * alongX - dx * alongZ) * Math.sign(across);
  if (gap > 0 && rate <= 0) return Infinity;
  const time = gap > 0 ? gap / rate : 0;
  const place = (x + dx * time - ax) * alongX + (z + dz * time - az) * alongZ;
  if (place < 0) return timeToCircle(x - ax, z - az, dx, dz, reach);
  return place > squared ? timeToCircle(x - bx, z - bz, dx, dz, reach) : time;
}
