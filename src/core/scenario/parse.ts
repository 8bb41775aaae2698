// From a scenario as it was written to the scenario as given: checked, merged, and spelt one way.
import { errorAt } from '../errors.ts';
import { memoize, memoizeRecent } from '../memoize.ts';
import { withAdditions } from '../plugin/additions.ts';
import { extendCatalog, findPlugin, type Catalog } from '../plugin/catalog.ts';
import { checkDependencies } from '../plugin/check-dependencies.ts';
import type { AnyPlugin } from '../plugin/declaration.ts';
import { isPlugin } from '../plugin/define-plugin.ts';
import { oneOf, partial } from '../schema/builders.ts';
import { isObject, merge, own, type Json } from '../schema/json.ts';
import { quote } from '../schema/messages.ts';
import { foldCase, knownEntries, validator, type ValidatorOptions } from '../schema/validate.ts';
import { halfSizeOf, type TerrainPlan } from '../spatial/terrain.ts';
import { layoutOf, type Layout } from '../storage/layout.ts';
import { scenarioProperties, type Vocabulary } from './schema.ts';
import { TerrainSchema } from './terrain-schema.ts';
import { LIMITS, SCENARIO_KEYS, type GivenScenario } from './types.ts';

/** A scenario as given, and what its names stand for. */
export interface ParsedScenario {
  readonly given: GivenScenario;
  /** With the plugins that the scenario brought along. */
  readonly catalog: Catalog;
  readonly plugins: readonly AnyPlugin[];
  readonly layout: Layout;
  readonly vocabulary: Vocabulary;
}

const STRICT: ValidatorOptions = { code: 'invalid_scenario', anyCase: true, partial: true };
/** What was written for other plugins or another terrain loses the keys that no longer fit. */
const LENIENT: ValidatorOptions = { ...STRICT, prune: true, isLegacy: true };
const NAME = /^\p{L}[\p{L}\p{M}\p{N} _-]{0,63}$/u;

const keepTerrain = validator<TerrainPlan>(TerrainSchema, LENIENT);
const terrainOf = memoize((base: Json) => keepTerrain(base.terrain ?? {}, ['terrain']));
const checkTerrain = validator(TerrainSchema, STRICT);

const nameCheckOf = memoize((table: object) => validator<string>(oneOf(Object.keys(table)), STRICT));

/** The same plugins give the same two objects, so whatever follows from them can be cached under either. */
const pluginSetOf = memoizeRecent((...chosen: AnyPlugin[]) => {
  const plugins = withAdditions(chosen);
  checkDependencies(plugins);
  return { plugins, layout: layoutOf(plugins) };
});

/** The checks of a scenario. Its vocabulary comes as JSON, so that equal ones become one object. */
const checksOf = memoizeRecent((plugins: readonly AnyPlugin[], layout: Layout, words: string) => {
  const vocabulary = JSON.parse(words) as Vocabulary;
  const schema = partial(scenarioProperties(plugins, layout, vocabulary));
  const keep = validator(schema, LENIENT);
  return { vocabulary, keep: memoize((base: Json) => keep(base)), check: validator(schema, STRICT) };
});

/** Checks a whole scenario, and lays it over the one that it extends. */
export function parseScenario(scenario: unknown, catalog: Catalog): ParsedScenario {
  const { extends: name, ...changes } = entriesOf(scenario, SCENARIO_KEYS);
  if (name === undefined) return amend({}, changes, catalog);
  const base = nameCheckOf(catalog.scenarios)(name, ['extends']);
  return amend(catalog.scenarios[base]!.scenario as Json, changes, catalog);
}

/** The top level of a scenario, which may have only these keys. */
export function entriesOf(scenario: unknown, keys: readonly string[]): Json {
  if (isObject(scenario)) return knownEntries(scenario, keys, STRICT, []);
  throw errorAt(
    'invalid_scenario',
    [],
    `A scenario is an object such as { "extends": "meadow" }, not ${quote(scenario)}.`,
  );
}

/** Checks `changes`, and lays them over a scenario that was accepted before, and that never changes. */
export function amend(base: Json, changes: Json, known: Catalog): ParsedScenario {
  const { plugins: listed = base.plugins ?? known.defaultPlugins, addPlugins = [], ...rest } = changes;
  const chosen = [...pluginsIn(listed, 'plugins', known), ...pluginsIn(addPlugins, 'addPlugins', known)];
  const { plugins, layout } = pluginSetOf(...chosen);
  const catalog = extendCatalog(known, chosen);

  const terrain = merge(terrainOf(base), rest.terrain === undefined ? {} : checkTerrain(rest.terrain, ['terrain']));
  const isCustom = (rest.builtInSpecies ?? base.builtInSpecies) === false;
  const personalities = namesOf('personalities', isCustom ? [] : catalog.personalities, [
    base.personalities,
    rest.personalities,
  ]);
  const words: Vocabulary = {
    species: namesOf('species', isCustom ? [] : Object.keys(catalog.species), [base.species, rest.species]),
    personalities: personalities.length > 0 ? personalities : ['none'],
    halfSize: halfSizeOf(terrain),
  };
  const { vocabulary, keep, check } = checksOf(plugins, layout, JSON.stringify(words));
  const merged = merge(keep(base), check(rest));
  if (merged.creatures && rest.creatures === undefined) merged.creatures = withinHp(merged, catalog);
  if (merged.commands && rest.commands === undefined)
    merged.commands = rest.creatures ? [] : commandsFor(merged, plugins);
  return { given: { ...merged, plugins: plugins.map(({ id }) => id) }, catalog, plugins, layout, vocabulary };
}

/** Inherited commands go with their plugin. They also go with the creatures, which they name by id. */
function commandsFor({ commands = [] }: Pick<GivenScenario, 'commands'>, plugins: readonly AnyPlugin[]): Json[] {
  const owners = ['world', ...plugins.map(({ name }) => name)];
  return commands.filter(({ type }) => owners.includes(type.split('.')[0]!));
}

/** Keeps inherited creatures within a maxHp that has since been lowered. */
function withinHp({ creatures = [], species }: Omit<GivenScenario, 'plugins'>, catalog: Catalog): object[] {
  return creatures.map((creature) => {
    const most = own(species, creature.species)?.maxHp ?? own(catalog.species, creature.species)?.maxHp;
    return creature.hp! > most! ? { ...creature, hp: most } : creature;
  });
}

function pluginsIn(list: unknown, key: string, catalog: Catalog): AnyPlugin[] {
  if (!Array.isArray(list) || list.length > LIMITS.plugins) {
    throw errorAt(
      'invalid_scenario',
      [key],
      `Expected a list of at most ${LIMITS.plugins} plugins, got ${quote(list)}.`,
    );
  }
  const plugins = Array.from(list, (entry: unknown, n) => {
    if (typeof entry === 'string') return findPlugin(catalog, entry, [key, n]);
    // JSON can imitate a plugin's data, but not its method.
    if (isPlugin(entry) && 'override' in entry && typeof entry.override === 'function') return entry;
    throw errorAt('invalid_scenario', [key, n], `Expected a plugin or its name, got ${quote(entry)}.`);
  });
  // Adding them checks their declarations, which all that follows relies on.
  extendCatalog(catalog, plugins);
  return plugins;
}

/** The built-in names, and after them the keys of some tables in lower case. */
function namesOf(key: 'species' | 'personalities', builtIn: readonly string[], tables: readonly unknown[]): string[] {
  const names = new Set(builtIn);
  for (const written of tables.filter(isObject).flatMap((table) => Object.keys(table))) {
    const name = foldCase(written);
    if (!NAME.test(name) || name in Object.prototype) {
      const rule = 'Start it with a letter, and use at most 64 letters, digits, spaces, _ and -.';
      throw errorAt('invalid_scenario', [key], `${quote(written)} cannot be a name. ${rule}`);
    }
    if (names.add(name).size > LIMITS[key])
      throw errorAt('invalid_scenario', [key], `Give at most ${LIMITS[key]} in all.`);
  }
  return [...names];
}
