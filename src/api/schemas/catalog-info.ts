// The schemas of what a server says about itself.
import type { TSchema } from 'typebox';
import { oneOf } from '../../core/schema/builders.ts';
import { mapValues } from '../../core/schema/json.ts';
import { Type } from '../../core/schema/typebox.ts';
import { SERVER_LIMITS } from '../limits.ts';
import { mapOf, named, Names } from './parts.ts';

const description = Type.Optional(Type.String());
const range = {
  min: Type.Optional(Type.Number()),
  max: Type.Optional(Type.Number()),
  unit: Type.Optional(Type.String()),
};
const JsonSchema = named('JsonSchema', mapOf({}), 'A JSON Schema.');

const fieldProperties = {
  name: Type.String({ examples: ['energy.level'] }),
  type: oneOf(['number', 'integer', 'flag', 'choice', 'creature', 'thing']),
  writable: Type.Boolean(),
  description,
  labels: Type.Optional(Names),
  ...range,
  precision: Type.Optional(Type.Number({ description: 'Binary streams round to multiples of this.' })),
  wraps: Type.Optional(Type.Boolean({ description: 'Its min and max are the same direction.' })),
};

const Field = named('Field', Type.Object(fieldProperties));
const JsonField = named(
  'JsonField',
  Type.Object({
    name: Type.String(),
    type: Type.Literal('json'),
    writable: Type.Boolean(),
    description,
    schema: JsonSchema,
  }),
);
const LayerType = named(
  'LayerType',
  Type.Object({
    ...fieldProperties,
    cell: Type.Number({
      description: 'The side of a cell. In the list of plugins it is the default of its cellSetting.',
    }),
    cellSetting: Type.Optional(
      Type.String({ description: 'In the list of plugins: the setting that gives the cell.' }),
    ),
    columns: Type.Optional(Type.Integer({ description: 'In a world: how many cells a row has.' })),
  }),
);
const QueryType = named(
  'QueryType',
  Type.Object({
    type: Type.String(),
    description,
    example: Type.Optional(mapOf({})),
    schema: JsonSchema,
    returns: JsonSchema,
  }),
);

const ThingType = named(
  'ThingType',
  Type.Object({
    type: Type.String(),
    description,
    color: Type.String(),
    radius: Type.Number(),
    fields: Type.Array(Field),
    jsonFields: Type.Optional(Type.Array(JsonField)),
  }),
);

const Trait = named(
  'Trait',
  Type.Object({
    default: Type.Number(),
    since: Type.Optional(Type.Integer({ description: 'The version of its plugin that added it.' })),
    description,
    ...range,
    species: Type.Optional(mapOf(Type.Number())),
    personalities: Type.Optional(mapOf(Type.Number())),
  }),
  'A number that may differ by species and by personality.',
);

const declared = {
  fields: Type.Array(Field),
  commands: Type.Array(
    named(
      'CommandType',
      Type.Object({ type: Type.String(), description, example: Type.Optional(mapOf({})), schema: JsonSchema }),
    ),
  ),
  events: Type.Array(named('EventType', Type.Object({ type: Type.String(), schema: JsonSchema }))),
};

const Plugin = named(
  'Plugin',
  Type.Object({
    id: Type.String({ description: 'What a scenario calls it: its name, and for an override `:variant`.' }),
    name: Type.String(),
    version: Type.Integer(),
    description,
    builtIn: Type.Boolean(),
    default: Type.Boolean({ description: 'It runs in a scenario that lists no plugins.' }),
    uses: Type.Array(Type.Object({ name: Type.String(), optional: Type.Boolean() }), {
      description: 'Plugins that must stand before it.',
    }),
    things: Type.Array(ThingType),
    jsonFields: Type.Array(JsonField),
    layers: Type.Array(LayerType),
    queries: Type.Array(QueryType),
    reports: mapOf(JsonSchema),
    traits: mapOf(Trait),
    settings: mapOf(JsonSchema, 'Each has a default.'),
    ...declared,
  }),
);

export const PluginList: TSchema = named(
  'PluginList',
  Type.Object({
    plugins: Type.Array(Plugin),
    core: Type.Object(declared, { description: 'What every world has.' }),
    species: mapOf(Type.Object({ color: Type.String(), maxHp: Type.Number() })),
    personalities: Names,
  }),
);

export const Server = named(
  'Server',
  Type.Object({
    version: Type.String(),
    access: oneOf(['full', 'view', 'player'], { description: 'What the token of this request may do.' }),
    player: Type.Optional(
      Type.Object(
        {
          id: Type.String(),
          world: Type.String(),
          creatures: Type.Array(Type.Integer()),
          commands: Names,
          queries: Names,
        },
        { description: "With a player's token." },
      ),
    ),
    durable: Type.Boolean({ description: 'Worlds are stored, and survive a restart.' }),
    limits: Type.Object(mapValues(SERVER_LIMITS, ({ description }) => Type.Integer({ description }))),
  }),
);
