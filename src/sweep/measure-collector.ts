import type { Simulation } from '../core/simulation.ts';
import type { Finished, Job } from './job.ts';
import { columnOf, isAboutCreatures, measureOf, type Measure } from './measures.ts';
import { Tally, WorldProbe } from './world-probe.ts';

interface Accumulator extends Measure {
  readonly name: string;
  /** That of the whole, then one for each group. */
  readonly columns: readonly string[];
  readonly whole: Tally;
  readonly sinceSample: Tally;
  /** For `min:` and `max:`, by column. */
  extremes: number[];
}

const total = (numbers: Float64Array): number => numbers.reduce((a, b) => a + b, 0);

/** A tally's value for each column. A mean over nothing is NaN. */
function valuesOf({ quantity, columns }: Accumulator, { sums, counts, ticks }: Tally): number[] {
  return columns.map((column, n) => {
    const sum = n === 0 ? total(sums) : sums[n - 1]!;
    if (!Number.isFinite(sum)) throw new Error(`The mean of ${column} is ${sum}.`);
    if (quantity.kind === 'events') return sum;
    if (quantity.kind === 'creatureCount') return sum / ticks;
    return sum / (n === 0 ? total(counts) : counts[n - 1]!);
  });
}

/** Adds up some measures from the tick at which it is made. It only reads the world. */
export class MeasureCollector {
  /** The names of the values of a sample. */
  readonly columns: readonly string[];
  readonly #probe: WorldProbe;
  readonly #accumulators: readonly Accumulator[];
  readonly #scratch: Tally;
  readonly #seenGroups = new Set<number>();

  /** `earlier` is the collector of the world that this one goes on from. Its extremes and unsampled events carry over. */
  constructor(world: Simulation, job: Pick<Job, 'measure' | 'where' | 'groupBy'>, earlier?: MeasureCollector) {
    const measures = job.measure.map((name) => ({ name, ...measureOf(name, world.schema, []) }));
    const probe = new WorldProbe(
      world,
      measures.map(({ quantity }) => quantity),
      job.where,
      job.groupBy,
    );
    const tally = (): Tally => new Tally(probe.sizes.length);
    this.#probe = probe;
    this.#scratch = tally();
    this.#accumulators = measures.map(({ name, over, quantity }) => {
      const groups = isAboutCreatures(quantity) ? probe.groups : [];
      const columns = [undefined, ...groups].map((group) => columnOf(name, group));
      const { sinceSample = tally(), extremes = [] } =
        (earlier && earlier.#accumulators.find((old) => old.name === name)) ?? {};
      return {
        name,
        over: quantity.kind === 'ticks' ? 'final' : over,
        quantity,
        columns,
        whole: tally(),
        sinceSample,
        extremes,
      };
    });
    this.columns = this.#accumulators.flatMap(({ columns }) => columns);
    // No tick has had its events yet, so their least would always be 0.
    for (const each of this.#accumulators) if (each.quantity.kind !== 'events') this.#noteExtremes(each);
  }

  /** Takes in the tick that has just ended. */
  observe(): void {
    const probe = this.#probe;
    probe.update();
    for (let group = 0; group < probe.groups.length; group++) if (probe.sizes[group]! > 0) this.#seenGroups.add(group);
    for (const each of this.#accumulators) {
      if (each.over === 'all') probe.add(each.quantity, each.whole);
      if (each.over === 'all' && each.quantity.kind === 'events') probe.add(each.quantity, each.sinceSample);
      this.#noteExtremes(each);
    }
  }

  /** By column: the values of this tick, the events since the last sample, and the extremes so far. */
  sample(): number[] {
    return this.#accumulators.flatMap((each) => {
      if (each.over !== 'all') return this.#result(each);
      if (each.quantity.kind !== 'events') return this.#present(each);
      const events = valuesOf(each, each.sinceSample);
      each.sinceSample.clear();
      return events;
    });
  }

  /** The value of each column over the whole run. A mean over nobody has none. */
  results(): Pick<Finished, 'values' | 'groups'> {
    const values = this.#accumulators.flatMap((each) => this.#result(each));
    const entries = this.columns.map((column, n) => [column, values[n]!] as const);
    return {
      values: Object.fromEntries(entries.filter(([, value]) => !Number.isNaN(value))),
      groups: this.#probe.groups.filter((_, n) => this.#seenGroups.has(n)),
    };
  }

  #result(each: Accumulator): number[] {
    if (each.over === 'all') return valuesOf(each, each.whole);
    return each.over === 'final' ? this.#present(each) : each.columns.map((_, n) => each.extremes[n] ?? NaN);
  }

  #present(each: Accumulator): number[] {
    return valuesOf(each, this.#probe.add(each.quantity, this.#scratch.clear()));
  }

  #noteExtremes(each: Accumulator): void {
    if (each.over !== 'min' && each.over !== 'max') return;
    const choose = each.over === 'min' ? Math.min : Math.max;
    each.extremes = this.#present(each).map((value, n) => {
      const kept = each.extremes[n] ?? NaN;
      return Number.isNaN(kept) ? value : Number.isNaN(value) ? kept : choose(kept, value);
    });
  }
}
