import { memoizeRecent } from '../memoize.ts';
import type { Catalog } from '../plugin/catalog.ts';
import type { AnyPlugin } from '../plugin/declaration.ts';
import { closed, type JsonSchema } from '../schema/builders.ts';
import { copyOf, mapValues, merge, own, type Json } from '../schema/json.ts';
import { validator } from '../schema/validate.ts';
import { Terrain } from '../spatial/terrain.ts';
import { creatureColumns, type Layout } from '../storage/layout.ts';
import type { ColumnSpec } from '../storage/table.ts';
import { layerGridsOf, type LayerGrid } from './layer-grids.ts';
import type { ParsedScenario } from './parse.ts';
import { kindsOf, type Kind } from './species.ts';
import { Seed, settingSchemas, type Vocabulary } from './schema.ts';
import { fillTraits, traitsOf } from './traits.ts';
import { DEFAULT_SPECIES, DEFAULTS, type GivenScenario, type ResolvedScenario } from './types.ts';

export interface Tuning {
  readonly traits: Readonly<Record<string, Float64Array>>;
  readonly settings: Json;
}

/** All of a world that never changes. */
export interface WorldConfig extends ParsedScenario {
  readonly resolved: ResolvedScenario;
  readonly terrain: Terrain;
  readonly kinds: readonly Kind[];
  /** Those of the creatures. */
  readonly columns: readonly ColumnSpec[];
  readonly layers: readonly LayerGrid[];
  /** By plugin name. */
  readonly tuning: ReadonlyMap<string, Tuning>;
  /** A copy of all traits in turn, which no plugin can reach. */
  readonly pristineTraits: Float64Array;
}

export const checkSeed = validator<number>(Seed, { code: 'invalid_scenario' });

type Tuned = Pick<GivenScenario, 'settings' | 'species' | 'personalities'>;

/** All that follows from a scenario's settings, species and personalities, which come as JSON. Worlds share it. */
const tablesOf = memoizeRecent(
  (
    plugins: readonly AnyPlugin[],
    layout: Layout,
    vocabulary: Vocabulary,
    builtIn: Catalog['species'],
    json: string,
  ) => {
    const given = { ...(JSON.parse(json) as Tuned), plugins: [] };
    const species = tableOf(vocabulary.species, given.species, (name) => own(builtIn, name) ?? DEFAULT_SPECIES);
    const personalities = tableOf(vocabulary.personalities, given.personalities, () => ({}));
    const kinds = kindsOf(species, vocabulary.personalities);
    const tuning = new Map(
      plugins.map((plugin) => [
        plugin.name,
        { traits: traitsOf(plugin, given, kinds), settings: settingsOf(plugin, given) },
      ]),
    );
    const names = plugins.map(({ name }) => name);
    const settings = mapValues(
      tableOf(names, given.settings, () => ({})),
      (set, name) => ({ ...set, ...tuning.get(name)!.settings }),
    );
    for (const plugin of plugins) fillTraits({ settings, species, personalities }, plugin, given);
    const columns = creatureColumns(layout, plugins, kinds);
    return { settings, species, personalities, tuning, columns, pristineTraits: copyTraits(tuning, kinds.length) };
  },
);

/**
 * Hooks can reach these, so each world has its own. They are not spread: in V8, a spread copy that is then frozen has a
 * shape like no other, and each new world would undo the optimisation of every hook.
 */
function copyTuning(tuning: ReadonlyMap<string, Tuning>, pristineTraits: Float64Array): Map<string, Tuning> {
  const { buffer } = pristineTraits.slice();
  const copies = new Map<string, Tuning>();
  let offset = 0;
  for (const [plugin, shared] of tuning) {
    const traits: Record<string, Float64Array> = Object.assign({}, shared.traits);
    const settings = Object.assign({}, shared.settings);
    for (const key in traits) {
      traits[key] = new Float64Array(buffer, offset, traits[key]!.length);
      offset += traits[key].byteLength;
    }
    for (const key in settings) if (typeof settings[key] === 'object') settings[key] = copyOf(settings[key]);
    copies.set(plugin, { traits, settings });
  }
  return copies;
}

/** Places a scenario's scatter and fills in its defaults. */
export function resolve(source: ParsedScenario): WorldConfig {
  const { given, catalog, plugins, layout, vocabulary } = source;
  const { seed = DEFAULTS.seed, tickRate = DEFAULTS.tickRate, maxCreatures = DEFAULTS.maxCreatures } = given;
  const terrain = new Terrain(given.terrain ?? {}, seed);
  const tuned: Json = { settings: given.settings, species: given.species, personalities: given.personalities };
  const { settings, species, personalities, tuning, columns, pristineTraits } = tablesOf(
    plugins,
    layout,
    vocabulary,
    catalog.species,
    JSON.stringify(tuned),
  );
  const resolved: ResolvedScenario = {
    seed,
    tickRate,
    maxCreatures,
    terrain: terrain.data,
    plugins: given.plugins,
    settings,
    species,
    personalities,
    creatures: given.creatures ?? [],
    things: given.things ?? [],
    ...(given.builtInSpecies === false && { builtInSpecies: false }),
    ...(given.commands && { commands: given.commands }),
  };
  return {
    given,
    catalog,
    plugins,
    layout,
    vocabulary,
    resolved,
    terrain,
    kinds: kindsOf(species, vocabulary.personalities),
    tuning: copyTuning(tuning, pristineTraits),
    pristineTraits,
    columns,
    layers: layerGridsOf(source),
  };
}

/** The same world with other random draws. Its scatter is written out, so that no later fork places it anew. */
export function withSeed(config: WorldConfig, given: unknown): WorldConfig {
  const seed = checkSeed(given, ['seed']);
  const { resolved } = config;
  return { ...config, given: { ...config.given, seed, terrain: resolved.terrain }, resolved: { ...resolved, seed } };
}

function copyTraits(tuning: ReadonlyMap<string, Tuning>, kinds: number): Float64Array {
  const all = [...tuning.values()].flatMap(({ traits }) => Object.values(traits));
  const copy = new Float64Array(all.length * kinds);
  all.forEach((values, n) => copy.set(values, n * kinds));
  return copy;
}

/** An entry for each name: its defaults, under a copy of what was given. */
function tableOf<Entry extends object>(
  names: readonly string[],
  given: Readonly<Record<string, Json>> | undefined,
  defaults: (name: string) => Entry,
): Record<string, Entry & Json> {
  return Object.fromEntries(names.map((name) => [name, { ...defaults(name), ...copyOf(own(given, name) ?? {}) }]));
}

function settingsOf(plugin: AnyPlugin, given: GivenScenario): Json {
  const { name } = plugin;
  const settings = settingSchemas(plugin);
  const set = own(given.settings, name);
  const merged = mapValues(settings, (schema, key) => merge((schema as JsonSchema).default, own(set, key)));
  return validator(closed(settings), { code: 'invalid_scenario', isLegacy: true })(merged, ['settings', name]);
}
