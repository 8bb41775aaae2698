// All that stops a body or a ray, and the searches of it.
import { capsule, clamp, type Capsule, type CapsuleTree, type Terrain } from '../../core/plugin-api.ts';
import type { Point } from '../geometry.ts';

export const SOLID_KINDS = ['wall', 'water', 'pond', 'tree', 'rock', 'barrier'] as const;

export interface Solid extends Capsule {
  readonly kind: (typeof SOLID_KINDS)[number];
  readonly height: number;
}

export type SolidTree = CapsuleTree<Solid>;

/** A body that was computed to touch a solid is not in it, whichever way that was rounded. */
export const TOLERANCE = 1e-7;
/** The height of an obstacle for each unit of its radius. Bushes are not solid. */
const HEIGHTS = { tree: 3, rock: 1.25 } as const;

function circle(kind: Solid['kind'], x: number, z: number, radius: number, height: number): Solid {
  return { ax: x, az: z, bx: x, bz: z, radius, kind, height };
}

/** Walls, water, trees, rocks and ponds, in one tree. */
export function fixedSolids(terrain: Terrain): SolidTree {
  const { edges, obstacles, ponds } = terrain;
  return terrain.tree([
    ...edges.items.map(({ ax, az, bx, bz, radius, kind, height }) => ({ ax, az, bx, bz, radius, kind, height })),
    ...obstacles.flatMap(({ kind, x, z, radius }) =>
      kind === 'bush' ? [] : circle(kind, x, z, radius, HEIGHTS[kind] * radius),
    ),
    ...ponds.map(({ x, z, radius }) => circle('pond', x, z, radius, 0)),
  ]);
}

/** The fixed solids of a world, and its closed barriers. */
export class Solids {
  readonly terrain: Terrain;
  readonly fixed: SolidTree;
  barriers: SolidTree;
  /** What the last cast met, and after which share of its move. */
  struck: Solid | undefined;
  time = 1;
  private readonly move = { x: 0, z: 0, dx: 0, dz: 0, radius: 0, height: 0, rise: 0 };

  constructor(terrain: Terrain, fixed: SolidTree) {
    this.terrain = terrain;
    this.fixed = fixed;
    this.barriers = terrain.tree([]);
  }

  /** The first solid that a circle meets as it moves by (dx, dz). */
  cast(x: number, z: number, dx: number, dz: number, radius: number): Solid | undefined {
    return this.search(x, z, dx, dz, radius, this.meetFirst);
  }

  /** The first solid whose top is above a line that starts at `height`, and rises by `rise`. */
  castRay(x: number, z: number, dx: number, dz: number, height: number, rise: number): Solid | undefined {
    this.move.height = height;
    this.move.rise = rise;
    return this.search(x, z, dx, dz, 0, this.meetHigh);
  }

  /** Whether a solid stops the ray of `castRay`. */
  stops(solid: Solid, x: number, z: number, dx: number, dz: number, height: number, rise: number): boolean {
    this.move.height = height;
    this.move.rise = rise;
    this.begin(x, z, dx, dz, 0);
    return this.meetHigh(solid) < 1;
  }

  /** The solids that reach into a box, and a few more. Nothing if there are more than `most`. */
  within(left: number, top: number, right: number, bottom: number, most: number): Solid[] | undefined {
    const found = this.fixed.overlapping(left, top, right, bottom, [], most);
    return this.barriers.overlapping(left, top, right, bottom, found, most).length > most ? undefined : found;
  }

  /** Whether a circle can go straight from one point to another. It may graze solids, and leave one that it is in. */
  isClear(x: number, z: number, toX: number, toZ: number, radius: number): boolean {
    return !this.search(x, z, toX - x, toZ - z, radius - 10 * TOLERANCE, this.meetAny);
  }

  /** Whether a closed barrier is in the way of a circle that goes straight from one point to another. */
  isBarred(x: number, z: number, toX: number, toZ: number, radius: number): boolean {
    this.begin(x, z, toX - x, toZ - z, radius - 10 * TOLERANCE);
    this.barriers.sweep(x, z, toX - x, toZ - z, radius, this.meetAny);
    return this.struck !== undefined;
  }

  /** The nearest point of the world. */
  inWorld(x: number, z: number): Point {
    const { halfSize } = this.terrain;
    return { x: clamp(x, -halfSize, halfSize), z: clamp(z, -halfSize, halfSize) };
  }

  /** Whether a circle has its centre in the world, and overlaps no solid. */
  isFree(x: number, z: number, radius: number): boolean {
    const { terrain } = this;
    if (!(Math.abs(x) <= terrain.halfSize && Math.abs(z) <= terrain.halfSize)) return false;
    return !overlaps(this.fixed, x, z, radius) && !overlaps(this.barriers, x, z, radius) && !terrain.isWalled(x, z);
  }

  /** The solids within `reach` of a point, and a few more. */
  around(x: number, z: number, reach: number): Solid[] {
    const found = this.fixed.overlapping(x - reach, z - reach, x + reach, z + reach);
    return this.barriers.overlapping(x - reach, z - reach, x + reach, z + reach, found);
  }

  /** The solids within `reach` of a capsule's axis, and a few more. */
  along({ ax, az, bx, bz }: Capsule, reach: number): Solid[] {
    const found: Solid[] = [];
    for (const tree of [this.fixed, this.barriers])
      tree.sweep(ax, az, bx - ax, bz - az, reach, (solid) => found.push(solid) && 1);
    return found;
  }

  private search(
    x: number,
    z: number,
    dx: number,
    dz: number,
    radius: number,
    meet: (solid: Solid) => number,
  ): Solid | undefined {
    const { fixed, barriers } = this;
    this.begin(x, z, dx, dz, radius);
    if (fixed.items.length > 0) fixed.sweep(x, z, dx, dz, radius, meet);
    if (barriers.items.length > 0) barriers.sweep(x, z, dx, dz, radius, meet);
    return this.struck;
  }

  private begin(x: number, z: number, dx: number, dz: number, radius: number): void {
    const { move } = this;
    move.x = x;
    move.z = z;
    move.dx = dx;
    move.dz = dz;
    move.radius = radius;
    this.struck = undefined;
    this.time = 1;
  }

  private strike(solid: Solid, time: number): number {
    if (time < this.time) {
      this.time = time;
      this.struck = solid;
    }
    return this.time;
  }

  private readonly meetFirst = (solid: Solid): number => {
    const { x, z, dx, dz, radius } = this.move;
    return this.strike(solid, capsule.timeOfImpact(solid, x, z, dx, dz, radius));
  };

  private readonly meetAny = (solid: Solid): number => (this.meetFirst(solid) < 1 ? -1 : 1);

  /** Only the part of the line that is below a solid's top can meet it. */
  private readonly meetHigh = (solid: Solid): number => {
    const { x, z, dx, dz, height, rise } = this.move;
    if (solid.height <= Math.max(0, Math.min(height, height + rise))) return this.time;
    const level = (solid.height - height) / rise;
    const from = rise < 0 ? Math.max(0, level) : 0;
    const [fromX, fromZ] = [x + dx * from, z + dz * from];
    const isOnTop = from > 0 && capsule.distanceTo(solid, fromX, fromZ) < 0;
    const time = isOnTop ? from : from + capsule.timeOfImpact(solid, fromX, fromZ, dx, dz, 0);
    return rise > 0 && time >= level ? this.time : this.strike(solid, time);
  };
}

/** Whether a circle overlaps any solid of a tree. */
export function overlaps(tree: SolidTree, x: number, z: number, radius: number): boolean {
  if (tree.items.length === 0) return false;
  const near = tree.overlapping(x - radius, z - radius, x + radius, z + radius);
  return near.some((solid) => capsule.distanceTo(solid, x, z) < radius - TOLERANCE);
}

/** A point or a direction that is written in place. */
export interface Vector {
  x: number;
  z: number;
}

/** Sets `normal` to the unit vector from a solid toward a point. On its very axis, that is against the move. */
export function normalAt(solid: Solid, x: number, z: number, dx: number, dz: number, normal: Vector): Vector {
  const { ax, az, bx, bz } = solid;
  const share = capsule.nearestShare(solid, x, z);
  const isBeside = share > 0 && share < 1;
  let awayX = x - ax - (bx - ax) * share;
  let awayZ = z - az - (bz - az) * share;
  const isOnAxis = awayX * awayX + awayZ * awayZ < TOLERANCE * TOLERANCE;
  if (isBeside) {
    // Taken from the side itself, it has no rounding error along the side.
    const side = isOnAxis ? dz * (bx - ax) - dx * (bz - az) : awayX * (bz - az) - awayZ * (bx - ax);
    awayX = side < 0 ? az - bz : bz - az;
    awayZ = side < 0 ? bx - ax : ax - bx;
  } else if (isOnAxis) {
    awayX = -dx;
    awayZ = -dz;
  }
  const length = Math.sqrt(awayX * awayX + awayZ * awayZ) || 1;
  normal.x = awayX / length;
  normal.z = awayZ / length;
  return normal;
}
