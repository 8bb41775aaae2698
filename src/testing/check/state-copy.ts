// A check copies and compares worlds many thousands of times, and nearly always finds them alike.
import type { Json } from '../../core/schema/json.ts';
import type { Simulation } from '../../core/simulation.ts';
import { snapshotDataOf, type SnapshotData } from '../../core/snapshot/snapshot-data.ts';
import { ARRAYS, type Column, type Storage } from '../../core/storage/table.ts';
import { mismatchOf, type Mismatch } from '../compare-snapshots.ts';

/** All of a world that is not in a column of numbers. */
type Rest = [
  counters: [tick: number, nextId: number, nextThingId: number],
  plugins: { state: Json; draws: number }[],
  tables: [count: number, ...json: unknown[][]][],
];

const padded = (bytes: number): number => Math.ceil(bytes / 8) * 8;

/** A copy of a world's state in one buffer, which the next `take` reuses. */
export class StateCopy {
  readonly #simulation: Simulation;
  /** For each table, its `id` column and its count when the buffer was laid out. */
  #shape: [Int32Array, number][] = [];
  #sources: Column[] = [];
  #copies: Column[] = [];
  #words = new Int32Array(0);
  #rest = '';

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
  }

  take(): this {
    const { tick, nextId, nextThingId, pluginStates, tables } = this.#simulation.state;
    const all = [...tables.values()];
    if (all.some(({ id, count }, n) => this.#shape[n]?.[0] !== id || this.#shape[n][1] !== count)) this.#layOut();
    for (let n = 0; n < this.#copies.length; n++) this.#copies[n]!.set(this.#sources[n]!);
    const rest: Rest = [
      [tick, nextId, nextThingId],
      [...pluginStates.values()],
      all.map(({ count, json }) => [count, ...json.values()]),
    ];
    this.#rest = JSON.stringify(rest);
    return this;
  }

  /** Whether another copy has the very same bits. */
  equals(other: StateCopy): boolean {
    const ours = this.#words;
    const theirs = other.#words;
    if (this.#rest !== other.#rest || ours.length !== theirs.length) return false;
    for (let n = 0; n < ours.length; n += 2) if (ours[n] !== theirs[n] || ours[n + 1] !== theirs[n + 1]) return false;
    return true;
  }

  /** The first value in which another copy differs. */
  mismatch(other: StateCopy): Mismatch | undefined {
    return this.equals(other) ? undefined : mismatchOf(this.toData(), other.toData());
  }

  toData(): SnapshotData {
    const now = snapshotDataOf(this.#simulation.config, this.#simulation.state);
    const [[tick, nextId, nextThingId], plugins, tables] = JSON.parse(this.#rest) as Rest;
    let next = 0;
    const withValues = <C>(column: C): C => ({ ...column, values: this.#copies[next++] });
    return {
      ...now,
      tick,
      nextId,
      nextThingId,
      plugins: now.plugins.map((plugin, n) => ({ ...plugin, state: plugins[n]!.state, throws: plugins[n]!.draws })),
      tables: now.tables.map(({ name, columns, json = [] }, n) => {
        const [count, ...values] = tables[n]!;
        return {
          name,
          count,
          columns: columns.map(withValues),
          json: json.map(({ name }, k) => ({ name, values: values[k]! })),
        };
      }),
      layers: now.layers.map(withValues),
    };
  }

  #layOut(): void {
    const { config, state } = this.#simulation;
    const tables = [...state.tables.values()];
    const parts: [Storage, Column][] = [];
    for (const table of tables) {
      for (const { name, storage } of table.specs) parts.push([storage, table.column(name).subarray(0, table.count)]);
    }
    for (const { name, storage } of config.layers) parts.push([storage, state.layers.get(name)!]);
    const buffer = new ArrayBuffer(parts.reduce((sum, [, source]) => sum + padded(source.byteLength), 0));
    let at = 0;
    this.#shape = tables.map(({ id, count }) => [id, count]);
    this.#words = new Int32Array(buffer);
    this.#sources = parts.map(([, source]) => source);
    this.#copies = parts.map(([storage, source]) => {
      const copy = new ARRAYS[storage](buffer, at, source.length);
      at += padded(copy.byteLength);
      return copy;
    });
  }
}
