// Barriers take effect through `state.barriers`, and never straight from their columns: a plugin may write those at any
// moment, and what a search finds must not depend on when a cache was built.
import { NONE } from '../../core/plugin-api.ts';
import type { Collision, ReadCollision } from './declaration.ts';
import type { Solid, Solids } from './solids.ts';

const STRIDE = 6;

/** Puts the closed barriers in force, but for one that is about to go. It runs for each command, so it makes no list. */
export function reviewBarriers({ things: { barrier }, state }: Collision, leaving = NONE): void {
  const { x, z, count } = barrier;
  const { toX, toZ, thickness, height, open } = barrier.fields;
  const closed = state.barriers;
  let length = 0;
  let hasChanged = false;
  const put = (value: number): void => {
    if (length === closed.length || closed[length] !== value) {
      // Adding 0 turns −0 into the 0 that a snapshot would hold.
      closed[length] = value + 0;
      hasChanged = true;
    }
    length++;
  };
  for (let n = 0; n < count; n++) {
    if (open[n] || n === leaving) continue;
    put(x[n]!);
    put(z[n]!);
    put(toX[n]!);
    put(toZ[n]!);
    put(thickness[n]!);
    put(height[n]!);
  }
  if (hasChanged || length !== closed.length) state.revision++;
  closed.length = length;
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
