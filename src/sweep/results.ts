// The outcomes of a sweep as tables.
import { own } from '../core/schema/json.ts';
import type { Cell } from '../text/csv.ts';
import type { Table, TableColumn } from '../text/table.ts';
import type { Finished, Outcome } from './job.ts';
import { columnOf } from './measures.ts';
import { labelOf } from './parameters.ts';
import { describeOverrides, type Combination, type Plan } from './plan.ts';
import { rowsOfSeries, type Series, type SeriesRow } from './series.ts';
import type { Parameter } from './spec.ts';
import { estimateOf, formatEstimate, type Estimate } from './statistics.ts';

/** What stands for all creatures next to the groups. No species or personality can be called so. */
export const EVERYONE = '(all)';

function typeOf({ values }: Parameter): TableColumn['type'] {
  if (values.every((value) => typeof value === 'boolean')) return 'flag';
  return values.every(Number.isSafeInteger) ? 'integer' : values.every(Number.isFinite) ? 'number' : 'text';
}

function cellsOf({ settings }: Combination): Cell[] {
  return settings.map(([, value]) =>
    typeof value === 'number' || typeof value === 'boolean' ? value : labelOf(value),
  );
}

const columnsNamed = (type: TableColumn['type'], ...names: string[]): TableColumn[] =>
  names.map((name) => ({ name, type }));

export class Results {
  readonly plan: Plan;
  /** By the key of the run. */
  readonly outcomes = new Map<string, Outcome>();
  readonly #seriesOf: (key: string) => Series | undefined;

  /** `seriesOf` fetches the series of a finished run, from wherever those are kept. */
  constructor(plan: Plan, seriesOf: (key: string) => Series | undefined) {
    this.plan = plan;
    this.#seriesOf = seriesOf;
  }

  /** Whether runs can end early, as far as is known. */
  get hasStops(): boolean {
    const { spec, measureInfos } = this.plan;
    if (spec.until !== undefined || [...measureInfos.values()].some(({ kind }) => kind === 'ticks')) return true;
    return [...this.outcomes.values()].some((outcome) => 'stopped' in outcome);
  }

  /** A row for each run that has ended, in the plan's order. */
  runTable(): Table {
    const names = this.#measureColumns();
    const { hasStops } = this;
    const rows = this.plan.combinations.flatMap((combination) =>
      combination.runs.flatMap(({ key, job: { seed } }): Cell[][] => {
        const outcome = this.outcomes.get(key);
        if (!outcome) return [];
        const { values = {}, stopped, hash, error } = outcome as Partial<Finished & { error: string }>;
        const ending = hasStops ? [stopped, hash, error] : [hash, error];
        return [[...cellsOf(combination), seed, ...names.map((name) => own(values, name)), ...ending]];
      }),
    );
    const ending = columnsNamed('text', ...(hasStops ? ['stopped'] : []), 'hash', 'error');
    return { columns: [...this.#runColumns(), ...columnsNamed('number', ...names), ...ending], rows };
  }

  /** A row for each sample of each run that has finished, in the plan's order. */
  seriesTable(): Table {
    const names = this.#measureColumns();
    const columns = [
      ...this.#runColumns(),
      ...columnsNamed('integer', 'tick'),
      ...columnsNamed('number', 'time', ...names),
    ];
    return { columns, rows: this.#seriesRows(names) };
  }

  /** The samples of one run, with these columns. None if it has not finished. */
  samples(key: string, columns: readonly string[]): Iterable<SeriesRow> {
    const series = this.#seriesOf(key);
    return series ? rowsOfSeries(series, columns) : [];
  }

  /** How many runs ended early for each reason, the most frequent first. */
  stops(combinations = this.plan.combinations): [reason: string, runs: number][] {
    const counts = new Map<string, number>();
    for (const { stopped } of combinations.flatMap((combination) => this.#finished(combination))) {
      if (stopped !== undefined) counts.set(stopped, (counts.get(stopped) ?? 0) + 1);
    }
    return [...counts].sort(([, a], [, b]) => b - a);
  }

  estimate(combination: Combination, measure: string, group?: string): Estimate | undefined {
    const column = columnOf(measure, group);
    return estimateOf(this.#finished(combination).flatMap(({ values }) => own(values, column) ?? []));
  }

  /** Undefined for everyone, then the groups in which some run had a creature. */
  shownGroups(): (string | undefined)[] {
    const finished = this.plan.combinations.flatMap((combination) => this.#finished(combination));
    const present = new Set(finished.flatMap(({ groups }) => groups));
    return [undefined, ...this.plan.groups.filter((group) => present.has(group))];
  }

  /** A header, and the means over the seeds for each combination and group. */
  summary(): string[][] {
    const { spec, measures, combinations } = this.plan;
    const groups = this.shownGroups();
    const grouped = (cell: string | undefined): string[] => (spec.groupBy ? [cell ?? EVERYONE] : []);
    const { hasStops } = this;
    const stopped = (combination: Combination): string =>
      `${this.stops([combination]).reduce((sum, [, runs]) => sum + runs, 0)}`;
    const rows = combinations.flatMap((combination) =>
      groups.map((group) => [
        ...combination.settings.map(([, value]) => labelOf(value)),
        ...grouped(group),
        `${this.#finished(combination).length}`,
        ...(hasStops ? [stopped(combination)] : []),
        ...measures.map((measure) => formatEstimate(this.estimate(combination, measure, group))),
      ]),
    );
    return [
      [
        ...spec.vary.map(({ name }) => name),
        ...grouped(spec.groupBy),
        'runs',
        ...(hasStops ? ['stopped'] : []),
        ...measures,
      ],
      ...rows,
    ];
  }

  /** Each run that failed, in words. */
  failures(): string[] {
    return this.plan.combinations.flatMap(({ settings, runs }) =>
      runs.flatMap(({ key, job: { seed } }) => {
        const outcome = this.outcomes.get(key);
        if (!outcome || !('error' in outcome)) return [];
        return `${describeOverrides([...settings, ['seed', seed]])}: ${outcome.error}`;
      }),
    );
  }

  #runColumns(): TableColumn[] {
    const parameters = this.plan.spec.vary.map((parameter) => ({ name: parameter.name, type: typeOf(parameter) }));
    return [...parameters, ...columnsNamed('integer', 'seed')];
  }

  #measureColumns(): string[] {
    const { measures, measureInfos, groups } = this.plan;
    return measures.flatMap((measure) =>
      [undefined, ...(measureInfos.get(measure)!.isGrouped ? groups : [])].map((group) => columnOf(measure, group)),
    );
  }

  *#seriesRows(names: readonly string[]): Generator<Cell[]> {
    for (const combination of this.plan.combinations) {
      const given = cellsOf(combination);
      for (const { key, job } of combination.runs) {
        for (const { tick, values } of this.samples(key, names))
          yield [...given, job.seed, tick, tick / combination.tickRate, ...values];
      }
    }
  }

  #finished({ runs }: Combination): Finished[] {
    return runs
      .map(({ key }) => this.outcomes.get(key))
      .filter((outcome) => outcome !== undefined && 'hash' in outcome);
  }
}
