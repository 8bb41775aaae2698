// What a world shows of itself, as columns of numbers and as JSON.
import { memoize } from '../memoize.ts';
import type { FieldType } from '../plugin/field.ts';
import type { Json } from '../schema/json.ts';

/** A field as it is seen from outside. */
export interface FieldInfo {
  /** `x`, or `energy.level`. */
  readonly name: string;
  readonly type: FieldType;
  readonly writable: boolean;
  readonly description?: string;
  readonly labels?: readonly string[];
  readonly min?: number;
  readonly max?: number;
  readonly precision?: number;
  readonly unit?: string;
  /** Its `min` and `max` are the same direction. */
  readonly wraps?: boolean;
}

/** A JSON field as it is seen from outside. */
export interface JsonFieldInfo {
  readonly name: string;
  readonly type: 'json';
  readonly writable: boolean;
  readonly description?: string;
  readonly schema: object;
}

/** A layer as it is seen from outside. */
export interface LayerInfo extends FieldInfo {
  /** The side of a cell. */
  readonly cell: number;
  /** How many cells a row has, and how many rows there are. */
  readonly columns: number;
}

/** A report as it is seen from outside. */
export interface ReportInfo {
  /** `eco.wolves` */
  readonly name: string;
  readonly schema: object;
}

/** A type of thing as it is seen from outside. */
export interface ThingInfo {
  readonly type: string;
  readonly description?: string;
  readonly color: string;
  readonly radius: number;
  readonly fields: readonly FieldInfo[];
  readonly jsonFields?: readonly JsonFieldInfo[];
}

/** Some fields of some rows, copied out of a world, `id` first. A choice is its code, and a reference an id or 0. */
export interface ColumnBatch {
  readonly fields: readonly FieldInfo[];
  readonly columns: readonly Float64Array[];
  /** The JSON fields, if there are any. They stand apart, because binary frames and figures leave them out. */
  readonly json?: readonly { readonly name: string; readonly values: unknown[] }[];
}

/** The JSON value that a number in a batch stands for. */
export function decoderOf({ type, labels }: FieldInfo): (value: number) => unknown {
  if (labels) return (code) => labels[code] ?? null;
  if (type === 'flag') return (value) => value !== 0;
  // Adding 0 turns −0 into 0, as JSON would.
  return type === 'creature' || type === 'thing' ? (id) => id || null : (value) => value + 0;
}

/** Several times as fast as `Array.from`, which goes through an iterator. */
export function listOf<T>(column: ArrayLike<number>, convert: (value: number) => T): T[] {
  const list: T[] = [];
  for (let row = 0; row < column.length; row++) list.push(convert(column[row]!));
  return list;
}

/** Where a field goes in a row, and as what. */
const entryOf = memoize((field: FieldInfo) => {
  const [first, key] = field.name.split('.') as [string, string?];
  return { first, key, decode: decoderOf(field) };
});

/** An object for each row, in which `energy.level` is `{ energy: { level } }`. Things get their `type` after the id. */
export function rowsOf({ fields, columns, json = [] }: ColumnBatch, type?: string): Json[] {
  const rows = listOf(columns[0]!, (id): Json => (type === undefined ? { id } : { id, type }));
  for (let n = 1; n < fields.length; n++) {
    const { first, key, decode } = entryOf(fields[n]!);
    const column = columns[n]!;
    for (let row = 0; row < rows.length; row++) {
      if (key === undefined) rows[row]![first] = decode(column[row]!);
      else ((rows[row]![first] ??= {}) as Json)[key] = decode(column[row]!);
    }
  }
  for (const { name, values } of json) {
    const [first, key] = name.split('.') as [string, string?];
    rows.forEach((row, n) => ((key === undefined ? row : ((row[first] ??= {}) as Json))[key ?? first] = values[n]));
  }
  return rows;
}

/** Things of all types as one list in id order. */
export function thingRowsOf(batches: readonly { readonly type: string; readonly batch: ColumnBatch }[]): Json[] {
  return batches.flatMap(({ type, batch }) => rowsOf(batch, type)).sort((a, b) => (a.id as number) - (b.id as number));
}

/** A list for each field, by its dotted name. */
export function columnsOf({ fields, columns, json = [] }: ColumnBatch): Record<string, unknown[]> {
  const lists: Record<string, unknown[]> = {};
  fields.forEach((field, n) => (lists[field.name] = listOf(columns[n]!, decoderOf(field))));
  for (const { name, values } of json) lists[name] = values;
  return lists;
}
