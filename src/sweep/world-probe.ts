// Reads quantities off a world, as it is at one tick. It never changes the world.
import type { Reader } from '../core/read/field-readers.ts';
import type { AnyEvent } from '../core/runtime/event-outbox.ts';
import type { Reports } from '../core/runtime/reports.ts';
import type { Simulation } from '../core/simulation.ts';
import { conditionOf, isAboutCreatures, stopConditionOf, type Condition, type Quantity } from './measures.ts';
import type { Grouping } from './spec.ts';

/** Instead of a group, for a creature that `where` leaves out. */
const LEFT_OUT = -1;

/** A quantity added up over some ticks: for each group, and in one more place for what belongs to no creature. */
export class Tally {
  readonly sums: Float64Array;
  /** How many values each sum holds. */
  readonly counts: Float64Array;
  ticks = 0;

  constructor(groups: number) {
    this.sums = new Float64Array(groups + 1);
    this.counts = new Float64Array(groups + 1);
  }

  clear(): this {
    this.sums.fill(0);
    this.counts.fill(0);
    this.ticks = 0;
    return this;
  }
}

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

/** The value of a quantity that is one number for the whole world. NaN for a report that has none. */
function worldValueOf(quantity: Quantity, world: Simulation, reports: () => Reports): number {
  let value = quantity.kind === 'ticks' ? world.tick : world.creatureCount;
  if (quantity.kind === 'thingCount') value = world.state.tables.get(quantity.type)!.count;
  if (quantity.kind === 'report') {
    const { name, labels } = quantity.report;
    const [plugin, key] = name.split('.') as [string, string];
    const given = reports()[plugin]?.[key] ?? undefined;
    if (given === undefined) return NaN;
    value = labels ? labels.indexOf(given as string) : Number(given);
  }
  return quantity.holds ? Number(quantity.holds(value)) : value;
}

function reportNamesOf(quantities: readonly Quantity[]): string[] {
  return quantities.flatMap((quantity) => (quantity.kind === 'report' ? quantity.report.name : []));
}

/** A function that gives the first of the conditions of `--until` that the world now meets. */
export function stopCheckOf(until: readonly string[], world: Simulation): () => string | undefined {
  const conditions = until.map((text, n) => stopConditionOf(text, world.schema, ['until', n]));
  const names = reportNamesOf(conditions);
  return () => until.find((_, n) => worldValueOf(conditions[n]!, world, () => world.report(names)) === 1);
}

export class WorldProbe {
  /** Empty without a grouping. */
  readonly groups: readonly string[];
  /** How many creatures each group has now. */
  readonly sizes: Float64Array;
  readonly #world: Simulation;
  readonly #where: readonly Condition[];
  readonly #grouping: Reader | undefined;
  readonly #needsGroups: boolean;
  readonly #reportNames: readonly string[];
  #reports: Reports | undefined;
  #heard: AnyEvent[] = [];
  #events: AnyEvent[] = [];
  #now = new GroupIndex();
  #before = new GroupIndex();
  #slots = new Int32Array(0);
  #values = new Float64Array(0);

  constructor(world: Simulation, quantities: readonly Quantity[], where: readonly string[], groupBy?: Grouping) {
    const { schema } = world;
    this.#world = world;
    this.#where = where.map((text) => conditionOf(text, schema, []));
    this.#grouping = schema.readers.find(({ info }) => info.name === groupBy);
    this.groups = this.#grouping?.info.labels ?? [];
    this.sizes = new Float64Array(this.groups.length || 1);
    this.#needsGroups = groupBy !== undefined || quantities.some(isAboutCreatures);
    this.#reportNames = reportNamesOf(quantities);
    const types = quantities.flatMap((quantity) => (quantity.kind === 'events' ? quantity.type : []));
    for (const type of new Set(types)) world.on(type, (event) => this.#heard.push(event));
    this.update();
  }

  /** Call it after each tick. The events since the last call are then those of this tick. */
  update(): void {
    [this.#events, this.#heard] = [this.#heard, []];
    this.#reports = undefined;
    if (this.#needsGroups) this.#assignGroups();
  }

  /** Adds this tick's part of a quantity to a tally. */
  add(quantity: Quantity, tally: Tally): Tally {
    const { sums, counts } = tally;
    const { sizes } = this;
    const nobody = sizes.length;
    tally.ticks++;
    if (quantity.kind === 'events') this.#countEvents(quantity.type, sums);
    else if (quantity.kind === 'field') {
      const { count, groups } = this.#now;
      const values = this.#read(quantity.reader, count, quantity.holds);
      for (let i = 0; i < count; i++) if (groups[i] !== LEFT_OUT) sums[groups[i]!]! += values[i]!;
      for (let group = 0; group < nobody; group++) counts[group]! += sizes[group]!;
    } else if (quantity.kind === 'thingField') {
      const { count } = this.#world.state.tables.get(quantity.type)!;
      const values = this.#read(quantity.reader, count, quantity.holds);
      for (let i = 0; i < count; i++) sums[nobody]! += values[i]!;
      counts[nobody]! += count;
    } else if (isAboutCreatures(quantity)) {
      for (let group = 0; group < nobody; group++) sums[group]! += sizes[group]!;
    } else {
      const value = worldValueOf(
        quantity,
        this.#world,
        () => (this.#reports ??= this.#world.report(this.#reportNames)),
      );
      if (Number.isNaN(value)) return tally;
      sums[nobody]! += value;
      counts[nobody]!++;
    }
    return tally;
  }

  /** A creature that went in this tick counts as what it last was. */
  #countEvents(wanted: string, sums: Float64Array): void {
    const nobody = this.#where.length === 0 ? this.sizes.length : LEFT_OUT;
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
    if (count > index.ids.length) {
      index.ids = new Int32Array(2 * count);
      index.groups = new Int32Array(2 * count);
    }
    const { ids, groups } = index;
    index.count = count;
    for (let i = 0; i < count; i++) ids[i] = id[i]!;
    if (this.#grouping) groups.set(this.#read(this.#grouping, count));
    else groups.fill(0, 0, count);
    for (const { reader, holds } of this.#where) {
      const values = this.#read(reader, count);
      for (let i = 0; i < count; i++) if (!holds(values[i]!)) groups[i] = LEFT_OUT;
    }
    const sizes = this.sizes.fill(0);
    for (let i = 0; i < count; i++) if (groups[i] !== LEFT_OUT) sizes[groups[i]!]!++;
  }

  /** Good until the next call. */
  #read({ read }: Reader, count: number, holds?: Quantity['holds']): Float64Array {
    if (count !== this.#slots.length) {
      this.#slots = new Int32Array(count).map((_, slot) => slot);
      this.#values = new Float64Array(count);
    }
    const values = this.#values;
    read(this.#slots, values);
    if (holds) for (let i = 0; i < count; i++) values[i] = Number(holds(values[i]!));
    return values;
  }
}
