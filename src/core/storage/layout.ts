// Which columns a list of plugins needs.
import { pluginError } from '../plugin/check-declaration.ts';
import type { Label } from '../plugin/context.ts';
import { isAddition, type AnyPlugin, type ThingDeclaration } from '../plugin/declaration.ts';
import { NONE, type Field, type Fields, type FieldType, type JsonField } from '../plugin/field.ts';
import type { Kind } from '../scenario/species.ts';
import { unknownName } from '../schema/messages.ts';
import { labelsOf } from './labels.ts';
import { initialJson } from '../plugin/check-fields.ts';
import type { ColumnSpec, JsonColumnSpec, Storage } from './table.ts';

/** The name of the creatures' table. A table of things is named by their type. */
export const CREATURES = 'creatures';

const MAX_LABELS = 256;
const STORAGE: Readonly<Record<FieldType, Storage>> = {
  number: 'f64',
  integer: 'i32',
  flag: 'u8',
  choice: 'u8',
  creature: 'i32',
  thing: 'i32',
};

/** The column of a declared field. */
export interface FieldSpec extends ColumnSpec {
  readonly plugin: string;
  readonly key: string;
  readonly field: Field;
  readonly choices: readonly Label[];
}

/** The column of a declared JSON field. */
export interface JsonFieldSpec extends JsonColumnSpec {
  readonly plugin: string;
  readonly key: string;
  readonly field: JsonField;
}

export interface LayerSpec extends FieldSpec {
  /** The side of a cell, or the name of the setting that has it. */
  readonly cell: number | string;
}

export interface ThingSpec {
  /** `hunger.berry` */
  readonly type: string;
  readonly plugin: string;
  readonly key: string;
  readonly declaration: ThingDeclaration;
  /** Named by their keys alone. */
  readonly fields: readonly FieldSpec[];
  readonly jsonFields: readonly JsonFieldSpec[];
}

/** The declared fields, things and layers of some plugins, in their order. */
export interface Layout {
  readonly fields: readonly FieldSpec[];
  readonly jsonFields: readonly JsonFieldSpec[];
  /** Both sorts of field again, for each plugin. */
  readonly byPlugin: readonly { readonly plugin: string; readonly specs: readonly (FieldSpec | JsonFieldSpec)[] }[];
  readonly things: readonly ThingSpec[];
  readonly layers: readonly LayerSpec[];
}

export const PLACE_COLUMNS: readonly ColumnSpec[] = [
  { name: 'id', storage: 'i32', initial: 0 },
  { name: 'x', storage: 'f64', initial: 0 },
  { name: 'z', storage: 'f64', initial: 0 },
];

/** The column that counts a plugin's random draws for each creature. No field can have such a name. */
export function drawsColumn(plugin: string): string {
  return `${plugin}#dice`;
}

export function creatureColumns(
  { fields }: Layout,
  plugins: readonly AnyPlugin[],
  kinds: readonly Kind[],
): ColumnSpec[] {
  return [
    ...PLACE_COLUMNS,
    { name: 'facingX', storage: 'f64', initial: 0 },
    { name: 'facingZ', storage: 'f64', initial: 1 },
    { name: 'hp', storage: 'f64', initial: 0 },
    { name: 'kind', storage: 'u16', initial: 0, labels: kinds.map((kind) => `${kind.species}/${kind.personality}`) },
    ...fields,
    ...plugins.map(({ name }) => ({ name: drawsColumn(name), storage: 'i32' as const, initial: 0 })),
  ];
}

export function layoutOf(plugins: readonly AnyPlugin[]): Layout {
  const specOf = (plugin: string, prefix: string, key: string, field: Field): FieldSpec => {
    const choices = field.type === 'choice' ? labelsOf(plugins, plugin, key, field) : [];
    const name = prefix + key;
    const encoding = encodingOf(plugin, name, field, choices);
    return {
      name,
      plugin,
      key,
      field,
      choices,
      storage: STORAGE[field.type],
      isAddition: isAddition(field),
      ...encoding,
    };
  };
  const specs = (plugin: string, prefix: string, fields: Fields = {}): FieldSpec[] =>
    Object.entries(fields).flatMap(([key, field]) => (field.type === 'json' ? [] : specOf(plugin, prefix, key, field)));
  const fields = plugins.flatMap(({ name, declaration }) => specs(name, `${name}.`, declaration.fields));
  const jsonFields = plugins.flatMap(({ name, declaration }) => jsonSpecs(name, `${name}.`, declaration.fields));
  return {
    fields,
    jsonFields,
    byPlugin: plugins.map(({ name }) => ({
      plugin: name,
      specs: [...fields, ...jsonFields].filter(({ plugin }) => plugin === name),
    })),
    things: plugins.flatMap(({ name: plugin, declaration: { things = {} } }) =>
      Object.entries(things).map(([key, declaration]) => ({
        type: `${plugin}.${key}`,
        plugin,
        key,
        declaration,
        fields: specs(plugin, '', declaration.fields),
        jsonFields: jsonSpecs(plugin, '', declaration.fields),
      })),
    ),
    layers: plugins.flatMap(({ name, declaration: { layers = {} } }) =>
      Object.entries(layers).map(([key, layer]) => ({
        ...specOf(name, `${name}.`, key, layer.field),
        cell: layer.cell,
        isAddition: isAddition(layer) || isAddition(layer.field),
      })),
    ),
  };
}

function jsonSpecs(plugin: string, prefix: string, fields: Fields = {}): JsonFieldSpec[] {
  return Object.entries(fields).flatMap(([key, field]) =>
    field.type === 'json'
      ? { name: prefix + key, plugin, key, field, initial: initialJson(field, key), isAddition: isAddition(field) }
      : [],
  );
}

type Encoding = Pick<ColumnSpec, 'initial' | 'labels' | 'refersTo'>;

function encodingOf(plugin: string, name: string, field: Field, choices: readonly Label[]): Encoding {
  if (field.type === 'creature') return { initial: NONE, refersTo: CREATURES };
  if (field.type === 'thing') return { initial: NONE, refersTo: `${plugin}.${field.of}` };
  if (field.type !== 'choice') return { initial: Number(field.initial ?? 0) };

  const labels = choices.map((label) => label.name);
  if (labels.length === 0 || labels.length > MAX_LABELS) {
    throw pluginError(plugin, `${name} has ${labels.length} labels. A choice takes 1 to ${MAX_LABELS}.`);
  }
  const twin = choices.find((label, code) => labels.indexOf(label.name) < code);
  if (twin) throw pluginError(twin.owner, `${name} already has the label "${twin.name}". Choose another.`);
  const initial = field.initial === undefined ? 0 : labels.indexOf(String(field.initial));
  if (initial < 0) throw pluginError(plugin, unknownName(`initial label of ${name}`, String(field.initial), labels));
  return { initial, labels };
}

/** Whether a field can be seen from outside the world. */
export function isShown({ field }: FieldSpec | JsonFieldSpec): boolean {
  return !field.hidden && !field.internal;
}

/** What a column holds for a value as it is written outside. */
export function encode({ labels }: ColumnSpec, value: unknown): number {
  if (value === null) return NONE;
  return labels ? labels.indexOf(value as string) : Number(value);
}
