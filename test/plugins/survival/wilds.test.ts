import { describe, expect, it } from 'vitest';
import { createWorld } from 'wildtick';
import { takeCensus } from './census.ts';

/** An hour takes some seconds. `WILDS_SEEDS=10` runs the seeds 1 to 10. */
const SEEDS = Array.from({ length: Number(process.env.WILDS_SEEDS ?? 3) }, (_, n) => n + 1);
const HOUR = 3600;
const ACTIVITIES =
  'seekingFood eating seekingResource gathering crafting drinkingPotion chasing fighting fleeing sleeping'.split(' ');

describe('wilds', () => {
  it('runs all ten plugins, and leaves the default ones at six', () => {
    expect(createWorld().plugins).toHaveLength(6);
    expect(createWorld({ extends: 'wilds' }).plugins).toEqual([
      ...createWorld().plugins,
      ...['hunger', 'gathering', 'crafting', 'combat'],
    ]);
  });

  const runs = [...SEEDS.map((seed) => [seed, []]), [1, ['collision', 'navigation']]];

  it.each(runs)('stays alive and varied for an hour on seed %i, adding %j', { timeout: 300_000 }, (seed, added) => {
    const { activities, longest, sleepersAttacked, wins, largestShare, fewest } = takeCensus(seed, HOUR, added);
    const allWins = Object.values(wins).reduce((sum, count) => sum + count);
    expect(Object.keys(activities).sort()).toEqual([...ACTIVITIES].sort());
    expect(sleepersAttacked).toBeGreaterThan(0);
    expect(Math.max(...Object.values(longest))).toBeLessThan(60);
    // An even share is a sixth. Respawning keeps the numbers even, so the fights are the sharper test.
    expect(largestShare).toBeLessThan(1 / 3);
    expect(Object.keys(wins)).toHaveLength(6);
    expect(Math.max(...Object.values(wins)) / allWins).toBeLessThan(1 / 3);
    expect(fewest).toBeGreaterThan(60 / 2);
  });
});
