// A base scenario holds what a map cannot, such as species and plugins, so that importing again loses no edits.
import { errorAt } from '../core/errors.ts';
import type { Catalog } from '../core/plugin/catalog.ts';
import { entriesOf, parseScenario } from '../core/scenario/parse.ts';
import { SCENARIO_KEYS } from '../core/scenario/types.ts';
import { merge, type Json } from '../core/schema/json.ts';
import { ADDED_PLUGINS } from './scenario.ts';

export interface BaseScenario {
  /** As given, with the plugins that a map needs. */
  readonly scenario: Json;
  readonly species: readonly string[];
}

/** Checks a base scenario. Unless it has `collision` itself, the map's plugins go in front of its `addPlugins`. */
export function parseBase(value: unknown, catalog: Catalog): BaseScenario {
  const entries = entriesOf(value, SCENARIO_KEYS);
  const { given, plugins, vocabulary } = parseScenario(entries, catalog);
  if (given.terrain) {
    const key = entries.terrain ? 'terrain' : 'extends';
    throw errorAt('invalid_scenario', [key], 'The map gives the terrain, so a base scenario can have none.');
  }
  const ids = [...given.plugins];
  const added = (entries.addPlugins as unknown[] | undefined)?.length ?? 0;
  if (!plugins.some(({ name }) => name === 'collision')) ids.splice(ids.length - added, 0, ...ADDED_PLUGINS);
  return { scenario: { ...given, plugins: ids }, species: vocabulary.species };
}

/** The base's settings win over the map's. The map's things and creatures come first, and so get the first ids. */
export function layOver({ scenario: base }: BaseScenario, map: Json): Json {
  const lists = ['things', 'creatures']
    .map((key) => [key, [map[key] ?? [], base[key] ?? []].flat()] as const)
    .filter(([, list]) => list.length > 0);
  const settings = merge(map.settings as Json, (base.settings ?? {}) as Json);
  return { ...base, settings, terrain: map.terrain, ...Object.fromEntries(lists) };
}
