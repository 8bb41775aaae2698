// Which plots a report has, and their numbers.
import { describeOverrides, type Combination } from '../plan.ts';
import { EVERYONE, type Results } from '../results.ts';
import { formatEstimate } from '../statistics.ts';
import { labelOf } from '../parameters.ts';
import { COLOURS } from './assets.ts';

/** One line of a plot: an entry for each place along x, or null where nothing was measured. */
interface Line {
  readonly label: string;
  readonly points: readonly ({ readonly mean: number; readonly margin: number; readonly text: string } | null)[];
}

export interface Plot {
  readonly measure: string;
  /** The parameters that all of its lines share. */
  readonly caption: string;
  readonly xLabel: string;
  readonly xs: readonly number[];
  /** The names of the places, if they are not numbers. */
  readonly names: readonly string[] | null;
  readonly lines: readonly Line[];
}

const MAX_LINES = COLOURS.length;

/** The first parameter runs along x. Each group is a line; without groups, each combination of the other parameters. */
export function plotsOf(results: Results): Plot[] {
  const { spec, measures, combinations } = results.plan;
  const { name: xLabel, values } = spec.vary[0] ?? { name: '', values: ['all runs'] };
  const isNumeric = values.length > 1 && values.every((value) => typeof value === 'number');
  const order = [...values.keys()];
  if (isNumeric) order.sort((a, b) => (values[a] as number) - (values[b] as number));
  const axis = {
    xLabel,
    xs: isNumeric ? order.map((n) => values[n] as number) : order,
    names: isNumeric ? null : values.map(labelOf),
  };
  const stride = combinations.length / values.length;
  const tracks = combinations.slice(0, stride).map(({ settings }, offset) => ({
    label: describeOverrides(settings.slice(1)),
    along: order.map((n) => combinations[n * stride + offset]!),
  }));
  const groups = results.shownGroups();

  return measures.flatMap((measure) => {
    const lineOf = (label: string, along: readonly Combination[], group?: string): Line => ({
      label,
      points: along.map((combination) => {
        const estimate = results.estimate(combination, measure, group);
        return estimate ? { mean: estimate.mean, margin: estimate.margin ?? 0, text: formatEstimate(estimate) } : null;
      }),
    });
    const plotsWith = (caption: string, lines: readonly Line[]): Plot[] =>
      Array.from({ length: Math.ceil(lines.length / MAX_LINES) }, (_, n) => {
        return { measure, caption, ...axis, lines: lines.slice(n * MAX_LINES, (n + 1) * MAX_LINES) };
      });
    if (!spec.groupBy) {
      const lines = tracks.map(({ label, along }) => lineOf(label || measure, along));
      return plotsWith('', lines);
    }
    return tracks.flatMap(({ label, along }) => {
      const lines = groups.map((group) => lineOf(group ?? EVERYONE, along, group));
      return plotsWith(label, lines);
    });
  });
}
