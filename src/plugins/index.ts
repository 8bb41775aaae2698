import { avoidance } from './avoidance.ts';
import { energy } from './energy.ts';
import { flee } from './flee/index.ts';
import { meadow } from './meadow.ts';
import { movement } from './movement/index.ts';
import { sleep } from './sleep.ts';
import { stance } from './stance/index.ts';

/** The plugins of a scenario that lists none, in run order. This list never grows. */
export const defaultPlugins = Object.freeze([movement, avoidance, flee, energy, sleep, stance] as const);

export const builtInPlugins = [...defaultPlugins] as const;

export const scenarios = {
  meadow: {
    description: 'Ten creatures of each species among trees, rocks, bushes, two ponds and a few low ceilings.',
    scenario: meadow,
  },
} as const;

/** The plugins that each built-in scenario runs, for typing the worlds made from it. */
export interface ScenarioPlugins {
  meadow: (typeof defaultPlugins)[number];
}
