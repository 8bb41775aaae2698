import type { Reader } from '../core/read/field-readers.ts';
import type { AnyEvent } from '../core/runtime/event-outbox.ts';
import type { Simulation } from '../core/simulation.ts';
import type { Finished, Job } from './job.ts';
import { columnOf, conditionOf, measureOf, type Condition, type Measure } from './measures.ts';

/** Instead of a group, for a creature that `where` leaves out. */
const LEFT_OUT = -1;

/** The creatures after one tick: their ids in rising order, and the group of each. */
class GroupIndex {
  count = 0;
  ids = new Int32Array(0);
  groups = new Int32Array(0);

  groupOf(id: unknown): number | undefined {
    if (typeof id !== 'number') return undefined;
    let low = 0;
    for (let high = this.count; low < high;) {
      const middle = (low + high) >>> 1;
      if (this.ids[middle]! < id) low = middle + 1;
      else high = middle;
    }
    return low < this.count && this.ids[low] === id ? this.groups[low] : undefined;
  }
}

/** A measure with its sum for each group, and in one more place the events that belong to no creature. */
interface Accumulator {
  readonly name: string;
  readonly measure: Measure;
  readonly sums: Float64Array;
}

/** Adds up a job's measures from the tick at which it is made. It only reads the world. */
export class MeasureCollector {
  readonly #world: Simulation;
  readonly #where: readonly Condition[];
  readonly #grouping: Reader | undefined;
  readonly #accumulators: readonly Accumulator[];
  /** Creature-ticks, by group. */
  readonly #seen: Float64Array;
  readonly #events: AnyEvent[] = [];
  #ticks = 0;
  #now = new GroupIndex();
  #before = new GroupIndex();
  #slots = new Int32Array(0);
  #values = new Float64Array(0);

  constructor(world: Simulation, { measure, where, groupBy }: Job) {
    const { schema } = world;
    this.#world = world;
    this.#where = where.map((text) => conditionOf(text, schema, []));
    this.#grouping = schema.readers.find(({ info }) => info.name === groupBy);
    const groups = this.#grouping?.info.labels!.length ?? 1;
    this.#seen = new Float64Array(groups);
    this.#accumulators = measure.map((name) => ({
      name,
      measure: measureOf(name, schema, []),
      sums: new Float64Array(groups + 1),
    }));
    const types = this.#accumulators.flatMap(({ measure }) => (measure.kind === 'events' ? measure.type : []));
    for (const type of new Set(types)) world.on(type, (event) => this.#events.push(event));
    this.#assignGroups();
  }

  /** Takes in the tick that has just ended. */
  sample(): void {
    this.#assignGroups();
    this.#ticks++;
    const { count, groups } = this.#now;
    const seen = this.#seen;
    for (let i = 0; i < count; i++) if (groups[i] !== LEFT_OUT) seen[groups[i]!]!++;
    for (const { measure, sums } of this.#accumulators) {
      if (measure.kind === 'events') this.#countEvents(measure.type, sums);
      if (!('reader' in measure)) continue;
      const values = this.#read(measure.reader);
      if (measure.kind === 'share') for (let i = 0; i < count; i++) values[i] = Number(measure.holds(values[i]!));
      for (let i = 0; i < count; i++) if (groups[i] !== LEFT_OUT) sums[groups[i]!]! += values[i]!;
    }
    this.#events.length = 0;
  }

  /** The value of each column. A mean over nobody has none. */
  results(): Omit<Finished, 'hash'> {
    const groups = this.#grouping?.info.labels ?? [];
    const total = (sums: Float64Array): number => sums.reduce((a, b) => a + b, 0);
    const columns = this.#accumulators.flatMap(({ name, measure, sums }) => {
      const entry = (sum: number, seen: number, group?: string): [string, number][] => {
        const column = columnOf(name, group);
        if (measure.kind === 'events') return [[column, sum]];
        if (measure.kind === 'population') return [[column, seen / this.#ticks]];
        if (!Number.isFinite(sum)) throw new Error(`The mean of ${column} is ${sum}.`);
        return seen === 0 ? [] : [[column, sum / seen]];
      };
      return [
        ...entry(total(sums), total(this.#seen)),
        ...groups.flatMap((group, n) => entry(sums[n]!, this.#seen[n]!, group)),
      ];
    });
    return { values: Object.fromEntries(columns), groups: groups.filter((_, n) => this.#seen[n]! > 0) };
  }

  /** A creature that went in this tick counts as what it last was. */
  #countEvents(wanted: string, sums: Float64Array): void {
    const nobody = this.#where.length === 0 ? this.#seen.length : LEFT_OUT;
    for (const { type, creature } of this.#events) {
      if (type !== wanted) continue;
      const group = this.#now.groupOf(creature) ?? this.#before.groupOf(creature) ?? nobody;
      if (group !== LEFT_OUT) sums[group]!++;
    }
  }

  #assignGroups(): void {
    const { count, id } = this.#world.state.creatures;
    const index = this.#before;
    this.#before = this.#now;
    this.#now = index;
    if (count !== this.#slots.length) {
      this.#slots = new Int32Array(count).map((_, slot) => slot);
      this.#values = new Float64Array(count);
    }
    if (count > index.ids.length) {
      index.ids = new Int32Array(2 * count);
      index.groups = new Int32Array(2 * count);
    }
    const { ids, groups } = index;
    index.count = count;
    for (let i = 0; i < count; i++) ids[i] = id[i]!;
    if (this.#grouping) groups.set(this.#read(this.#grouping));
    else groups.fill(0, 0, count);
    for (const { reader, holds } of this.#where) {
      const values = this.#read(reader);
      for (let i = 0; i < count; i++) if (!holds(values[i]!)) groups[i] = LEFT_OUT;
    }
  }

  /** Good until the next call. */
  #read({ read }: Reader): Float64Array {
    read(this.#slots, this.#values);
    return this.#values;
  }
}
