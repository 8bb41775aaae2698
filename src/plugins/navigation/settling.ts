// Only one of those who are sent to a spot can stand on it. The others arrive round it.
import { NONE } from '../../core/plugin-api.ts';
import { lengthOf } from '../geometry.ts';
import type { Navigation } from './declaration.ts';
import { dropRoute } from './route.ts';

/** The share of a circle that the bodies in it cover, once they have settled. */
const PACKING = 0.6;
/** One that gets no nearer for this long, behind another that has arrived, is as near as it will get. */
const PRESSING_SECONDS = 2;

/** Lets those arrive who are held up by others at their goal. */
export function settleCrowds(context: Navigation, walking: Int32Array): void {
  const { x, z, kind, fields, codes, ticks, uses } = context;
  const { goalX, goalZ, plan } = fields;
  const { moving, activity } = uses.movement.fields;
  const { blocker } = uses.collision.fields;
  const { radius } = uses.collision.traits;
  const goalOf = (i: number): string => `${goalX[i]} ${goalZ[i]}`;
  const wayOf = (i: number): number => Math.max(fields.beyond[i]!, lengthOf(goalX[i]! - x[i]!, goalZ[i]! - z[i]!));

  const latecomers: number[] = [];
  for (let n = 0; n < walking.length; n++) {
    const i = walking[n]!;
    const j = blocker[i]!;
    if (j === NONE || !moving[i] || (plan[i] !== codes.plan.straight && plan[i] !== codes.plan.corners)) continue;
    if (uses.movement.labels.activity[activity[i]!]!.mode !== 'free') continue;
    if (plan[i] === codes.plan.straight && wayOf(i) < uses.movement.settings.arrivalDistance) settle(context, i);
    else if (!moving[j] && goalX[j] === goalX[i] && goalZ[j] === goalZ[i]) latecomers.push(i);
  }
  if (latecomers.length === 0) return;

  // The area, over π, of the bodies that stand at each of their goals.
  const areas = new Map(latecomers.map((i) => [goalOf(i), 0]));
  const wanted = new Set(latecomers.map((i) => goalX[i]));
  for (const j of context.where(moving, 0)) {
    const area = wanted.has(goalX[j]) ? areas.get(goalOf(j)) : undefined;
    if (area !== undefined) areas.set(goalOf(j), area + radius[kind[j]!]! * radius[kind[j]!]!);
  }
  for (const i of latecomers) {
    const rim = Math.sqrt(areas.get(goalOf(i))! / PACKING) + radius[kind[i]!]!;
    if (wayOf(i) < rim || fields.idleTicks[i]! > ticks(PRESSING_SECONDS)) settle(context, i);
  }
}

/** Makes its own place its target, so that it arrives in the next tick. */
function settle(context: Navigation, i: number): void {
  const { x, z, fields, codes } = context;
  const { targetX, targetZ, speed, slip } = context.uses.movement.fields;
  dropRoute(context, i);
  fields.plan[i] = codes.plan.settling;
  targetX[i] = fields.wishX[i] = x[i]!;
  targetZ[i] = fields.wishZ[i] = z[i]!;
  speed[i] = slip[i] = 0;
}
