// The schemas of scenarios, and of the parts that they share with the core's commands.
import type { TProperties, TSchema } from 'typebox';
import type { AnyPlugin, Trait } from '../plugin/declaration.ts';
import { closed, Coordinate, Creature, oneOf, partial } from '../schema/builders.ts';
import { mapValues } from '../schema/json.ts';
import { Type } from '../schema/typebox.ts';
import type { FieldSpec, JsonFieldSpec, Layout, ThingSpec } from '../storage/layout.ts';
import { TerrainSchema } from './terrain-schema.ts';
import { DEFAULTS, LIMITS } from './types.ts';

/** What one world calls things, and how large it is. Schemas for no world in particular go without. */
export interface Vocabulary {
  readonly species: readonly string[];
  readonly personalities: readonly string[];
  readonly halfSize: number;
}

/** The bound of a number whose declaration has none. Products of a few such values stay finite. */
const LARGEST = 1e15;
const LARGEST_INTEGER = 0x7fffffff;
const MAX_HP = 1e9;

export const Seed = Type.Integer({ minimum: 0, maximum: Number.MAX_SAFE_INTEGER, default: DEFAULTS.seed });

function described(description: string | undefined): { description?: string } {
  return description === undefined ? {} : { description };
}

/** The values that a field takes from outside. */
export function fieldSchema(spec: FieldSpec | JsonFieldSpec): TSchema {
  const options = described(spec.field.description);
  // A default would be filled in wherever the field is left out.
  if (!('storage' in spec)) return { ...withoutKey(spec.field.schema, 'default'), ...options };
  const { field, labels } = spec;
  if (field.type === 'creature') return Type.Union([Creature, Type.Null()], options);
  if (field.type === 'thing') return Type.Union([Type.Integer({ minimum: 0 }), Type.Null()], options);
  if (labels) return oneOf(labels, options);
  if (field.type === 'flag') return Type.Boolean(options);
  const bound = field.type === 'number' ? LARGEST : LARGEST_INTEGER;
  const range = { minimum: Math.max(field.min ?? -bound, -bound), maximum: Math.min(field.max ?? bound, bound) };
  return field.type === 'number' ? Type.Number({ ...range, ...options }) : Type.Integer({ ...range, ...options });
}

function withoutKey(schema: TSchema, key: string): TSchema {
  return Object.fromEntries(Object.entries(schema).filter(([other]) => other !== key));
}

function writableOf(fields: readonly (FieldSpec | JsonFieldSpec)[]): TProperties {
  const writable = fields.filter(({ field }) => field.writable && field.type !== 'thing');
  return Object.fromEntries(writable.map((spec) => [spec.key, Type.Optional(fieldSchema(spec))]));
}

function placeIn(vocabulary: Vocabulary | undefined): TSchema {
  return vocabulary ? Type.Number({ minimum: -vocabulary.halfSize, maximum: vocabulary.halfSize }) : Coordinate;
}

/** All that can be set on a creature from outside. */
export function writableProperties(layout: Layout, vocabulary?: Vocabulary): TProperties {
  const fields = [...layout.fields, ...layout.jsonFields];
  const properties: TProperties = {
    x: placeIn(vocabulary),
    z: placeIn(vocabulary),
    heading: Type.Number({ minimum: -Math.PI, maximum: Math.PI, description: 'Radians from +Z toward +X.' }),
    hp: Type.Number({ minimum: 0, maximum: MAX_HP, description: "At most the species' maxHp." }),
  };
  for (const plugin of new Set(fields.map((spec) => spec.plugin))) {
    const writable = writableOf(fields.filter((spec) => spec.plugin === plugin));
    if (Object.keys(writable).length > 0) properties[plugin] = partial(writable);
  }
  return mapValues(properties, (schema) => Type.Optional(schema));
}

/** The arguments of `world.spawn`, which are also an entry of a scenario's `creatures`. */
export function spawnProperties(layout: Layout, vocabulary?: Vocabulary): TProperties {
  const name = (names: readonly string[] | undefined): TSchema => (names ? oneOf(names) : Type.String());
  return {
    species: name(vocabulary?.species),
    count: Type.Optional(Type.Integer({ minimum: 1, maximum: LIMITS.creatures })),
    personality: Type.Optional(name(vocabulary?.personalities)),
    ...writableProperties(layout, vocabulary),
  };
}

/** The place of a thing, and its writable fields. */
export function thingProperties({ fields, jsonFields }: ThingSpec, vocabulary?: Vocabulary): TProperties {
  return { x: placeIn(vocabulary), z: placeIn(vocabulary), ...writableOf([...fields, ...jsonFields]) };
}

/** A scenario's `things`, and those of `world.addThings`. */
export function newThingsSchema({ things }: Layout, vocabulary?: Vocabulary): TSchema {
  const anyOf = things.map((spec) => closed({ type: Type.Literal(spec.type), ...thingProperties(spec, vocabulary) }));
  return Type.Array({ anyOf }, { maxItems: LIMITS.things });
}

/** A plugin's settings, without the keyword `since`, which JSON Schema does not have. */
export function settingSchemas({ declaration }: AnyPlugin): TProperties {
  return mapValues(declaration.settings, (schema) => ('since' in schema ? withoutKey(schema, 'since') : schema));
}

function traitSchema({ min = -LARGEST, max = LARGEST, description }: Trait): TSchema {
  return Type.Number({ minimum: min, maximum: max, ...described(description) });
}

/** For each plugin that has any: the values that `part` picks from it. */
function byPlugin(plugins: readonly AnyPlugin[], part: (plugin: AnyPlugin) => TProperties): TProperties {
  return Object.fromEntries(plugins.map((plugin) => [plugin.name, partial(part(plugin))]));
}

function byName(names: readonly string[] | undefined, schema: TSchema): TSchema {
  if (!names) return { type: 'object', additionalProperties: schema };
  return partial(Object.fromEntries(names.map((name) => [name, schema])));
}

/** Every key of a scenario but those that choose its base and its plugins. */
export function scenarioProperties(
  plugins: readonly AnyPlugin[],
  layout: Layout,
  vocabulary?: Vocabulary,
): TProperties {
  const traitSchemas = ({ declaration }: AnyPlugin): TProperties => mapValues(declaration.traits, traitSchema);
  const traits = byPlugin(plugins, traitSchemas);
  const color = Type.String({ pattern: '^#[0-9a-fA-F]{6}$', 'x-expected': 'a colour such as "#88aa44", in quotes' });
  return {
    seed: Seed,
    tickRate: Type.Integer({ minimum: 1, maximum: 240, default: DEFAULTS.tickRate }),
    maxCreatures: Type.Integer({ minimum: 0, maximum: LIMITS.creatures, default: DEFAULTS.maxCreatures }),
    terrain: TerrainSchema,
    settings: partial(byPlugin(plugins, (plugin) => ({ ...traitSchemas(plugin), ...settingSchemas(plugin) }))),
    species: byName(
      vocabulary?.species,
      partial({ color, maxHp: Type.Number({ exclusiveMinimum: 0, maximum: MAX_HP }), ...traits }),
    ),
    personalities: byName(vocabulary?.personalities, partial(traits)),
    creatures: Type.Array(closed(spawnProperties(layout, vocabulary)), { maxItems: LIMITS.creatures }),
    things: newThingsSchema(layout, vocabulary),
    builtInSpecies: Type.Boolean({
      description: "With false, the world has only the scenario's own species and personalities.",
    }),
    commands: Type.Array(Type.Object({ type: Type.String() }, { additionalProperties: true }), {
      maxItems: LIMITS.commands,
      description: 'Carried out at tick 0.',
    }),
  };
}
