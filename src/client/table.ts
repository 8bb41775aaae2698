import { rowsOf, type ColumnBatch, type FieldInfo, type Json } from '../protocol/messages.ts';

/** A creature or a thing as the HTTP API shows it. */
export type Row = { readonly id: number } & Json;

/** The creatures of a frame, or its things of one type, in id order. It never changes. */
export class Table {
  readonly count: number;
  readonly fields: readonly FieldInfo[];
  readonly ids: Float64Array;
  /** By dotted name. A flag is 0 or 1, a choice its place in the field's `labels`, and a reference an id or 0. */
  readonly columns: Readonly<Record<string, Float64Array>>;
  /** The type of its things, or undefined for creatures. */
  readonly type: string | undefined;
  /** Objects with more than the columns hold: JSON fields, and all that a player sees of its own creatures. @internal */
  readonly details: readonly Row[] | undefined;

  constructor({ fields, columns }: ColumnBatch, type?: string, details?: readonly Row[]) {
    this.fields = fields;
    this.ids = columns[0]!;
    this.count = this.ids.length;
    this.columns = Object.fromEntries(fields.map(({ name }, n) => [name, columns[n]!]));
    this.type = type;
    this.details = details;
  }

  /** The place of an id in the columns, or −1. */
  indexOf(id: number): number {
    let low = 0;
    for (let high = this.count; low < high;) {
      const middle = (low + high) >> 1;
      if (this.ids[middle]! < id) low = middle + 1;
      else high = middle;
    }
    return this.ids[low] === id ? low : -1;
  }

  /** One of them as an object. */
  get(id: number): Row | undefined {
    const index = this.indexOf(id);
    return index < 0 ? undefined : this.#rows(index, index + 1)[0];
  }

  /** All of them as objects. For thousands, `columns` is much cheaper. */
  rows(): Row[] {
    return this.#rows(0, this.count);
  }

  #rows(start: number, end: number): Row[] {
    const columns = this.fields.map(({ name }) => this.columns[name]!.subarray(start, end));
    const rows = rowsOf({ fields: this.fields, columns }, this.type) as Row[];
    // With one for each row, they are in the same places.
    for (const detail of (this.details?.length === this.count ? this.details.slice(start, end) : this.details) ?? []) {
      const row = rows[this.indexOf(detail.id) - start];
      if (row) addMissing(row, detail);
    }
    return rows;
  }
}

function addMissing(row: Json, detail: Json): void {
  for (const [key, value] of Object.entries(detail)) {
    if (!(key in row)) row[key] = value;
    else if (typeof row[key] === 'object' && row[key]) row[key] = { ...(value as Json), ...row[key] };
  }
}
