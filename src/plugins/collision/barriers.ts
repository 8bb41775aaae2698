// Barriers take effect through `state.barriers`, and never straight from their columns: a plugin may write those at any
// moment, and what a search finds must not depend on when a cache was built.
import { NONE } from '../../core/plugin-api.ts';
import type { Collision, ReadCollision } from './declaration.ts';
import type { Solid, Solids } from './solids.ts';

const STRIDE = 6;

/** Puts the closed barriers in force, but for one that is about to go. */
export function reviewBarriers({ things: { barrier }, state }: Collision, leaving = NONE): void {
  const { x, z, count } = barrier;
  const { toX, toZ, thickness, height, open } = barrier.fields;
  const closed: number[] = [];
  for (let n = 0; n < count; n++) {
    // Adding 0 turns −0 into the 0 that a snapshot would hold.
    if (!open[n] && n !== leaving)
      closed.push(x[n]! + 0, z[n]! + 0, toX[n]! + 0, toZ[n]! + 0, thickness[n]!, height[n]!);
  }
  if (closed.length === state.barriers.length && closed.every((value, n) => value === state.barriers[n])) return;
  state.barriers = closed;
  state.revision++;
}

/** The solids that `state.barriers` lists. */
export function barrierSolids(values: readonly number[]): Solid[] {
  return Array.from({ length: values.length / STRIDE }, (_, n) => {
    const at = (offset: number): number => values[STRIDE * n + offset]!;
    return { ax: at(0), az: at(1), bx: at(2), bz: at(3), radius: at(4) / 2, kind: 'barrier', height: at(5) };
  });
}

/** All solids, with the barriers that are in force. */
export function solidsOf({ cache, state, terrain }: ReadCollision): Solids {
  if (cache.revision !== state.revision) {
    cache.solids.barriers = terrain.tree(barrierSolids(state.barriers));
    cache.revision = state.revision;
  }
  return cache.solids;
}
