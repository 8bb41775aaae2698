import type { AnyPlugin, Trait } from '../plugin/declaration.ts';
import { mapValues, own, type Json } from '../schema/json.ts';
import type { Kind } from './species.ts';
import type { GivenScenario } from './types.ts';

type Values = Readonly<Record<string, number>>;

/** One trait's values at each of the three levels. The later wins. */
interface Levels {
  readonly all: number | undefined;
  readonly species: Values;
  readonly personalities: Values;
}

function givenLevels(given: GivenScenario, plugin: string, trait: string): Levels {
  const valueIn = (section: Json | undefined): number | undefined => own(own(section, plugin) as Values, trait);
  const valuesIn = (sections: Readonly<Record<string, Json>> | undefined): Values =>
    Object.fromEntries(
      Object.entries(mapValues(sections, valueIn)).filter(([, value]) => value !== undefined),
    ) as Values;
  return {
    all: valueIn(given.settings),
    species: valuesIn(given.species),
    personalities: valuesIn(given.personalities),
  };
}

function declaredLevels({ default: all, species = {}, personalities = {} }: Trait): Levels {
  return { all, species, personalities };
}

function valueAt({ all, species, personalities }: Levels, kind: Kind): number | undefined {
  return own(personalities, kind.personality) ?? own(species, kind.species) ?? all;
}

/** Each of a plugin's traits, by kind. Anything that the scenario gives wins over anything declared. */
export function traitsOf(
  plugin: AnyPlugin,
  given: GivenScenario,
  kinds: readonly Kind[],
): Record<string, Float64Array> {
  return mapValues(plugin.declaration.traits, (trait, name) => {
    const set = givenLevels(given, plugin.name, name);
    const declared = declaredLevels(trait);
    return new Float64Array(kinds.map((kind) => valueAt(set, kind) ?? valueAt(declared, kind)!));
  });
}

export interface Tables {
  readonly settings: Record<string, Json>;
  readonly species: Record<string, Json>;
  readonly personalities: Record<string, Json>;
}

/** Writes a plugin's declared trait values into a scenario's tables, wherever that changes no creature's value. */
export function fillTraits(tables: Tables, plugin: AnyPlugin, given: GivenScenario): void {
  for (const [name, trait] of Object.entries(plugin.declaration.traits ?? {})) {
    const set = givenLevels(given, plugin.name, name);
    const declared = declaredLevels(trait);
    // A given species beats a declared personality, but would lose to the same value once it was written out.
    const wouldBeOutranked = Object.keys(set.species).length > 0 && Object.keys(declared.personalities).length > 0;
    if (set.all !== undefined || wouldBeOutranked) continue;
    tables.settings[plugin.name]![name] = trait.default;
    for (const level of ['species', 'personalities'] as const) {
      for (const [key, value] of Object.entries(declared[level])) {
        const section = own(tables[level], key);
        if (section) ((section[plugin.name] ??= {}) as Json)[name] ??= value;
      }
    }
  }
}
