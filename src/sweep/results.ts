// The outcomes of a sweep as tables.
import { own } from '../core/schema/json.ts';
import { csvLine, type Cell } from '../text/csv.ts';
import type { Finished, Outcome } from './job.ts';
import { columnOf } from './measures.ts';
import { describeOverrides, type Combination, type Plan } from './plan.ts';
import { estimateOf, formatEstimate, type Estimate } from './statistics.ts';
import { labelOf } from './parameters.ts';

/** What stands for all creatures next to the groups. No species or personality can be called so. */
export const EVERYONE = '(all)';

export class Results {
  readonly plan: Plan;
  /** By the key of the run. */
  readonly outcomes = new Map<string, Outcome>();

  constructor(plan: Plan) {
    this.plan = plan;
  }

  /** A header, and a line for each run that has ended, in the plan's order. */
  csv(): string {
    const { spec, measures, groups, combinations } = this.plan;
    const columns = measures.flatMap((measure) => [undefined, ...groups].map((group) => columnOf(measure, group)));
    const rows = combinations.flatMap(({ settings, runs }) => {
      const given = settings.map(([, value]) => (typeof value === 'number' ? value : labelOf(value)));
      return runs.flatMap(({ key, job: { seed } }): Cell[][] => {
        const outcome = this.outcomes.get(key);
        if (!outcome) return [];
        if ('error' in outcome) return [[...given, seed, ...columns.map(() => null), null, outcome.error]];
        return [[...given, seed, ...columns.map((column) => own(outcome.values, column)), outcome.hash, null]];
      });
    });
    return [[...spec.vary.map(({ name }) => name), 'seed', ...columns, 'hash', 'error'], ...rows].map(csvLine).join('');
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
    const rows = combinations.flatMap((combination) =>
      groups.map((group) => [
        ...combination.settings.map(([, value]) => labelOf(value)),
        ...grouped(group),
        `${this.#finished(combination).length}`,
        ...measures.map((measure) => formatEstimate(this.estimate(combination, measure, group))),
      ]),
    );
    return [[...spec.vary.map(({ name }) => name), ...grouped(spec.groupBy), 'runs', ...measures], ...rows];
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

  #finished({ runs }: Combination): Finished[] {
    return runs
      .map(({ key }) => this.outcomes.get(key))
      .filter((outcome) => outcome !== undefined && 'hash' in outcome);
  }
}
