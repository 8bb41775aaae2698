import type { AnyPlugin } from '../core/plugin-api.ts';
import { avoidance } from './avoidance/index.ts';
import { collision } from './collision/index.ts';
import { energy } from './energy.ts';
import { flee } from './flee/index.ts';
import { meadow } from './meadow.ts';
import { movement } from './movement/index.ts';
import { navigation } from './navigation/index.ts';
import { perception } from './perception/index.ts';
import { sleep } from './sleep.ts';
import { stance } from './stance/index.ts';
import { steering } from './steering/index.ts';
import { combat } from './survival/combat/index.ts';
import { crafting } from './survival/crafting/index.ts';
import { gathering } from './survival/gathering/index.ts';
import { hunger } from './survival/hunger/index.ts';
import { wilds } from './survival/wilds.ts';
import { village } from './village.ts';

/** The plugins of a scenario that lists none, in run order. This list never grows. */
export const defaultPlugins: readonly [
  typeof movement,
  typeof avoidance,
  typeof flee,
  typeof energy,
  typeof sleep,
  typeof stance,
] = Object.freeze([movement, avoidance, flee, energy, sleep, stance] as const);

const wildsPlugins: readonly [
  ...typeof defaultPlugins,
  typeof hunger,
  typeof gathering,
  typeof crafting,
  typeof combat,
] = [...defaultPlugins, hunger, gathering, crafting, combat];

export const builtInPlugins: readonly AnyPlugin[] = [...wildsPlugins, collision, navigation, perception, steering];

export const scenarios = {
  meadow: {
    description: 'Ten creatures of each species among trees, rocks, bushes, two ponds and a few low ceilings.',
    scenario: meadow,
  },
  wilds: {
    description: 'The meadow with all ten plugins: creatures eat, gather, craft and fight, and the dead are replaced.',
    scenario: wilds,
  },
  village: {
    description: 'Houses, a fence with a gate, a bridge and a cave, with a guard on patrol and a herd behind its ram.',
    scenario: village,
  },
} as const;

/** The plugins that each built-in scenario runs, for typing the worlds made from it. */
export interface ScenarioPlugins {
  meadow: (typeof defaultPlugins)[number];
  wilds: (typeof wildsPlugins)[number];
  village: (typeof defaultPlugins)[number] | typeof collision | typeof navigation | typeof perception | typeof steering;
}
