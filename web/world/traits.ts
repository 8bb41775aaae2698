import type { Schemas } from 'wildtick/client';
import type { PluginValues, Scenario } from './world-config.ts';

/** A value for each species, and for each personality that has its own, which wins. */
export type TraitValues = Record<'species' | 'personalities', Record<string, number>>;

/** What the scenario gives wins over what the plugin declares. */
export function traitValues(scenario: Scenario, plugin: Schemas['Plugin'], name: string): TraitValues {
  const trait = plugin.traits[name]!;
  const givenIn = (values: PluginValues): number | undefined => values[plugin.name]?.[name] as number | undefined;
  const all = givenIn(scenario.settings);
  const level = (key: keyof TraitValues, fallback?: number): Record<string, number> =>
    Object.fromEntries(
      Object.entries(scenario[key]).flatMap(([kind, values]) => {
        const value = givenIn(values) ?? (all === undefined ? trait[key]?.[kind] : undefined) ?? fallback;
        return value === undefined ? [] : [[kind, value]];
      }),
    );
  return { species: level('species', all ?? trait.default), personalities: level('personalities') };
}
