import type { NewCreature } from '../plugin/context.ts';
import type { AnyPlugin } from '../plugin/declaration.ts';
import type { Json } from '../schema/json.ts';
import type { TerrainData, TerrainPlan } from '../spatial/terrain.ts';
import type { Species } from './species.ts';

/** A plugin, or its id in the catalog. */
export type PluginRef = AnyPlugin | string;

export type NewThing = { readonly type: string; readonly x: number; readonly z: number } & Json;

/** What can differ in a fork. Maps merge with what the world has, and lists replace it. */
export interface ScenarioChanges<Listed = PluginRef, Added = PluginRef> {
  readonly terrain?: TerrainPlan;
  /** The run order. */
  readonly plugins?: readonly Listed[];
  /** Appended to `plugins`. */
  readonly addPlugins?: readonly Added[];
  /** Settings and traits for everyone, by plugin. */
  readonly settings?: Readonly<Record<string, Json>>;
  /** New or changed species: `color`, `maxHp`, and traits by plugin. */
  readonly species?: Readonly<Record<string, Partial<Species> & Json>>;
  /** New or changed personalities: traits by plugin. */
  readonly personalities?: Readonly<Record<string, Json>>;
}

/** How a world starts. `{}` is an empty plain with the default plugins. */
export interface Scenario<Listed = PluginRef, Added = PluginRef, Base = string> extends ScenarioChanges<Listed, Added> {
  /** A built-in scenario to start from. */
  readonly extends?: Base;
  readonly seed?: number;
  /** Ticks in a simulated second. */
  readonly tickRate?: number;
  readonly maxCreatures?: number;
  /** With false, the world has only the scenario's own species, and its own personalities or else just `none`. */
  readonly builtInSpecies?: boolean;
  readonly creatures?: readonly (NewCreature & Json)[];
  readonly things?: readonly NewThing[];
  /** Carried out at tick 0, once all else is in place. Creatures have the ids 1, 2, 3… in the order of their list. */
  readonly commands?: readonly ({ readonly type: string } & Json)[];
}

/** What can differ in a fork. */
export interface ForkChanges<Listed = PluginRef, Added = PluginRef> extends ScenarioChanges<Listed, Added> {
  /** Gives other random draws from here on. The terrain stays as it is. */
  readonly seed?: number;
}

/** A checked scenario with `extends` merged in, holding only the values that were set. */
export interface GivenScenario extends Omit<Scenario, 'extends' | 'plugins' | 'addPlugins'> {
  readonly plugins: readonly string[];
}

/** A scenario with its scatter placed and its defaults written out. It makes the same world again. */
export interface ResolvedScenario
  extends
    Required<Omit<GivenScenario, 'builtInSpecies' | 'commands'>>,
    Pick<GivenScenario, 'builtInSpecies' | 'commands'> {
  readonly terrain: TerrainData;
  readonly species: Readonly<Record<string, Species & Json>>;
}

export const CHANGE_KEYS = ['terrain', 'plugins', 'addPlugins', 'settings', 'species', 'personalities'] as const;
export const FORK_KEYS = [...CHANGE_KEYS, 'seed'] as const;
export const SCENARIO_KEYS = [
  'extends',
  'seed',
  'tickRate',
  'maxCreatures',
  ...CHANGE_KEYS,
  'builtInSpecies',
  'creatures',
  'things',
  'commands',
] as const;

export const DEFAULTS = { seed: 1, tickRate: 60, maxCreatures: 1_000_000 } as const;
/** For a species that a scenario adds. */
export const DEFAULT_SPECIES: Species = { color: '#999999', maxHp: 100 };

/** What no scenario may exceed. A server's limits may be lower. */
export const LIMITS = {
  creatures: 10_000_000,
  things: 1_000_000,
  obstacles: 100_000,
  ponds: 256,
  ceilings: 10_000,
  /** In one layer. */
  cells: 4096 * 4096,
  commands: 100_000,
  plugins: 128,
  species: 256,
  personalities: 64,
} as const;
