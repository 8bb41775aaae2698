// A meal, from the search for food to the last bite. Food is claimed first, so two never eat the same.
import { NONE } from '../../../core/plugin-api.ts';
import { countDown } from '../../countdown.ts';
import { begin, distanceTo, end, isBlocked, isOverruled } from '../task.ts';
import type { Hunger } from './declaration.ts';
import { harvest, markUnreachable } from './plants.ts';

function distanceToFood(context: Hunger, i: number, f: number): number {
  const { x, z } = context.things.food;
  return distanceTo(context, i, x[f]!, z[f]!);
}

/** The nearest food that is free to take, or `NONE`. */
export function nearestFood(context: Hunger, i: number): number {
  const { tick, x, z, kind, traits, things } = context;
  const { claimedBy, shunnedUntil } = things.food.fields;
  let nearest = NONE;
  let least = Infinity;
  for (const f of things.food.near(x[i]!, z[i]!, traits.searchRadius[kind[i]!]!)) {
    if (claimedBy[f] !== NONE || shunnedUntil[f]! > tick) continue;
    const distance = distanceToFood(context, i, f);
    if (distance >= least) continue;
    nearest = f;
    least = distance;
  }
  return nearest;
}

export function goEat(context: Hunger, i: number, f: number, isOrdered: boolean): void {
  const { fields, settings, things, uses } = context;
  const isThere = distanceToFood(context, i, f) <= settings.reach;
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
  if (distanceToFood(context, i, f) <= settings.reach && begin(context, i, 'eating', settings.eatSeconds)) return;
  const isUnreachable = isBlocked(context, i);
  if (!isUnreachable && !countDown(context, i)) return;
  if (isUnreachable) markUnreachable(context, f);
  stop(context, i);
  emit('gaveUp', { creature: i });
}

export function eat(context: Hunger, i: number): void {
  const { hp, kind, kinds, fields, settings, emit } = context;
  const f = fields.food[i]!;
  if (f === NONE || isOverruled(context, i) || distanceToFood(context, i, f) > settings.reach) return stop(context, i);
  if (!countDown(context, i)) return;
  fields.level[i] = Math.max(0, fields.level[i]! - settings.mealSize);
  hp[i] = Math.min(kinds[kind[i]!]!.maxHp, hp[i]! + settings.mealHp);
  harvest(context, f);
  stop(context, i);
  emit('ate', { creature: i });
}
