// Mistakes in the fields and layers of a declaration.
import { refMapperOf } from '../runtime/creature-refs.ts';
import type { JsonSchema } from '../schema/builders.ts';
import { isObject, own } from '../schema/json.ts';
import { unknownName } from '../schema/messages.ts';
import { validator } from '../schema/validate.ts';
import { checkKeys, checkNames, ensure } from './check-names.ts';
import type { Declaration } from './declaration.ts';
import type { Field, Fields, JsonField } from './field.ts';

const COMMON = ['type', 'description', 'hidden', 'internal', 'since'];
const OF_NUMBERS = ['initial', 'writable', 'resets', 'min', 'max', 'precision', 'unit'];
/** The keys that have an effect in each type of field, besides the common ones. */
const OPTIONS: Readonly<Record<string, readonly string[]>> = {
  number: OF_NUMBERS,
  integer: OF_NUMBERS,
  flag: ['initial', 'writable', 'resets'],
  choice: ['initial', 'writable', 'resets', 'labels', 'open', 'namesPlugins'],
  creature: ['writable', 'resets'],
  thing: ['resets', 'of'],
  json: ['initial', 'writable', 'schema'],
};
const ALL_OPTIONS = [...new Set([...COMMON, ...Object.values(OPTIONS).flat()])];
const LAYER_TYPES = ['number', 'integer', 'flag', 'choice'];
const EMPTY: Readonly<Record<string, unknown>> = { array: [], object: {}, string: '' };

/** The value with which a JSON field starts. */
export function initialJson({ schema, initial }: JsonField, name: string): unknown {
  const { type = '', default: preset = own(EMPTY, type) ?? null } = schema as JsonSchema;
  return validator<unknown>(schema, { code: 'invalid_plugin' })(initial === undefined ? preset : initial, [
    name,
    'initial',
  ]);
}

function checkNumber(name: string, { type, min = -Infinity, max = Infinity, initial = 0 }: Field): void {
  const isNumber = type === 'number' ? Number.isFinite(initial) : initial === (Number(initial) | 0);
  ensure(isNumber && +initial >= min && +initial <= max, `Give "${name}" an initial ${type} from ${min} to ${max}.`);
}

function checkJson(name: string, field: JsonField): void {
  ensure(isObject(field.schema), `Give "${name}" a schema, as in field.json(Type.String()).`);
  ensure(!refMapperOf(field.schema), `"${name}" cannot hold a Creature. Use field.creature(), or keep its id.`);
  initialJson(field, name);
}

export function checkFields(fields: Fields = {}, things: readonly string[], reserved?: string): void {
  checkNames('field', Object.keys(fields), reserved);
  for (const [name, field] of Object.entries(fields)) {
    ensure(isObject(field) && !!own(OPTIONS, field.type), `Make the field "${name}" with field.number() or its kin.`);
    checkKeys('option of a field', field, ALL_OPTIONS);
    if (field.type === 'json') {
      checkJson(name, field);
      continue;
    }
    const { type, precision = 1, of } = field;
    ensure(precision > 0 && precision < Infinity, `The precision of "${name}" must be above 0.`);
    if (type === 'number' || type === 'integer') checkNumber(name, field);
    if (type === 'thing' && !things.includes(of!)) throw new Error(unknownName('thing', String(of), things));
  }
}

export function checkLayers({ layers = {}, settings = {} }: Declaration): void {
  for (const [name, layer] of Object.entries(layers)) {
    const isLayer = isObject(layer) && isObject(layer.field) && LAYER_TYPES.includes(layer.field.type);
    ensure(isLayer, `Make the layer "${name}" with layer(), from a number, an integer, a flag or a choice.`);
    checkKeys('option of a layer', layer, ['field', 'cell', 'since']);
    checkFields({ [name]: layer.field }, []);
    const { cell } = layer;
    if (typeof cell === 'string')
      checkKeys(`setting for the cell of "${name}",`, { [cell]: true }, Object.keys(settings));
    else
      ensure(cell > 0 && cell < Infinity, `The cell of "${name}" must be a number above 0, or the name of a setting.`);
  }
}

/** A sentence for each option that belongs to another type of field, and so does nothing where it stands. */
export function ignoredOptions({ fields = {}, things = {}, layers = {} }: Declaration): string[] {
  const ignoredIn = (name: string, field: Field | JsonField, unused: readonly string[] = []): string[] =>
    Object.entries(field)
      .filter(([key, value]) => value !== undefined && value !== false && !COMMON.includes(key))
      .filter(([key]) => !OPTIONS[field.type]!.includes(key) || unused.includes(key))
      .map(([key]) => `The option ${key} does nothing in the ${field.type} field "${name}". Remove it.`);
  const ignoredAmong = (among: Fields = {}, prefix = ''): string[] =>
    Object.entries(among).flatMap(([name, field]) => ignoredIn(prefix + name, field));
  return [
    ...ignoredAmong(fields),
    ...Object.entries(things).flatMap(([name, thing]) => ignoredAmong(thing.fields, `${name}.`)),
    ...Object.entries(layers).flatMap(([name, { field }]) => ignoredIn(name, field, ['writable', 'open'])),
  ];
}
