// The schemas of all that depends on the plugins: creatures, things, commands, events and scenarios.
import type { TProperties, TSchema } from 'typebox';
import type { FieldInfo, JsonFieldInfo } from '../../core/read/column-batch.ts';
import { infoOf, jsonInfoOf, thingInfoOf } from '../../core/read/field-readers.ts';
import { anyThingProperties } from '../../core/runtime/command-registry.ts';
import { scenarioProperties, spawnProperties, writableProperties } from '../../core/scenario/schema.ts';
import { CHANGE_KEYS, LIMITS } from '../../core/scenario/types.ts';
import { closed, oneOf, partial, type JsonSchema } from '../../core/schema/builders.ts';
import { mapValues } from '../../core/schema/json.ts';
import { Type } from '../../core/schema/typebox.ts';
import { isShown } from '../../core/storage/layout.ts';
import type { CatalogInfo } from '../catalog-info.ts';
import { answerSchema, commandsSchema, eventSchema, querySchema, reportsSchema, resultSchema } from './messages.ts';
import { mapOf, named, pascalCase } from './parts.ts';

/** A field as it is shown. Labels are examples, because scenarios and plugins add their own. */
function shownSchema(field: FieldInfo | JsonFieldInfo): TSchema {
  if (field.type === 'json') return { ...field.schema, ...(field.description && { description: field.description }) };
  const { type, labels, description, unit } = field;
  const text = [description, unit && `In ${unit}.`].filter(Boolean).join(' ');
  const options = text === '' ? {} : { description: text };
  if (labels) return Type.String({ ...options, examples: labels });
  if (type === 'flag') return Type.Boolean(options);
  if (type === 'creature' || type === 'thing') return { type: ['integer', 'null'], ...options };
  return type === 'integer' ? Type.Integer(options) : Type.Number(options);
}

/** The fields by their last name. Filters can leave out all but the id. */
function shownProperties(fields: readonly (FieldInfo | JsonFieldInfo)[]): TProperties {
  return Object.fromEntries(
    fields.map((field) => {
      const schema = shownSchema(field);
      return [field.name.split('.').at(-1)!, field.name === 'id' ? schema : Type.Optional(schema)];
    }),
  );
}

function creatureSchema({ coreFields, layout }: CatalogInfo): TSchema {
  const properties = shownProperties(coreFields);
  const shown = [...layout.fields.filter(isShown).map(infoOf), ...layout.jsonFields.filter(isShown).map(jsonInfoOf)];
  for (const plugin of new Set(shown.map(({ name }) => name.split('.')[0]!))) {
    const fields = shown.filter(({ name }) => name.startsWith(`${plugin}.`));
    const schemas = mapValues(shownProperties(fields), (schema) => Type.Optional(schema));
    properties[plugin] = Type.Optional(Type.Object(schemas));
  }
  return named('Creature', Type.Object(properties), "It has the fields of its world's plugins, or those asked for.");
}

function thingSchema({ layout }: CatalogInfo): TSchema {
  const place = { id: Type.Integer(), type: Type.String(), x: Type.Number(), z: Type.Number() };
  const types = layout.things.map(thingInfoOf).map(({ type, fields, jsonFields = [], description }) => {
    const properties = { ...shownProperties([...fields, ...jsonFields]), ...place, type: Type.Literal(type) };
    return named(`${pascalCase(type)}Thing`, Type.Object(properties), description);
  });
  return named('Thing', types.length > 0 ? { anyOf: types } : Type.Object(place), 'What a plugin puts on the map.');
}

/** Maps in a scenario merge with what is there, so any of their keys may be left out. */
function mergeable(schema: JsonSchema): TSchema {
  if (!schema.properties) return schema;
  return { ...schema, required: undefined, properties: mapValues(schema.properties, mergeable) };
}

function scenarioSchemas(
  { catalog, plugins, layout }: CatalogInfo,
  newCreature: TSchema,
): Pick<Contents, 'changes' | 'Scenario' | 'ScenarioChanges' | 'ResolvedScenario'> {
  const { terrain, settings, species, personalities, things, ...rest } = scenarioProperties(plugins, layout);
  const ids = (description: string): TSchema =>
    Type.Array(Type.String({ examples: [...catalog.plugins.keys()] }), { maxItems: LIMITS.plugins, description });
  const properties: TProperties = {
    extends: oneOf(Object.keys(catalog.scenarios), { description: 'A built-in scenario to start from.' }),
    ...rest,
    terrain: named('Terrain', terrain!),
    plugins: ids('The run order.'),
    addPlugins: ids('Appended to plugins.'),
    settings: named('Settings', mergeable(settings!), 'Settings, and traits for everyone, by plugin.'),
    species: named('SpeciesTable', species!, 'New or changed species, with traits by plugin.'),
    personalities: named('PersonalityTable', personalities!, 'New or changed personalities, with traits by plugin.'),
    creatures: Type.Array(newCreature, { maxItems: LIMITS.creatures }),
    things: layout.things.length > 0 ? things! : Type.Array(Type.Object({}), { maxItems: 0 }),
  };
  const changes = Object.fromEntries(CHANGE_KEYS.map((key) => [key, properties[key]!]));
  const resolved = Object.entries(properties).filter(([key]) => key !== 'extends' && key !== 'addPlugins');
  return {
    changes,
    Scenario: named('Scenario', partial(properties), 'How a world starts. `{}` is an empty plain.'),
    ScenarioChanges: named('ScenarioChanges', partial(changes), "Maps merge with the world's, and lists replace."),
    ResolvedScenario: named(
      'ResolvedScenario',
      Type.Object({
        ...Object.fromEntries(resolved),
        builtInSpecies: Type.Optional(rest.builtInSpecies!),
        commands: Type.Optional(rest.commands!),
      }),
      'A scenario with its scatter placed and its defaults written out.',
    ),
  };
}

type Name =
  | 'Creature'
  | 'Creatures'
  | 'NewCreature'
  | 'CreatureUpdate'
  | 'Thing'
  | 'Command'
  | 'CommandResult'
  | 'Query'
  | 'QueryResult'
  | 'Reports'
  | 'NewThings'
  | 'ThingUpdate'
  | 'Event'
  | 'Scenario'
  | 'ScenarioChanges'
  | 'ResolvedScenario';

/** The schemas of one server. `changes` are the properties of `ScenarioChanges`. */
export type Contents = Readonly<Record<Name, TSchema>> & { readonly changes: TProperties };

export function contentsOf(info: CatalogInfo): Contents {
  const Creature = creatureSchema(info);
  const NewCreature = named('NewCreature', closed(spawnProperties(info.layout)), 'The seed draws what is left out.');
  const columns = named('Columns', mapOf(Type.Array({})), 'With layout=columns: a list for each dotted name.');
  return {
    Creature,
    // Generators that know no unions take the first of a oneOf.
    Creatures: { oneOf: [Type.Array(Creature), columns] },
    NewCreature,
    CreatureUpdate: named('CreatureUpdate', partial(writableProperties(info.layout)), 'The writable fields.'),
    Thing: thingSchema(info),
    NewThings: info.commands.find(({ type }) => type === 'world.addThings')!.args.things!,
    ThingUpdate: named('ThingUpdate', partial(anyThingProperties(info.layout)), 'The writable fields of its type.'),
    Query: querySchema(info),
    QueryResult: answerSchema(info),
    Reports: reportsSchema(info),
    Command: commandsSchema(info),
    CommandResult: resultSchema(info),
    Event: eventSchema(info),
    ...scenarioSchemas(info, NewCreature),
  };
}
