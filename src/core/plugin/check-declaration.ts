// Mistakes that can be seen in one plugin by itself.
import type { TProperties } from 'typebox';
import { messageOf, WildtickError } from '../errors.ts';
import { hidesCreature, refMapperOf } from '../runtime/creature-refs.ts';
import { closed } from '../schema/builders.ts';
import { isObject, type Json } from '../schema/json.ts';
import { quote, unknownName } from '../schema/messages.ts';
import { validator } from '../schema/validate.ts';
import { dependenciesOf, optionsOf, type AnyPlugin, type Declaration, type Trait } from './declaration.ts';
import { isPlugin, SIMPLE_HOOKS } from './define-plugin.ts';
import type { Field } from './field.ts';

const NAME = /^[A-Za-z][\w-]{0,63}$/;
const KEYS = 'name version description uses fields labels traits settings state things commands events'.split(' ');
const FIELD_OPTIONS = 'initial min max precision unit writable hidden internal resets open description'.split(' ');
const TRAIT_OPTIONS = 'default min max unit species personalities description'.split(' ');
const THING_OPTIONS = 'fields color radius description'.split(' ');
const COMMAND_OPTIONS = 'description example returns controls onDisconnect'.split(' ');
const FIELD_TYPES = ['number', 'integer', 'flag', 'choice', 'creature', 'thing'];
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
    checkHooks(declaration, hooks as Json);
  } catch (error) {
    throw pluginError(name, messageOf(error));
  }
}

function demand(holds: boolean, problem: string): void {
  if (!holds) throw new Error(problem);
}

function checkKeys(what: string, record: object | undefined, known: readonly string[]): void {
  const stray = Object.keys(record ?? {}).find((key) => !known.includes(key));
  if (stray !== undefined) throw new Error(unknownName(what, stray, known));
}

function checkNames(what: string, names: readonly string[], reserved = ''): void {
  const taken = new Set(reserved.toLowerCase().split(' '));
  for (const name of names) {
    const rule = 'must start with a letter, and have at most 64 letters, digits, _ and -';
    demand(typeof name === 'string' && NAME.test(name), `The ${what} ${quote(name)} ${rule}.`);
    const isFree = !taken.has(name.toLowerCase()) && !(name in Object.prototype);
    demand(isFree, `The ${what} "${name}" is reserved or already taken. Choose another.`);
    taken.add(name.toLowerCase());
  }
}

function checkParts(declaration: Declaration): void {
  const { version = 1, uses = {}, traits = {}, settings = {}, state = {}, things = {} } = declaration;
  demand(Number.isInteger(version) && version >= 1, 'Its version must be a whole number of at least 1.');
  demand(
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
    demand(bare === undefined, `${part}.${bare} needs a default.`);
    demand(!refMapperOf(closed(properties)), `${part} cannot hold a Creature. Use field.creature(), or keep its id.`);
    validator(closed(properties), { code: 'invalid_plugin' })({}, [part]);
  }
  for (const part of ['commands', 'events'] as const) {
    checkNames(`name in ${part}`, Object.keys(declaration[part] ?? {}));
    for (const [name, properties] of Object.entries(declaration[part] ?? {})) {
      checkSchemas(`${part}.${name}`, properties, RESERVED_IN_PAYLOADS);
      checkKeys('option of a command', optionsOf(properties), COMMAND_OPTIONS);
      checkSchemas(`the returns of ${name}`, optionsOf(properties).returns ?? {}, RESERVED_IN_RESULTS);
    }
  }
}

function checkSchemas(place: string, properties: unknown, reserved?: string): void {
  const isRecord = isObject(properties) && Object.values(properties).every(isObject);
  demand(isRecord, `Write ${place} as an object of schemas, such as { amount: Type.Number() }.`);
  checkNames(`key in ${place}`, Object.keys(properties as Json), reserved);
  const isHidden = hidesCreature(closed(properties as TProperties));
  demand(!isHidden, `In ${place}, a Creature may stand only in objects, records, arrays, tuples and unions.`);
}

function checkFields(fields: Readonly<Record<string, Field>> = {}, things: readonly string[], reserved?: string): void {
  checkNames('field', Object.keys(fields), reserved);
  for (const [name, field] of Object.entries(fields)) {
    demand(
      isObject(field) && FIELD_TYPES.includes(field.type),
      `Make the field "${name}" with field.number() or its kin.`,
    );
    checkKeys('option of a field', field, [...FIELD_OPTIONS, 'type', 'labels', 'namesPlugins', 'of']);
    const { type, min = -Infinity, max = Infinity, initial = 0, precision = 1 } = field;
    demand(precision > 0 && precision < Infinity, `The precision of "${name}" must be above 0.`);
    if (type === 'number' || type === 'integer') {
      const isNumber = type === 'number' ? Number.isFinite(initial) : initial === (Number(initial) | 0);
      demand(
        isNumber && +initial >= min && +initial <= max,
        `Give "${name}" an initial ${type} from ${min} to ${max}.`,
      );
    }
    if (type === 'thing' && !things.includes(field.of!))
      throw new Error(unknownName('thing', String(field.of), things));
  }
}

function checkTrait([name, trait]: [string, Trait]): void {
  checkKeys('option of a trait', trait, TRAIT_OPTIONS);
  const { min = -Infinity, max = Infinity, species = {}, personalities = {} } = trait;
  const values = [trait.default, ...Object.values(species), ...Object.values(personalities)];
  const fits = values.every((value) => Number.isFinite(value) && value >= min && value <= max);
  demand(fits, `The trait "${name}" needs a default, and each of its values must be a number from ${min} to ${max}.`);
}

function checkHooks(declaration: Declaration, hooks: Json): void {
  checkKeys('hook', hooks, [...SIMPLE_HOOKS, 'commands', 'on']);
  const { commands = {}, on = {}, ...simple } = hooks as { commands?: Json; on?: Json };
  checkKeys('command', commands, Object.keys(declaration.commands ?? {}));
  const heard = dependenciesOf(declaration).flatMap(({ plugin }) =>
    Object.keys(plugin.declaration.events ?? {}).map((event) => `${plugin.name}.${event}`),
  );
  checkKeys('event of a used plugin', on, [...heard, 'world.spawned', 'world.removed', 'world.pluginsChanged']);
  for (const [name, hook] of [simple, commands, on].flatMap((part) => Object.entries(part))) {
    demand(hook === undefined || typeof hook === 'function', `The hook "${name}" must be a function.`);
  }
}
