import type { Point } from '../geometry.ts';
import { solidsOf } from './barriers.ts';
import type { ReadCollision } from './declaration.ts';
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

/** Trying so many solids for each ray is still faster than searching their tree for it. */
const FEW_SOLIDS = 48;

function inSight(
  context: ReadCollision,
  fromX: number,
  fromZ: number,
  height: number,
  slots: readonly number[],
  topOf: (slot: number) => number,
): number[] {
  const { x, z } = context;
  const solids = solidsOf(context);
  let [left, top, right, bottom] = [fromX, fromZ, fromX, fromZ];
  for (const j of slots) {
    left = Math.min(left, x[j]!);
    top = Math.min(top, z[j]!);
    right = Math.max(right, x[j]!);
    bottom = Math.max(bottom, z[j]!);
  }
  const few = slots.length > 1 ? solids.within(left, top, right, bottom, FEW_SOLIDS) : undefined;
  return slots.filter((j) => {
    const dx = x[j]! - fromX;
    const dz = z[j]! - fromZ;
    const rise = topOf(j) - height;
    return !(few
      ? solids.stopsRay(few, fromX, fromZ, dx, dz, height, rise)
      : solids.castRay(fromX, fromZ, dx, dz, height, rise));
  });
}

export function api(context: ReadCollision): CollisionApi {
  const hit = { kind: 'wall' as Solid['kind'], distance: 0, x: 0, z: 0, normalX: 0, normalZ: 0 };
  const normal = { x: 0, z: 0 };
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
    inSight: (x, z, height, slots, topOf) => inSight(context, x, z, height, slots, topOf),
    sweep(x, z, toX, toZ, radius) {
      const solid = solidsOf(context).cast(x, z, toX - x, toZ - z, radius);
      return solid && hitOf(solid, x, z, toX - x, toZ - z);
    },
    isFree: (x, z, radius) => solidsOf(context).isFree(x, z, radius),
    nearestFree: (x, z, radius) => nearestFree(solidsOf(context), { x, z }, radius),
    radiusOf: (slot) => context.traits.radius[context.kind[slot]!]!,
  };
}
