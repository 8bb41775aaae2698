// Keeping a creature's goTo on a point that moves.
import { clamp, NONE } from '../../core/plugin-api.ts';
import { lengthOf, type Point } from '../geometry.ts';
import type { Steering } from './declaration.ts';
import { end, isDue, NEVER, tell } from './orders.ts';

/** A walker's target is left where it is until its aim has moved this far. */
const DRIFT = 0.1;
/** One that stands sets off again when its aim is this much further than it was. */
const SLACK = 0.5;

function onLand({ facingX, facingZ, terrain: { halfSize }, cache: { water } }: Steering, i: number, aim: Point): Point {
  const x = clamp(aim.x, -halfSize, halfSize);
  const z = clamp(aim.z, -halfSize, halfSize);
  return water.covers(x, z) ? { ...water.nearestDry(x, z, facingX[i]!, facingZ[i]!) } : { x, z };
}

export function track(context: Steering, i: number, wish: Point): void {
  const { x, z, fields, uses } = context;
  const { aimX, aimZ, gap, dueAt } = fields;
  const { moving, targetX, targetZ, waiting } = uses.movement.fields;
  const aim = onLand(context, i, wish);
  const distance = lengthOf(aim.x - x[i]!, aim.z - z[i]!);
  const drift = lengthOf(aim.x - aimX[i]!, aim.z - aimZ[i]!);
  gap[i] = moving[i] ? distance : Math.min(gap[i]!, distance);
  const isLeftBehind = !moving[i] && distance > Math.max(gap[i] + SLACK, uses.movement.settings.arrivalDistance);
  if (isDue(context, i) || (dueAt[i] === NEVER && isLeftBehind)) {
    dueAt[i] = NEVER;
    gap[i] = distance;
    tell(context, i, 'goTo', aim);
  } else if (moving[i] && drift > DRIFT) {
    // Unlike a new goTo, this keeps its path. And one that gains nothing on a runner is not stuck.
    [targetX[i], targetZ[i], waiting[i]] = [aim.x, aim.z, 1];
  } else return;
  [aimX[i], aimZ[i]] = [aim.x, aim.z];
}

/** Whether a point is within a distance, with no solid between. */
export function isWithin({ x, z, uses }: Steering, i: number, to: Point, distance: number): boolean {
  return lengthOf(to.x - x[i]!, to.z - z[i]!) <= distance && !uses.collision?.api.sweep(x[i]!, z[i]!, to.x, to.z, 0);
}

/** Ends a pursuit that has come within a distance of its target, or as near as their bodies allow. */
export function catchUp(context: Steering, i: number, distance: number): boolean {
  const { x, z, fields, uses, emit } = context;
  const j = fields.target[i]!;
  const touching = uses.collision ? uses.collision.api.radiusOf(i) + uses.collision.api.radiusOf(j) + DRIFT : 0;
  if (j === NONE || !isWithin(context, i, { x: x[j]!, z: z[j]! }, Math.max(distance, touching))) return false;
  end(context, i);
  emit('reached', { creature: i, target: j });
  return true;
}
