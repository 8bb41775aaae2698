// Where food comes from. A plant is food or a sprout by turns, so that any viewer shows which.
import type { Point } from '../../geometry.ts';
import { canGetTo } from '../reach.ts';
import { MAX_PLANTS, type Hunger } from './declaration.ts';

const MAX_TRIES = 16;

/** Among solids, that is a free spot to which some creature, drawn by lot, can walk. */
function spotForPlant(context: Hunger): Point {
  const { count, x, z, terrain, uses, random } = context;
  const draw = (): Point => terrain.randomSpot(() => random());
  const collision = uses.collision?.api;
  if (!collision) return draw();
  const i = Math.floor(random() * count);
  const radius = count > 0 ? collision.radiusOf(i) : 0;
  const isGood = (spot: Point): boolean =>
    collision.isFree(spot.x, spot.z, radius) && (count === 0 || !uses.navigation || canGetTo(context, i, spot, 0));
  let spot = draw();
  for (let tries = 1; !isGood(spot); tries++, spot = draw()) {
    if (tries < MAX_TRIES) continue;
    if (count === 0) break;
    // It is shut in a small place, so the plant grows at its edge.
    const end = collision.sweep(x[i]!, z[i]!, spot.x, spot.z, radius) ?? spot;
    return { x: end.x, z: end.z };
  }
  return spot;
}

/** Adds wild plants, or takes some away, until there are `foodCount`. */
export function sow(context: Hunger, stage: 'food' | 'sprout'): void {
  const { tick, ticks, things, settings } = context;
  const { food, sprout } = things;
  const wildFood = food.where(food.fields.wild);
  const wildSprouts = sprout.where(sprout.fields.wild);
  let missing = Math.min(settings.foodCount - wildFood.length - wildSprouts.length, roomFor(context));
  for (; missing > 0; missing--) {
    const { x, z } = spotForPlant(context);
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
