import type { WorldConfig } from '../scenario/world-config.ts';
import { CREATURES, type FieldSpec } from '../storage/layout.ts';
import type { Column, Table } from '../storage/table.ts';
import type { WorldState } from '../storage/world-state.ts';

interface Inputs {
  readonly table: Table;
  readonly specs: readonly FieldSpec[];
  columns: readonly Column[];
  /** The table's `id` column when `columns` were looked up. All columns move together. */
  seen: Int32Array | undefined;
}

/** Up to this many rows, a loop costs less than the call of `fill`. */
const FEW_ROWS = 128;

/** It may write three rows more, which a column always has. */
function fill(column: Column, value: number, count: number): void {
  // The loop stands twice, because one that meets two types of column is much slower.
  if (count <= FEW_ROWS && column instanceof Float64Array)
    for (let n = 0; n < count; n += 4) column[n] = column[n + 1] = column[n + 2] = column[n + 3] = value;
  else if (count <= FEW_ROWS && column instanceof Uint8Array)
    for (let n = 0; n < count; n += 4) column[n] = column[n + 1] = column[n + 2] = column[n + 3] = value;
  else column.fill(value, 0, count);
}

/** Puts each of a plugin's fields and layers that `resets` back to its initial value. */
export class Resets {
  readonly #tables: readonly Inputs[];
  readonly #layers: readonly { readonly values: Column; readonly initial: number }[];

  constructor({ layout, layers }: WorldConfig, state: WorldState, owner: string) {
    const isInput = ({ plugin, field }: FieldSpec): boolean => plugin === owner && Boolean(field.resets);
    this.#tables = [{ type: CREATURES, fields: layout.fields }, ...layout.things]
      .map(({ type, fields }) => ({
        table: state.tables.get(type)!,
        specs: fields.filter(isInput),
        columns: [],
        seen: undefined,
      }))
      .filter(({ specs }) => specs.length > 0);
    this.#layers = layers.filter(isInput).map(({ name, initial }) => ({ values: state.layers.get(name)!, initial }));
  }

  apply(): void {
    for (let n = 0; n < this.#tables.length; n++) {
      const inputs = this.#tables[n]!;
      const { table, specs } = inputs;
      if (inputs.seen !== table.id)
        [inputs.seen, inputs.columns] = [table.id, specs.map(({ name }) => table.column(name))];
      for (let k = 0; k < specs.length; k++) fill(inputs.columns[k]!, specs[k]!.initial, table.count);
    }
    for (let n = 0; n < this.#layers.length; n++) this.#layers[n]!.values.fill(this.#layers[n]!.initial);
  }
}
