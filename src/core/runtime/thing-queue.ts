import { LIMITS } from '../scenario/types.ts';
import { copyOf, type Json } from '../schema/json.ts';
import { unknownName } from '../schema/messages.ts';
import { LAST_ID, type Table } from '../storage/table.ts';
import type { WorldState } from '../storage/world-state.ts';
import { applyWrites, type Write } from './writes.ts';

/** The things that come and go at the end of this tick or command. */
export class ThingQueue {
  /** The slots that go, by table. */
  readonly leaving = new Map<Table, Set<number>>();
  readonly #coming = new Map<Table, (readonly Write[])[]>();
  readonly #state: WorldState;

  constructor(state: WorldState) {
    this.#state = state;
  }

  get isEmpty(): boolean {
    return this.#coming.size + this.leaving.size === 0;
  }

  /** How many things there will be, of all types, once these have come and gone. */
  get total(): number {
    const { tables, creatures } = this.#state;
    let total = -creatures.count;
    for (const table of tables.values()) {
      total += table.count + (this.#coming.get(table)?.length ?? 0) - (this.leaving.get(table)?.size ?? 0);
    }
    return total;
  }

  hasRoom(table: Table, count: number): boolean {
    const queued = this.#coming.get(table)?.length ?? 0;
    return table.count + queued + count <= LIMITS.things && this.#state.nextThingId + count <= LAST_ID;
  }

  /** Queues a thing with the values that a hook gave, and returns its id. */
  spawn(table: Table, values: Json): number {
    for (const key of ['x', 'z', ...Object.keys(values)]) {
      if (table.json.has(key)) continue;
      if (key === 'id' || !table.column(key)) {
        const names = [...table.specs.slice(1), ...table.jsonSpecs].map(({ name }) => name);
        throw new Error(unknownName(`field of ${table.name}`, key, names));
      }
      if (!Number.isFinite(values[key])) throw new Error(`A new ${table.name} needs a finite number for ${key}.`);
    }
    const given = Object.entries(values).filter(([, value]) => value !== undefined);
    return this.add(
      table,
      given.map(([name, value]) => ({ name, value: table.json.has(name) ? copyOf(value) : value })),
    );
  }

  /** Queues a thing whose values have been checked, and returns its id. */
  add(table: Table, writes: readonly Write[]): number {
    if (!this.hasRoom(table, 1)) throw new Error(`A world holds at most ${LIMITS.things} of ${table.name}.`);
    const id = this.#state.nextThingId++;
    const queue = this.#coming.get(table) ?? [];
    queue.push([...writes, { name: 'id', value: id }]);
    this.#coming.set(table, queue);
    return id;
  }

  remove(table: Table, slot: number): void {
    this.leaving.set(table, (this.leaving.get(table) ?? new Set<number>()).add(table.checked(slot)));
  }

  /** Appends the queued things to their tables. */
  addAll(): void {
    for (const [table, things] of this.#coming) {
      const first = table.append(things.length);
      things.forEach((writes, n) => applyWrites(table, writes, first + n));
    }
    this.#coming.clear();
  }
}
