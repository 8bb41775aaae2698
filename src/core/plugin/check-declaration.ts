// Mistakes that can be seen in one plugin by itself.
import type { TProperties } from 'typebox';
import { messageOf, WildtickError } from '../errors.ts';
import { hidesCreature, refMapperOf } from '../runtime/creature-refs.ts';
import { closed, type JsonSchema } from '../schema/builders.ts';
import { isObject, type Json } from '../schema/json.ts';
import { quote } from '../schema/messages.ts';
import { validator } from '../schema/validate.ts';
import { CORE_EVENTS } from './core-events.ts';
import { dependenciesOf, optionsOf, type AnyPlugin, type Declaration, type Trait } from './declaration.ts';
import { HOOK_TABLES, isPlugin, SIMPLE_HOOKS } from './define-plugin.ts';
import { checkFields, checkLayers } from './check-fields.ts';
import { checkKeys, checkNames, ensure } from './check-names.ts';
import { versionedParts } from './additions.ts';

const KEYS = `name version oldestVersion description uses fields labels traits settings state things layers reports
  queries commands events`.split(/\s+/);
const TRAIT_OPTIONS = 'default min max unit species personalities description since'.split(' ');
const THING_OPTIONS = 'fields color radius description since'.split(' ');
const COMMAND_OPTIONS = 'description example returns controls onDisconnect since'.split(' ');
const EVENT_OPTIONS = [...COMMAND_OPTIONS, 'hidden'];
const QUERY_OPTIONS = 'args returns description example since'.split(' ');
const REPORT_TYPES = ['number', 'integer', 'boolean', 'string'];
/** The core's keys in creatures, species and commands, beside which plugins' names stand. */
const RESERVED_NAMES = 'world id species personality x z heading hp kind color maxHp count type creature none outside';
const RESERVED_IN_PAYLOADS = 'type tick seq';
const RESERVED_IN_RESULTS = 'ok type id';
const RESERVED_IN_THINGS = 'id type x z';

/** An `invalid_plugin` error about one plugin. */
export function pluginError(name: string, problem: string): WildtickError {
  return new WildtickError('invalid_plugin', `Plugin ${quote(name)}: ${problem}`, { plugin: name });
}

/** Throws `invalid_plugin` if a plugin's declaration or hooks are malformed. */
export function checkDeclaration({ id, name, declaration, hooks }: AnyPlugin): void {
  try {
    checkNames('name', [name], RESERVED_NAMES);
    checkNames('variant', id === name ? [] : [id.slice(name.length + 1)]);
    checkKeys('key', declaration, KEYS);
    checkParts(declaration);
    checkLayers(declaration);
    checkReads(declaration);
    checkVersions(declaration);
    checkHooks(declaration, hooks as Json);
  } catch (error) {
    throw pluginError(name, messageOf(error));
  }
}

function checkParts(declaration: Declaration): void {
  const { uses = {}, traits = {}, settings = {}, state = {}, things = {} } = declaration;
  ensure(
    !Array.isArray(uses) &&
      Object.values(uses).every(isObject) &&
      dependenciesOf(declaration).every((used) => isPlugin(used.plugin)),
    'Write uses as an object of plugins, such as { movement }.',
  );
  checkFields(declaration.fields, Object.keys(things));
  checkNames('thing', Object.keys(things));
  for (const thing of Object.values(things)) {
    checkKeys('option of a thing', thing, THING_OPTIONS);
    checkFields(thing.fields, Object.keys(things), RESERVED_IN_THINGS);
  }
  checkNames('trait or setting', [...Object.keys(traits), ...Object.keys(settings)]);
  Object.entries(traits).forEach(checkTrait);
  for (const [part, properties] of Object.entries({ settings, state })) {
    checkSchemas(part, properties);
    const bare = Object.keys(properties).find((key) => !('default' in properties[key]!));
    ensure(bare === undefined, `${part}.${bare} needs a default.`);
    ensure(!refMapperOf(closed(properties)), `${part} cannot hold a Creature. Use field.creature(), or keep its id.`);
    validator(closed(properties), { code: 'invalid_plugin' })({}, [part]);
  }
  for (const part of ['commands', 'events'] as const) {
    checkNames(`name in ${part}`, Object.keys(declaration[part] ?? {}));
    for (const [name, properties] of Object.entries(declaration[part] ?? {})) {
      checkSchemas(`${part}.${name}`, properties, RESERVED_IN_PAYLOADS);
      if (part === 'commands') checkKeys('option of a command', optionsOf(properties), COMMAND_OPTIONS);
      else checkKeys('option of an event', optionsOf(properties), EVENT_OPTIONS);
      checkSchemas(`the returns of ${name}`, optionsOf(properties).returns ?? {}, RESERVED_IN_RESULTS);
    }
  }
}

function checkReads({ fields = {}, events = {}, layers = {}, reports = {}, queries = {} }: Declaration): void {
  // Filters and measures name all of these alike.
  const taken = Object.keys({ ...fields, ...events }).join(' ');
  checkNames('report or layer', [...Object.keys(reports), ...Object.keys(layers)], taken);
  checkSchemas('reports', reports);
  const isSimple = ({ type = '', anyOf, enum: labels }: JsonSchema): boolean =>
    REPORT_TYPES.includes(type) || labels !== undefined || (anyOf?.every(isSimple) ?? false);
  for (const [name, schema] of Object.entries<JsonSchema>(reports)) {
    ensure(isSimple(schema) && !refMapperOf(schema), `The report "${name}" must be a number, a flag or a label.`);
  }
  checkNames('query', Object.keys(queries));
  for (const [name, query] of Object.entries(queries)) {
    ensure(isObject(query) && isObject(query.returns), `Make the query "${name}" with query(args, { returns }).`);
    checkKeys('option of a query', query, QUERY_OPTIONS);
    checkSchemas(`queries.${name}`, query.args, RESERVED_IN_PAYLOADS);
    checkSchemas(`the returns of ${name}`, query.returns, RESERVED_IN_RESULTS);
  }
}

function checkVersions(declaration: Declaration): void {
  const { version = 1, oldestVersion = version } = declaration;
  ensure(Number.isInteger(version) && version >= 1, 'Its version must be a whole number of at least 1.');
  const isVersion = (value: number): boolean => Number.isInteger(value) && value >= 1 && value <= version;
  ensure(isVersion(oldestVersion), `Its oldestVersion must be a whole number from 1 to its version, ${version}.`);
  for (const [name, since] of versionedParts(declaration)) {
    ensure(isVersion(since), `The since of ${name} must be a whole number from 1 to its version, ${version}.`);
  }
}

function checkSchemas(place: string, properties: unknown, reserved?: string): void {
  const isRecord = isObject(properties) && Object.values(properties).every(isObject);
  ensure(isRecord, `Write ${place} as an object of schemas, such as { amount: Type.Number() }.`);
  checkNames(`key in ${place}`, Object.keys(properties as Json), reserved);
  const isHidden = hidesCreature(closed(properties as TProperties));
  ensure(!isHidden, `In ${place}, a Creature may stand only in objects, records, arrays, tuples and unions.`);
}

function checkTrait([name, trait]: [string, Trait]): void {
  checkKeys('option of a trait', trait, TRAIT_OPTIONS);
  const { min = -Infinity, max = Infinity, species = {}, personalities = {} } = trait;
  const values = [trait.default, ...Object.values(species), ...Object.values(personalities)];
  const fits = values.every((value) => Number.isFinite(value) && value >= min && value <= max);
  ensure(fits, `The trait "${name}" needs a default, and each of its values must be a number from ${min} to ${max}.`);
}

function checkHooks(declaration: Declaration, hooks: Json): void {
  checkKeys('hook', hooks, [...SIMPLE_HOOKS, ...HOOK_TABLES]);
  const { commands = {}, queries = {}, on = {}, ...simple } = hooks as Partial<Record<string, Json>>;
  checkKeys('query', queries, Object.keys(declaration.queries ?? {}));
  checkKeys('command', commands, Object.keys(declaration.commands ?? {}));
  const heard = dependenciesOf(declaration).flatMap(({ plugin, isAnywhere }) =>
    Object.keys(isAnywhere ? {} : (plugin.declaration.events ?? {})).map((event) => `${plugin.name}.${event}`),
  );
  checkKeys('event of a used plugin', on, [...heard, ...CORE_EVENTS.map(([type]) => type)]);
  for (const [name, hook] of [simple, commands, queries, on].flatMap((part) => Object.entries(part))) {
    ensure(hook === undefined || typeof hook === 'function', `The hook "${name}" must be a function.`);
  }
}
