// Which plots a report has, and their numbers.
import { describeOverrides, type Combination, type Plan } from '../plan.ts';
import { EVERYONE, type Results } from '../results.ts';
import { formatEstimate, type Estimate } from '../statistics.ts';
import { labelOf } from '../parameters.ts';
import { COLOURS } from './assets.ts';

/** Null where nothing was measured. */
export type Point = { readonly mean: number; readonly margin: number; readonly text: string } | null;

/** One line of a plot: a point for each place along x. */
interface Line {
  readonly label: string;
  readonly points: readonly Point[];
}

export interface Plot {
  readonly measure: string;
  readonly unit: string;
  /** The parameters that all of its lines share. */
  readonly caption: string;
  readonly xLabel: string;
  readonly xs: readonly number[];
  /** The names of the places, if they are not numbers. */
  readonly names: readonly string[] | null;
  /** Its intervals are drawn as bands, and not as bars. */
  readonly hasBands?: boolean;
  readonly lines: readonly Line[];
}

/** A measure over the first two parameters. */
export interface HeatMap extends Pick<Plot, 'measure' | 'unit' | 'caption'> {
  readonly across: Axis;
  readonly down: Axis;
  /** By row, then by column. */
  readonly cells: readonly (readonly Point[])[];
}

interface Axis {
  readonly name: string;
  readonly labels: readonly string[];
}

export const MAX_LINES = COLOURS.length;

export function pointOf(estimate: Estimate | undefined): Point {
  return estimate ? { mean: estimate.mean, margin: estimate.margin ?? 0, text: formatEstimate(estimate) } : null;
}

const areNumbers = (values: readonly unknown[]): values is readonly number[] =>
  values.every((value) => typeof value === 'number');

/** The places of a parameter's values: numbers in rising order, and others as they were given. */
function orderOf(values: readonly unknown[]): number[] {
  return areNumbers(values) ? [...values.keys()].sort((a, b) => values[a]! - values[b]!) : [...values.keys()];
}

function unitOf({ measureInfos }: Plan, measure: string): string {
  const { over, kind, unit } = measureInfos.get(measure)!;
  if (kind === 'events') return over === 'all' ? 'events in a run' : 'events in a tick';
  return unit.startsWith('share') ? `${unit}, 0 to 1` : unit;
}

/** One for each measure, and for each combination of the parameters after the second. */
export function heatMapsOf(results: Results): HeatMap[] {
  const { spec, measures, combinations } = results.plan;
  const [first, second] = spec.vary;
  if (!first || !second || first.values.length < 2 || second.values.length < 2) return [];
  const [columns, rows] = [orderOf(first.values), orderOf(second.values)];
  const across = { name: first.name, labels: columns.map((n) => labelOf(first.values[n])) };
  const down = { name: second.name, labels: rows.map((n) => labelOf(second.values[n])) };
  const rest = combinations.length / columns.length / rows.length;
  return measures.flatMap((measure) =>
    combinations.slice(0, rest).map(({ settings }, offset) => {
      const at = (column: number, row: number): Combination =>
        combinations[(column * rows.length + row) * rest + offset]!;
      const cells = rows.map((row) => columns.map((column) => pointOf(results.estimate(at(column, row), measure))));
      return {
        measure,
        unit: unitOf(results.plan, measure),
        caption: describeOverrides(settings.slice(2)),
        across,
        down,
        cells,
      };
    }),
  );
}

/** The first parameter runs along x. Each group is a line; without groups, each combination of the other parameters. */
export function plotsOf(results: Results): Plot[] {
  const { spec, measures, combinations } = results.plan;
  const { name: xLabel, values } = spec.vary[0] ?? { name: '', values: ['all runs'] };
  const isNumeric = values.length > 1 && areNumbers(values);
  const order = orderOf(values);
  const axis = {
    xLabel,
    xs: isNumeric ? order.map((n) => values[n]!) : order,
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
      points: along.map((combination) => pointOf(results.estimate(combination, measure, group))),
    });
    const plotsWith = (caption: string, lines: readonly Line[]): Plot[] =>
      Array.from({ length: Math.ceil(lines.length / MAX_LINES) }, (_, n) => {
        return {
          measure,
          unit: unitOf(results.plan, measure),
          caption,
          ...axis,
          lines: lines.slice(n * MAX_LINES, (n + 1) * MAX_LINES),
        };
      });
    if (!spec.groupBy || !results.plan.measureInfos.get(measure)!.isGrouped) {
      const lines = tracks.map(({ label, along }) => lineOf(label || measure, along));
      return plotsWith('', lines);
    }
    return tracks.flatMap(({ label, along }) => {
      const lines = groups.map((group) => lineOf(group ?? EVERYONE, along, group));
      return plotsWith(label, lines);
    });
  });
}
