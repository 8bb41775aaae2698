// The world and the view that the suites with viewers measure.
import { createWorld } from 'wildtick';

export const RATE = 20;

export const FIELDS = ['x', 'z', 'heading', 'hp', 'movement.speed', 'movement.activity', 'energy.level'];

const SPECIES = Object.keys(createWorld().scenario.species);

/** The meadow with this many creatures, spread over the species. */
export function meadowOf(count: number): { extends: string; creatures: { species: string; count: number }[] } {
  const share = (n: number): number => Math.floor((count + n) / SPECIES.length);
  return { extends: 'meadow', creatures: SPECIES.map((species, n) => ({ species, count: share(n) })) };
}
