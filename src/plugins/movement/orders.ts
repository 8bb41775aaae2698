// goTo, drive and release. An order is kept apart from the target, so that it outlasts a meal or a fright.
import { TINY } from '../settings.ts';
import { FREE, type Movement } from './declaration.ts';
import { headFor, headForLand } from './target.ts';
import { pause } from './wander.ts';

interface Order {
  readonly creature: number;
  readonly x: number;
  readonly z: number;
}

function isFree({ fields, cache }: Movement, i: number): boolean {
  return cache.modeOf[fields.activity[i]!] === FREE;
}

function give(context: Movement, code: number, { creature: i, x, z }: Order): { deferred?: true } {
  const { controlled, order, orderX, orderZ } = context.fields;
  controlled[i] = 1;
  order[i] = code;
  orderX[i] = x;
  orderZ[i] = z;
  if (!isFree(context, i)) return { deferred: true };
  obey(context, i);
  return {};
}

export function goTo(context: Movement, order: Order): { deferred?: true } {
  return give(context, context.codes.order.goTo, order);
}

export function drive(context: Movement, order: Order): { deferred?: true } {
  const { none, drive } = context.codes.order;
  return give(context, order.x * order.x + order.z * order.z > TINY * TINY ? drive : none, order);
}

export function release(context: Movement, { creature: i }: { creature: number }): void {
  const {
    fields: { controlled, order, moving },
    codes,
  } = context;
  if (!controlled[i]) return;
  controlled[i] = 0;
  order[i] = codes.order.none;
  if (isFree(context, i)) moving[i] = 0;
  pause(context, i);
}

/** Sets a free creature to its order, or lets it stand if it has none. */
export function obey(context: Movement, i: number): void {
  const {
    fields: { order, orderX, orderZ, moving },
    codes,
  } = context;
  if (order[i] === codes.order.goTo) headForLand(context, i, orderX[i]!, orderZ[i]!);
  else if (order[i] === codes.order.drive) dangleTarget(context, i);
  else moving[i] = 0;
}

/** Each tick, before anyone walks: driven creatures get their throttle and a new target. */
export function steerDriven(context: Movement): void {
  const { order, orderX, orderZ, speedFactor } = context.fields;
  const driven = context.where(order, context.codes.order.drive);
  for (let n = 0; n < driven.length; n++) {
    const i = driven[n]!;
    if (!isFree(context, i)) continue;
    speedFactor[i]! *= Math.min(1, Math.sqrt(orderX[i]! * orderX[i]! + orderZ[i]! * orderZ[i]!));
    dangleTarget(context, i);
  }
}

/** Holds the target so far ahead that the creature neither brakes for it nor arrives. */
function dangleTarget(context: Movement, i: number): void {
  const {
    x,
    z,
    kind,
    fields: { orderX, orderZ, speedFactor },
    traits,
    settings,
  } = context;
  const pace = traits.speedStat[kind[i]!]! * settings.speedScale * speedFactor[i]!;
  const ahead =
    1 +
    Math.max(settings.approachDistance, settings.arrivalDistance, (pace * pace) / (2 * traits.deceleration[kind[i]!]!));
  const scale = ahead / Math.sqrt(orderX[i]! * orderX[i]! + orderZ[i]! * orderZ[i]!);
  headFor(context, i, x[i]! + orderX[i]! * scale, z[i]! + orderZ[i]! * scale);
}
