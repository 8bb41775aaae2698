import type { Scenario } from '../../core/plugin-api.ts';
import { meadow } from '../meadow.ts';

export const wilds: Scenario = {
  ...meadow,
  plugins: ['movement', 'avoidance', 'flee', 'energy', 'sleep', 'stance', 'hunger', 'gathering', 'crafting', 'combat'],
  settings: { combat: { respawn: true } },
};
