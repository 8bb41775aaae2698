import type { Json } from '../../schema/json.ts';
import type { Table } from '../../storage/table.ts';

interface Binding {
  readonly target: Json;
  readonly table: Table;
  readonly columns: readonly { readonly key: string; readonly name: string }[];
  readonly hasCount: boolean;
  /** The table's `id` column when the target was last brought up to date. All columns move together. */
  seen: Int32Array | undefined;
}

/** Objects that show a table's columns, and must be told when those move. */
export class Bindings {
  #all: Binding[] = [];

  /** Gives the target its columns, each under its key, and keeps them up to date. */
  add<T extends Json>(target: T, table: Table, columns: Binding['columns'], hasCount = false): T {
    const binding = { target, table, columns, hasCount, seen: undefined };
    this.#all.push(binding);
    refresh(binding);
    return target;
  }

  /** The same, for a target that already has the columns of a table without rows. */
  addFilled(target: Json, table: Table, columns: Binding['columns']): void {
    if (table.capacity > 0) this.add(target, table, columns);
    else this.#all.push({ target, table, columns, hasCount: false, seen: table.id });
  }

  clear(): void {
    this.#all = [];
  }

  refresh(): void {
    this.#all.forEach(refresh);
  }
}

function refresh(binding: Binding): void {
  const { target, table, columns } = binding;
  if (binding.hasCount) target.count = table.count;
  if (binding.seen === table.id) return;
  binding.seen = table.id;
  for (const { key, name } of columns) target[key] = table.column(name);
}
