import { createWorld, type Scenario } from 'wildtick';

export const SIX = ['movement', 'avoidance', 'flee', 'energy', 'sleep', 'stance'] as const;
export const FOUR = ['hunger', 'gathering', 'crafting', 'combat'] as const;
/** Ticks in a second. */
export const SECOND = 60;

/** Creatures stand still, spend no energy and start nothing by themselves, until a test gives them a reason. */
const STILL: NonNullable<Scenario['settings']> = {
  movement: { firstPauseMin: 1e5, firstPauseMax: 1e5 },
  energy: { drain: 0 },
  hunger: { rate: 0, firstLevelMax: 0, foodCount: 0 },
  gathering: { woodWanted: 0, stoneWanted: 0, herbsWanted: 0, restSeconds: 0 },
  crafting: { bladesWanted: 0, shieldsWanted: 0, potionsWanted: 0, drinkBelow: 0 },
  combat: { aggression: 0, opportunism: 0, timidity: 0, damageSpread: 0, breakChance: 0 },
};

type Changes = Pick<Scenario, 'terrain' | 'things' | 'settings' | 'seed' | 'maxCreatures' | 'tickRate'>;

/** An empty plain with all ten plugins, or without some, in which nothing happens by itself. */
export function stillWorld({ settings = {}, ...changes }: Changes = {}, without: readonly string[] = []) {
  const plugins = [...SIX, ...FOUR].filter((name) => !without.includes(name));
  const merged = Object.fromEntries(plugins.map((name) => [name, { ...STILL[name], ...settings[name] }]));
  return createWorld({ plugins, settings: merged, ...changes });
}

export type StillWorld = ReturnType<typeof stillWorld>;
export type SurvivalEvent = ReturnType<StillWorld['step']>['events'][number];
export type SurvivalCommand = Parameters<StillWorld['send']>[0];

export function only<Type extends SurvivalEvent['type']>(events: readonly SurvivalEvent[], type: Type) {
  return events.filter((event): event is Extract<SurvivalEvent, { type: Type }> => event.type === type);
}

/** Steps up to the first event of a type, and returns it. */
export function until<Type extends SurvivalEvent['type']>(world: StillWorld, type: Type, mostSeconds = 60) {
  for (let tick = 0; tick < mostSeconds * world.tickRate; tick++) {
    const [event] = only(world.step().events, type);
    if (event) return event;
  }
  throw new Error(`No ${type} within ${mostSeconds} s.`);
}
