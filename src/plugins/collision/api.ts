import type { Point } from '../geometry.ts';
import { solidsOf } from './barriers.ts';
import type { ReadCollision } from './declaration.ts';
import { Lookout } from './lookout.ts';
import { nearestFree } from './nearest-free.ts';
import { normalAt, type Solid } from './solids.ts';

/** Where a line or a body is stopped. The next call reuses it. */
export interface Hit {
  readonly kind: Solid['kind'];
  /** From the start, along the ground. */
  readonly distance: number;
  readonly x: number;
  readonly z: number;
  /** The unit vector out of what was hit. */
  readonly normalX: number;
  readonly normalZ: number;
}

/** What `uses.collision.api` offers. */
export interface CollisionApi {
  /** The first wall, tree, rock or closed barrier whose top is above a line. Water stops no ray. */
  raycast(x: number, z: number, toX: number, toZ: number, fromHeight?: number, toHeight?: number): Hit | undefined;
  /** Those of some creatures whose tops a `raycast` from one point would reach. It is faster than one for each. */
  inSight(x: number, z: number, height: number, slots: readonly number[], topOf: (slot: number) => number): number[];
  /** The first solid that a walking body would meet. */
  sweep(x: number, z: number, toX: number, toZ: number, radius: number): Hit | undefined;
  /** Whether a body would be in the world, and overlap no solid. Other bodies do not count. */
  isFree(x: number, z: number, radius: number): boolean;
  /** The nearest point that `isFree`, or undefined if there is none. */
  nearestFree(x: number, z: number, radius: number): Point | undefined;
  radiusOf(slot: number): number;
}

export function api(context: ReadCollision): CollisionApi {
  const hit = { kind: 'wall' as Solid['kind'], distance: 0, x: 0, z: 0, normalX: 0, normalZ: 0 };
  const normal = { x: 0, z: 0 };
  const lookout = new Lookout(context);
  const hitOf = (solid: Solid, x: number, z: number, dx: number, dz: number): Hit => {
    const { time } = context.cache.solids;
    hit.kind = solid.kind;
    hit.distance = Math.sqrt(dx * dx + dz * dz) * time;
    hit.x = x + dx * time;
    hit.z = z + dz * time;
    normalAt(solid, hit.x, hit.z, dx, dz, normal);
    hit.normalX = normal.x + 0;
    hit.normalZ = normal.z + 0;
    return hit;
  };
  return {
    raycast(x, z, toX, toZ, fromHeight = 0, toHeight = fromHeight) {
      const solid = solidsOf(context).castRay(x, z, toX - x, toZ - z, fromHeight, toHeight - fromHeight);
      return solid && hitOf(solid, x, z, toX - x, toZ - z);
    },
    inSight: (x, z, height, slots, topOf) => lookout.inSight(x, z, height, slots, topOf),
    sweep(x, z, toX, toZ, radius) {
      const solid = solidsOf(context).cast(x, z, toX - x, toZ - z, radius);
      return solid && hitOf(solid, x, z, toX - x, toZ - z);
    },
    isFree: (x, z, radius) => solidsOf(context).isFree(x, z, radius),
    nearestFree: (x, z, radius) => nearestFree(solidsOf(context), { x, z }, radius),
    radiusOf: (slot) => context.traits.radius[context.kind[slot]!]!,
  };
}
