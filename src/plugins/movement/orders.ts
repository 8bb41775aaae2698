// goTo, drive and release. An order is kept apart from the target, so that it outlasts a meal or a fright.
import { TINY } from '../settings.ts';
import { FREE, type MovementCommand, type Movement } from './declaration.ts';
import { repairInputs } from './inputs.ts';
import { dropTarget, headFor, headForLand } from './target.ts';
import { pause } from './wander.ts';

interface Order {
  readonly creature: number;
  readonly x: number;
  readonly z: number;
}

function isFree({ fields, cache }: Movement, i: number): boolean {
  return cache.modeOf[fields.activity[i]!] === FREE;
}

/** The order that it obeys now. A busy creature obeys none. */
export function orderOf(context: Movement, i: number): 'none' | 'goTo' | 'drive' {
  const { fields, codes } = context;
  if (fields.order[i] === codes.order.none || !isFree(context, i)) return 'none';
  return fields.order[i] === codes.order.goTo ? 'goTo' : 'drive';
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

export function goTo(context: MovementCommand, order: Order): { deferred?: true } {
  context.emit('ordered', { creature: order.creature, order: 'goTo', sender: context.sender });
  return give(context, context.codes.order.goTo, order);
}

export function drive(
  context: MovementCommand,
  order: Order & { readonly ifDriven?: boolean | undefined },
): { deferred?: true } {
  const { none, drive } = context.codes.order;
  if (order.ifDriven && context.fields.order[order.creature] !== drive) return {};
  // It is no new order, so one that is carried out by drives, as a flock's is, goes on.
  if (!order.ifDriven) context.emit('ordered', { creature: order.creature, order: 'drive', sender: context.sender });
  return give(context, order.x * order.x + order.z * order.z > TINY * TINY ? drive : none, order);
}

export function release(context: MovementCommand, { creature: i }: { creature: number }): void {
  const {
    fields: { controlled, order },
    codes,
    emit,
  } = context;
  emit('ordered', { creature: i, order: 'release', sender: context.sender });
  if (!controlled[i]) return;
  controlled[i] = 0;
  order[i] = codes.order.none;
  if (isFree(context, i)) dropTarget(context, i);
  pause(context, i);
}

export function abandonGoTo(context: Movement, i: number, reason: 'stuck' | 'unreachable'): void {
  const { fields, codes, version, emit } = context;
  dropTarget(context, i);
  fields.order[i] = codes.order.none;
  emit('gaveUp', version < 2 ? { creature: i } : { creature: i, reason });
}

export function giveUp(
  context: MovementCommand,
  { creature: i, reason = 'unreachable' }: { creature: number; reason?: 'stuck' | 'unreachable' | undefined },
): void {
  const order = orderOf(context, i);
  if (!context.fields.moving[i] || order === 'drive') context.refuse('no_target', 'It is not walking to a target.');
  if (order === 'goTo') return abandonGoTo(context, i, reason);
  dropTarget(context, i);
  if (isFree(context, i)) pause(context, i);
}

/** After a change of terrain: the target of a goTo leaves a pond that is new, and returns to where one has gone. */
export function reviewGoal(context: Movement, i: number): void {
  const { targetX, targetZ, orderX, orderZ } = context.fields;
  const { halfSize } = context.terrain;
  if (context.version < 2 || orderOf(context, i) !== 'goTo') return;
  const isLand = (x: number, z: number): boolean =>
    Math.abs(x) <= halfSize && Math.abs(z) <= halfSize && !context.cache.margin.covers(x, z);
  const wasMoved = targetX[i] !== orderX[i] || targetZ[i] !== orderZ[i];
  if (!isLand(targetX[i]!, targetZ[i]!) || (wasMoved && isLand(orderX[i]!, orderZ[i]!))) obey(context, i);
}

/** Sets a free creature to its order, or lets it stand if it has none. */
export function obey(context: Movement, i: number): void {
  const {
    fields: { order, orderX, orderZ },
    codes,
  } = context;
  if (order[i] === codes.order.goTo) headForLand(context, i, orderX[i]!, orderZ[i]!);
  else if (order[i] === codes.order.drive) dangleTarget(context, i);
  else dropTarget(context, i);
}

/** Each tick, before anyone walks: driven creatures get their throttle and a new target. */
export function steerDriven(context: Movement): void {
  const { order, orderX, orderZ, speedFactor, wayLength } = context.fields;
  const driven = context.where(order, context.codes.order.drive);
  for (let n = 0; n < driven.length; n++) {
    const i = driven[n]!;
    if (!isFree(context, i)) continue;
    repairInputs(context, i);
    wayLength[i] = 0;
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
  repairInputs(context, i);
  const pace = traits.speedStat[kind[i]!]! * settings.speedScale * speedFactor[i]!;
  const ahead =
    1 +
    Math.max(settings.approachDistance, settings.arrivalDistance, (pace * pace) / (2 * traits.deceleration[kind[i]!]!));
  const scale = ahead / Math.sqrt(orderX[i]! * orderX[i]! + orderZ[i]! * orderZ[i]!);
  headFor(context, i, x[i]! + orderX[i]! * scale, z[i]! + orderZ[i]! * scale);
}
