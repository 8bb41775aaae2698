// Where food comes from. A plant is food or a sprout by turns, so that any viewer shows which.
import { MAX_PLANTS, type Hunger } from './declaration.ts';

/** Adds wild plants, or takes some away, until there are `foodCount`. */
export function sow(context: Hunger, stage: 'food' | 'sprout'): void {
  const { tick, ticks, things, terrain, settings, random } = context;
  const { food, sprout } = things;
  const wildFood = food.where(food.fields.wild);
  const wildSprouts = sprout.where(sprout.fields.wild);
  let missing = Math.min(settings.foodCount - wildFood.length - wildSprouts.length, roomFor(context));
  for (; missing > 0; missing--) {
    const { x, z } = terrain.randomSpot(() => random());
    if (stage === 'food') food.spawn({ x, z, wild: 1 });
    else sprout.spawn({ x, z, wild: 1, ripeAt: tick + ticks(settings.regrowSeconds) });
  }
  for (let n = 0; missing < 0 && n < wildSprouts.length; n++, missing++) sprout.remove(wildSprouts[n]!);
  for (let n = 0; missing < 0 && n < wildFood.length; n++, missing++) food.remove(wildFood[n]!);
}

function roomFor({ things: { food, sprout } }: Hunger): number {
  return Math.max(0, MAX_PLANTS - food.count - sprout.count);
}

export function ripen({ tick, things: { food, sprout } }: Hunger): void {
  const { count, x, z, fields } = sprout;
  for (let s = 0; s < count; s++) {
    if (fields.ripeAt[s]! > tick) continue;
    food.spawn({ x: x[s]!, z: z[s]!, wild: fields.wild[s]! });
    sprout.remove(s);
  }
}

/** Leaves a sprout in the place of some food. */
export function harvest({ tick, ticks, settings, things: { food, sprout } }: Hunger, f: number): void {
  const ripeAt = tick + ticks(settings.regrowSeconds);
  sprout.spawn({ x: food.x[f]!, z: food.z[f]!, wild: food.fields.wild[f]!, ripeAt });
  // It stays in its slot until the tick ends, and nobody may claim it meanwhile.
  food.fields.shunnedUntil[f] = tick + 1;
  food.remove(f);
}

/** For food that could not be reached. A wild plant withers, and `sow` replaces it somewhere else. */
export function markUnreachable({ tick, ticks, settings, things: { food } }: Hunger, f: number): void {
  food.fields.shunnedUntil[f] = tick + Math.max(1, ticks(settings.shunSeconds));
  if (food.fields.wild[f]) food.remove(f);
}

export function plant(context: Hunger, { x, z }: { x: number; z: number }): void {
  const { halfSize } = context.terrain;
  if (Math.abs(x) > halfSize || Math.abs(z) > halfSize)
    context.refuse('out_of_range', `That is outside the world. Give an x and a z from ${-halfSize} to ${halfSize}.`);
  if (roomFor(context) === 0) context.refuse('food_limit', `A world holds at most ${MAX_PLANTS} plants.`);
  context.things.food.spawn({ x, z });
}
