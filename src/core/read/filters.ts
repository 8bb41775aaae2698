import type { TProperties, TSchema } from 'typebox';
import { LIMITS } from '../scenario/types.ts';
import { Coordinate, Creature, FARTHEST, oneOf } from '../schema/builders.ts';
import { Type } from '../schema/typebox.ts';

/** Which part of a world to look at. Each filter narrows the others. */
export interface Filters {
  /** Dotted names, or a plugin's name for all of its fields. `id` always comes. */
  readonly fields?: readonly string[];
  readonly ids?: readonly number[];
  readonly species?: readonly string[];
  readonly personality?: readonly string[];
  /** minX, minZ, maxX, maxZ. */
  readonly area?: readonly number[];
  /** With `radius`: whatever is that near to this creature. */
  readonly follow?: number;
  readonly radius?: number;
  /** Types of things. */
  readonly things?: readonly string[];
  /** Types of events. */
  readonly events?: readonly string[];
  /** Reports and layers to add, by dotted name or by their plugin's. */
  readonly reports?: readonly string[];
  readonly layers?: readonly string[];
  readonly layout?: 'rows' | 'columns';
}

type Names = Readonly<
  Partial<Record<'fields' | 'species' | 'personality' | 'things' | 'events' | 'reports' | 'layers', readonly string[]>>
>;

/** The schemas of the filters: for one world's names, or without them for any world. */
export function filterProperties(names: Names = {}): TProperties {
  const list = (known: readonly string[] | undefined, description: string): TSchema =>
    Type.Array(known ? oneOf(known) : Type.String(), { maxItems: 1000, description });
  return {
    fields: list(names.fields, "Dotted names, or a plugin's name for all of its fields. The id always comes."),
    ids: Type.Array(Creature, { maxItems: LIMITS.creatures, description: 'Only these creatures.' }),
    species: list(names.species, 'Only creatures of these species.'),
    personality: list(names.personality, 'Only creatures with one of these personalities.'),
    area: Type.Array(Coordinate, {
      minItems: 4,
      maxItems: 4,
      description: 'Only what is within minX, minZ, maxX, maxZ.',
    }),
    follow: { ...Creature, description: 'With radius: only what is that near to this creature.' },
    radius: Type.Number({ minimum: 0, maximum: FARTHEST, description: 'Goes with follow.' }),
    things: list(names.things, 'Only things of these types.'),
    events: list(names.events, 'Only events of these types.'),
    reports: list(names.reports, "Reports to add: dotted names, or a plugin's name for all of its own."),
    layers: list(names.layers, "Layers to add: dotted names, or a plugin's name for all of its own."),
    layout: oneOf(['rows', 'columns'], { description: 'An object for each creature, or a list for each dotted name.' }),
  };
}

/** Whether a dotted name, or its plugin's, is among some names. */
export function isNamed(name: string, names: readonly string[]): boolean {
  return names.includes(name) || names.includes(name.split('.')[0]!);
}
