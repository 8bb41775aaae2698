// A meal, from the search for food to the last bite. Food is claimed first, so two never eat the same.
import { NONE } from '../../../core/plugin-api.ts';
import { countDown } from '../../countdown.ts';
import type { Point } from '../../geometry.ts';
import { canGetTo, isInReach } from '../reach.ts';
import { begin, distanceTo, end, isBlocked, isOverruled } from '../task.ts';
import type { Hunger } from './declaration.ts';
import { harvest, markUnreachable } from './plants.ts';

function placeOf({ things: { food } }: Hunger, f: number): Point {
  return { x: food.x[f]!, z: food.z[f]! };
}

function isAt(context: Hunger, i: number, f: number): boolean {
  return isInReach(context, i, placeOf(context, f), context.settings.reach);
}

/** The nearest food that is free to take and that it can get to, or `NONE`. */
export function nearestFood(context: Hunger, i: number): number {
  const { tick, x, z, kind, traits, settings, things } = context;
  const { claimedBy, shunnedUntil } = things.food.fields;
  let nearest = NONE;
  let least = Infinity;
  for (const f of things.food.near(x[i]!, z[i]!, traits.searchRadius[kind[i]!]!)) {
    if (claimedBy[f] !== NONE || shunnedUntil[f]! > tick) continue;
    const distance = distanceTo(context, i, things.food.x[f]!, things.food.z[f]!);
    if (distance >= least || !canGetTo(context, i, placeOf(context, f), settings.reach)) continue;
    nearest = f;
    least = distance;
  }
  return nearest;
}

export function goEat(context: Hunger, i: number, f: number, isOrdered: boolean): void {
  const { fields, settings, things, uses } = context;
  const isThere = isAt(context, i, f);
  if (!begin(context, i, isThere ? 'eating' : 'seekingFood', isThere ? settings.eatSeconds : settings.seekSeconds))
    return;
  fields.ordered[i] = Number(isOrdered);
  fields.timesStuck[i] = 0;
  fields.food[i] = f;
  things.food.fields.claimedBy[f] = i;
  if (!isThere) uses.movement.send('lead', { creature: i, x: things.food.x[f]!, z: things.food.z[f]! });
}

/** Ends its task, and lets go of its food. */
export function stop(context: Hunger, i: number): void {
  const { food } = context.fields;
  if (food[i] !== NONE) context.things.food.fields.claimedBy[food[i]!] = NONE;
  food[i] = NONE;
  end(context, i);
}

export function seek(context: Hunger, i: number): void {
  const { fields, settings, emit } = context;
  const f = fields.food[i]!;
  if (f === NONE || isOverruled(context, i)) return stop(context, i);
  if (isAt(context, i, f) && begin(context, i, 'eating', settings.eatSeconds)) return;
  const isUnreachable = isBlocked(context, i);
  if (!isUnreachable && !countDown(context, i)) return;
  if (isUnreachable) markUnreachable(context, f);
  stop(context, i);
  emit('gaveUp', { creature: i });
}

export function eat(context: Hunger, i: number): void {
  const { hp, kind, kinds, fields, settings, emit } = context;
  const f = fields.food[i]!;
  if (f === NONE || isOverruled(context, i) || !isAt(context, i, f)) return stop(context, i);
  if (!countDown(context, i)) return;
  fields.level[i] = Math.max(0, fields.level[i]! - settings.mealSize);
  hp[i] = Math.min(kinds[kind[i]!]!.maxHp, hp[i]! + settings.mealHp);
  harvest(context, f);
  stop(context, i);
  emit('ate', { creature: i });
}
