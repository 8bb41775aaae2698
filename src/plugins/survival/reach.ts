// What solids keep a creature from. In a world without collision, nothing.
import { lengthOf, type Point } from '../geometry.ts';
import { distanceTo, type Tasks } from './task.ts';

/** A line to something solid ends this far short of its rim. */
const HAIR = 0.01;
/** A walker slides round these without a path. */
const ROUND = ['tree', 'rock', 'pond'];

/** Something at a point, or with a radius something round. */
export interface Goal extends Point {
  readonly radius?: number;
}

function isClear({ uses: { collision } }: Tasks, x: number, z: number, goal: Goal): boolean {
  const hit = collision?.api.sweep(x, z, goal.x, goal.z, 0);
  return !hit || hit.distance >= lengthOf(goal.x - x, goal.z - z) - (goal.radius ?? 0) - HAIR;
}

/** Whether something is within `reach` of a creature, with no solid between. */
export function isInReach(context: Tasks, i: number, goal: Goal, reach: number): boolean {
  const isNear = distanceTo(context, i, goal.x, goal.z) - (goal.radius ?? 0) <= reach;
  return isNear && isClear(context, context.x[i]!, context.z[i]!, goal);
}

/** Whether a creature can walk to where something is in reach. */
export function canGetTo(context: Tasks, i: number, goal: Goal, reach: number): boolean {
  const { x, z, uses } = context;
  if (!uses.collision || isInReach(context, i, goal, reach)) return true;
  const collision = uses.collision.api;
  const radius = collision.radiusOf(i);
  const spot = collision.nearestFree(goal.x, goal.z, radius);
  if (!spot || lengthOf(spot.x - goal.x, spot.z - goal.z) - (goal.radius ?? 0) > reach) return false;
  if (!isClear(context, spot.x, spot.z, goal)) return false;
  if (uses.navigation) return uses.navigation.api.canReach(x[i]!, z[i]!, spot.x, spot.z, radius);
  const hit = collision.sweep(x[i]!, z[i]!, spot.x, spot.z, 0);
  return !hit || ROUND.includes(hit.kind);
}
