import type { Steering } from './declaration.ts';
import { end, isDue, NEVER, retryLater, tell } from './orders.ts';
import { isWithin } from './tracking.ts';

function isLastLeg({ fields: { points, waypoint, loop } }: Steering, i: number): boolean {
  return !loop[i] && waypoint[i] === points[i]!.length - 1;
}

function turnToNext({ fields: { points, waypoint } }: Steering, i: number): void {
  waypoint[i] = (waypoint[i]! + 1) % points[i]!.length;
}

export function passPoint(context: Steering, i: number): void {
  const { fields, emit } = context;
  emit('waypoint', { creature: i, index: fields.waypoint[i]! });
  if (isLastLeg(context, i)) {
    end(context, i);
    return emit('reached', { creature: i });
  }
  turnToNext(context, i);
  fields.dueAt[i] = 0;
}

export function skipPoint(context: Steering, i: number): void {
  if (isLastLeg(context, i)) return end(context, i);
  turnToNext(context, i);
  retryLater(context, i);
}

/** It stops only at the end of its route. */
export function patrol(context: Steering, i: number): void {
  const { fields, settings, uses } = context;
  // Movement's target is the point, or the nearest to it that can be stood on.
  const { targetX, targetZ } = uses.movement.fields;
  const isPassing = fields.dueAt[i] === NEVER && !isLastLeg(context, i);
  if (isPassing && isWithin(context, i, { x: targetX[i]!, z: targetZ[i]! }, settings.reach)) passPoint(context, i);
  if (!isDue(context, i)) return;
  fields.dueAt[i] = NEVER;
  tell(context, i, 'goTo', fields.points[i]![fields.waypoint[i]!]!);
}
