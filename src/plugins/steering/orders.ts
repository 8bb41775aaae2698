// How an order starts and ends. It is carried out by movement's own goTo and drive, so it waits as they do while the
// creature is busy, and takes whatever way they would.
import { NONE } from '../../core/plugin-api.ts';
import type { Point } from '../geometry.ts';
import type { Order, Steering } from './declaration.ts';

/** The value of `dueAt` while no new goTo is needed. */
export const NEVER = -1;
/** After a goTo has been given up, it waits this long before the next, in seconds. */
const RETRY_SECONDS = 1;
const STANDING = { x: 0, z: 0 };

export function orderOf({ fields, labels }: Steering, i: number): Order {
  return labels.order[fields.order[i]!]!.name as Order;
}

export function isFree({ uses: { movement } }: Steering, i: number): boolean {
  return movement.labels.activity[movement.fields.activity[i]!]!.mode === 'free';
}

export function isDue({ tick, fields: { dueAt } }: Steering, i: number): boolean {
  return dueAt[i] !== NEVER && tick >= dueAt[i]!;
}

export function retryLater({ tick, ticks, fields }: Steering, i: number): void {
  fields.dueAt[i] = tick + ticks(RETRY_SECONDS);
}

export function tell({ fields, uses }: Steering, i: number, order: 'goTo' | 'drive', { x, z }: Point): void {
  if (uses.movement.send(order, { creature: i, x, z }).ok) fields.unheard[i]!++;
}

function forget({ fields, codes }: Steering, i: number): void {
  fields.order[i] = codes.order.none;
  fields.target[i] = fields.second[i] = NONE;
  fields.points[i] = [];
  fields.waypoint[i] = 0;
}

/** Ends its order, and leaves it standing under control. */
export function end(context: Steering, i: number): void {
  forget(context, i);
  tell(context, i, 'drive', STANDING);
}

/** Takes the place of any order that it has, of this plugin or of movement. */
export function begin(context: Steering, i: number, order: Order, ...others: number[]): void {
  const { fields, codes, refuse } = context;
  if (others.includes(i)) refuse('same_creature', 'It cannot be its own target. Name another creature.');
  end(context, i);
  fields.order[i] = codes.order[order];
  fields.target[i] = others[0] ?? NONE;
  fields.second[i] = others[1] ?? NONE;
  fields.dueAt[i] = 0;
}

/** The newest order holds. Events come late, so another's order is older if one of this plugin's is still to be heard of. */
export function hearOrder(context: Steering, { creature: i, sender }: { creature: number; sender: string }): void {
  const { unheard, order } = context.fields;
  if (sender === 'steering') unheard[i]!--;
  else if (unheard[i]! <= 0 && order[i] !== context.codes.order.none) forget(context, i);
}
