// A base scenario holds what a map cannot, such as species and plugins, so that importing again loses no edits.
import { errorAt } from '../core/errors.ts';
import type { Catalog } from '../core/plugin/catalog.ts';
import { entriesOf, parseScenario } from '../core/scenario/parse.ts';
import { SCENARIO_KEYS } from '../core/scenario/types.ts';
import { merge, type Json } from '../core/schema/json.ts';
import { FARTHEST } from '../core/schema/builders.ts';
import { ADDED_PLUGINS } from './scenario.ts';

export interface BaseScenario {
  /** As given, with the plugins that a map needs. */
  readonly scenario: Json;
  readonly species: readonly string[];
}

const nameOf = (id: unknown): string => String(id).toLowerCase().split(':')[0]!;

/** Checks a base scenario. Unless it has `collision` itself, the map's plugins go in front of its `addPlugins`. */
export function parseBase(value: unknown, catalog: Catalog): BaseScenario {
  const entries = entriesOf(value, SCENARIO_KEYS);
  const first = parseScenario({ extends: entries.extends, plugins: entries.plugins }, catalog);
  if (entries.terrain || first.given.terrain) {
    const key = entries.terrain ? 'terrain' : 'extends';
    throw errorAt('invalid_scenario', [key], 'The map gives the terrain, so a base scenario can have none.');
  }
  const listed = [...first.given.plugins, ...[entries.addPlugins].flat()].map(nameOf);
  const missing = listed.includes('collision') ? [] : ADDED_PLUGINS.filter((name) => !listed.includes(name));
  const plugins = [...first.given.plugins, ...missing];
  // Positions are checked against the map's own size once the two are joined.
  const { given, vocabulary } = parseScenario({ ...entries, plugins, terrain: { halfSize: FARTHEST } }, catalog);
  return { scenario: { ...given }, species: vocabulary.species };
}

/** The base's settings win over the map's. The map's things and creatures come first, and so get the first ids. */
export function layOver({ scenario: base }: BaseScenario, map: Json): Json {
  const lists = ['things', 'creatures']
    .map((key) => [key, [map[key] ?? [], base[key] ?? []].flat()] as const)
    .filter(([, list]) => list.length > 0);
  const settings = merge(map.settings as Json, (base.settings ?? {}) as Json);
  return { ...base, settings, terrain: map.terrain, ...Object.fromEntries(lists) };
}
