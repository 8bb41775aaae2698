// How each shown field is copied out of the columns.
import { headingOf } from '../math/math.ts';
import { memoize } from '../memoize.ts';
import type { WorldConfig } from '../scenario/world-config.ts';
import { copyOf } from '../schema/json.ts';
import { isShown, type FieldSpec, type JsonFieldSpec, type ThingSpec } from '../storage/layout.ts';
import type { Column, Table } from '../storage/table.ts';
import type { WorldState } from '../storage/world-state.ts';
import type { ColumnBatch, FieldInfo, JsonFieldInfo, ThingInfo } from './column-batch.ts';
import type { Workspace } from './workspace.ts';

export type AnyReader = Reader | JsonReader;

interface JsonReader {
  readonly info: JsonFieldInfo;
  /** A copy of the value at each of `slots`. */
  readonly copy: (slots: Int32Array) => unknown[];
}

export interface Reader {
  readonly info: FieldInfo;
  /** Writes the value at each of `slots` to `values`. */
  readonly read: (slots: Int32Array, values: Float64Array) => void;
}

/** Up to this many values, a loop is faster than making a view to copy from. */
const SHORT = 64;

/** So many slots remember their heading. */
const KNOWN_HEADINGS = 1 << 14;

const ID: FieldInfo = { name: 'id', type: 'integer', writable: false };
const X: FieldInfo = { name: 'x', type: 'number', writable: true, precision: 0.01 };
const Z: FieldInfo = { ...X, name: 'z' };
const HP: FieldInfo = { name: 'hp', type: 'number', writable: true, min: 0, precision: 0.5 };
const HEADING: FieldInfo = {
  name: 'heading',
  type: 'number',
  writable: true,
  description: '0 points along +Z, and it grows toward +X.',
  min: -Math.PI,
  max: Math.PI,
  precision: (2 * Math.PI) / 256,
  unit: 'rad',
  wraps: true,
};

export const infoOf = memoize(({ name, labels, field }: FieldSpec): FieldInfo => {
  const { type, writable = false, description, min, max, precision, unit } = field;
  const details = Object.entries({ description, labels, min, max, precision, unit }).filter(
    ([, value]) => value !== undefined,
  );
  return { name, type, writable, ...Object.fromEntries(details) };
});

export function jsonInfoOf({
  name,
  field: { type, writable = false, description, schema },
}: JsonFieldSpec): JsonFieldInfo {
  return { name, type, writable, ...(description !== undefined && { description }), schema };
}

export function thingInfoOf({
  type,
  fields,
  jsonFields,
  declaration: { description, color = '#cccccc', radius = 0.5 },
}: ThingSpec): ThingInfo {
  const json = jsonFields.filter(isShown).map(jsonInfoOf);
  return {
    type,
    ...(description && { description }),
    color,
    radius,
    fields: [ID, X, Z, ...fields.filter(isShown).map(infoOf)],
    ...(json.length > 0 && { jsonFields: json }),
  };
}

/** Four rows a round, as V8 checks each array in each round. */
function gather(column: Column, slots: Int32Array, values: Float64Array): void {
  let n = 0;
  for (; n < slots.length % 4; n++) values[n] = column[slots[n]!]!;
  for (; n < slots.length; n += 4) {
    values[n] = column[slots[n]!]!;
    values[n + 1] = column[slots[n + 1]!]!;
    values[n + 2] = column[slots[n + 2]!]!;
    values[n + 3] = column[slots[n + 3]!]!;
  }
}

function plainReader(state: WorldState, table: Table, info: FieldInfo): Reader {
  const { refersTo } = table.specs.find(({ name }) => name === info.name)!;
  const read: Reader['read'] = (slots, values) => {
    const column = table.column(info.name);
    // Rising slots that end at their own number are all of them from the start.
    if (slots.length > SHORT && slots[slots.length - 1] === slots.length - 1)
      values.set(column.subarray(0, slots.length));
    else gather(column, slots, values);
    if (refersTo === undefined) return;
    const { id } = state.tables.get(refersTo)!;
    for (let n = 0; n < slots.length; n++) values[n] = id[values[n]!] ?? 0;
  };
  return { info, read };
}

function jsonReader(table: Table, info: JsonFieldInfo): JsonReader {
  const column = table.json.get(info.name)!;
  return { info, copy: (slots) => copyOf(Array.from(slots, (slot) => column[slot])) };
}

function kindReader(creatures: Table, name: string, labels: readonly string[], codes: readonly number[]): Reader {
  const read: Reader['read'] = (slots, values) => {
    const kind = creatures.column<Uint16Array>('kind');
    for (let n = 0; n < slots.length; n++) values[n] = codes[kind[slots[n]!]!]!;
  };
  return { info: { name, type: 'choice', writable: false, labels }, read };
}

/** An arc tangent costs more than all else in a row, and most creatures face as they did when they were last read. */
function headingReader(creatures: Table): Reader {
  /** For each slot: facingX, facingZ, and the heading of those. */
  let known = new Float64Array(0);
  const read: Reader['read'] = (slots, values) => {
    const facingX = creatures.column<Float64Array>('facingX');
    const facingZ = creatures.column<Float64Array>('facingZ');
    const size = 3 * Math.min(creatures.capacity, KNOWN_HEADINGS);
    const memo = known.length === size ? known : (known = new Float64Array(size));
    for (let n = 0; n < slots.length; n++) {
      const slot = slots[n]!;
      const at = 3 * (slot & (KNOWN_HEADINGS - 1));
      if (memo[at] !== facingX[slot] || memo[at + 1] !== facingZ[slot]) {
        memo[at + 2] = headingOf((memo[at] = facingX[slot]!), (memo[at + 1] = facingZ[slot]!));
      }
      values[n] = memo[at + 2]!;
    }
  };
  return { info: HEADING, read };
}

export function creatureReaders(
  { layout, kinds, vocabulary: { species, personalities } }: WorldConfig,
  state: WorldState,
): AnyReader[] {
  const { creatures } = state;
  const plain = (info: FieldInfo): Reader => plainReader(state, creatures, info);
  return [
    plain(ID),
    kindReader(
      creatures,
      'species',
      species,
      kinds.map((kind) => species.indexOf(kind.species)),
    ),
    kindReader(
      creatures,
      'personality',
      personalities,
      kinds.map((kind) => personalities.indexOf(kind.personality)),
    ),
    plain(X),
    plain(Z),
    headingReader(creatures),
    plain(HP),
    ...layout.fields.filter(isShown).map(infoOf).map(plain),
    ...layout.jsonFields.filter(isShown).map((spec) => jsonReader(creatures, jsonInfoOf(spec))),
  ];
}

export function thingReaders({ type, fields, jsonFields = [] }: ThingInfo, state: WorldState): AnyReader[] {
  const table = state.tables.get(type)!;
  return [
    ...fields.map((info) => plainReader(state, table, info)),
    ...jsonFields.map((info) => jsonReader(table, info)),
  ];
}

/** The fields of some readers, apart from the JSON fields. */
export function fieldsOf(readers: readonly AnyReader[]): FieldInfo[] {
  return readers.filter((reader) => 'read' in reader).map(({ info }) => info);
}

export function jsonFieldsOf(readers: readonly AnyReader[]): JsonFieldInfo[] {
  return readers.filter((reader) => 'copy' in reader).map(({ info }) => info);
}

export function batchOf(readers: readonly AnyReader[], slots: Int32Array, workspace?: Workspace): ColumnBatch {
  const batch = { fields: [] as FieldInfo[], columns: [] as Float64Array[] };
  const json = [];
  for (const reader of readers) {
    if ('copy' in reader) json.push({ name: reader.info.name, values: reader.copy(slots) });
    else {
      const values = workspace?.borrow(Float64Array, slots.length) ?? new Float64Array(slots.length);
      reader.read(slots, values);
      batch.fields.push(reader.info);
      batch.columns.push(values);
    }
  }
  return json.length > 0 ? { ...batch, json } : batch;
}
