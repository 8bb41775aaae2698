// Measures over time: the mean of the seeds at each sample, with its confidence band.
import { columnOf, quantityNameOf } from '../measures.ts';
import { describeOverrides, type Combination, type Plan } from '../plan.ts';
import { EVERYONE, type Results } from '../results.ts';
import { sampleCount } from '../series.ts';
import { RunningEstimate } from '../statistics.ts';
import { MAX_LINES, pointOf, type Plot, type Point } from './plots.ts';

/** More would not show on a screen. A longer series is thinned. */
const MAX_POINTS = 300;
/** Of a larger sweep, the first are drawn. */
export const MAX_SERIES_COMBINATIONS = 3 * MAX_LINES;

/** The measures whose samples are a quantity's own values, one for each quantity. */
function plottedIn({ measures, measureInfos }: Plan): string[] {
  const fitting = measures.filter((measure) => {
    const { over, kind } = measureInfos.get(measure)!;
    return kind !== 'ticks' && (over === 'all' || (over === 'final' && kind !== 'events'));
  });
  return fitting.filter(
    (measure, n) => fitting.findIndex((other) => quantityNameOf(other) === quantityNameOf(measure)) === n,
  );
}

/** The ticks to draw: up to the sample at which the last run had ended. */
function ticksIn(results: Results, { runs }: Combination): number[] {
  const { ticks, warmupTicks, every = 1 } = runs[0]!.job;
  let end = warmupTicks;
  for (const { key } of runs) for (const { tick } of results.samples(key, [])) end = Math.max(end, tick);
  const step = every * Math.ceil(sampleCount(end - warmupTicks, every) / MAX_POINTS);
  return Array.from({ length: sampleCount(end - warmupTicks, step) }, (_, n) =>
    Math.min(warmupTicks + n * step, end, ticks),
  );
}

/**
 * For each column, its point at each of the ticks. A run that has stopped keeps its last value, since leaving it out
 * would show only the survivors; but it has no more events.
 */
function pointsIn(
  results: Results,
  { runs }: Combination,
  ticks: readonly number[],
  columns: readonly string[],
  isCount: readonly boolean[],
): Point[][] {
  const estimates = columns.map(() => ticks.map(() => new RunningEstimate()));
  for (const { key } of runs) {
    const rows = [...results.samples(key, columns)];
    let at = 0;
    for (const [place, tick] of rows.length > 0 ? ticks.entries() : []) {
      while (at + 1 < rows.length && rows[at + 1]!.tick <= tick) at++;
      const { tick: sampled, values } = rows[at]!;
      values.forEach(
        (value, n) => value === undefined || estimates[n]![place]!.add(isCount[n] && sampled < tick ? 0 : value),
      );
    }
  }
  return estimates.map((line) => line.map(({ estimate }) => pointOf(estimate)));
}

/** Each combination is a line; with groups, each has a plot of its own, with a line for each group. */
export function seriesPlotsOf(results: Results): Plot[] {
  const { plan } = results;
  const { spec, measureInfos } = plan;
  const combinations = plan.combinations.slice(0, MAX_SERIES_COMBINATIONS).filter(({ runs }) => runs[0]!.job.every);
  const groups = results.shownGroups();
  const wanted = plottedIn(plan).flatMap((measure) =>
    (measureInfos.get(measure)!.isGrouped ? groups : [undefined]).map((group) => ({ measure, group })),
  );
  const columns = wanted.map(({ measure, group }) => columnOf(measure, group));
  const isCount = wanted.map(({ measure }) => measureInfos.get(measure)!.kind === 'events');
  const lines = combinations.flatMap((combination) => {
    const ticks = ticksIn(results, combination);
    const xs = spec.ticks === undefined ? ticks.map((tick) => tick / combination.tickRate) : ticks;
    const name = describeOverrides(combination.settings);
    return pointsIn(results, combination, ticks, columns, isCount).map((points, n) => ({
      ...wanted[n]!,
      name,
      xs,
      points,
    }));
  });

  return plottedIn(plan).flatMap((measure) => {
    const { isGrouped, kind, unit } = measureInfos.get(measure)!;
    const own = lines.filter((line) => line.measure === measure);
    const isByGroup = isGrouped && spec.groupBy !== undefined;
    const captions = isByGroup ? [...new Set(own.map(({ name }) => name))] : [''];
    return captions.flatMap((caption) => {
      const chosen = own.filter(({ name }) => !isByGroup || name === caption);
      return Array.from({ length: Math.ceil(chosen.length / MAX_LINES) }, (_, n): Plot => {
        const part = chosen.slice(n * MAX_LINES, (n + 1) * MAX_LINES);
        // Lines end at different times, and have no entry at each other's last one.
        const xs = [...new Set(part.flatMap((line) => line.xs))].sort((a, b) => a - b);
        return {
          measure: quantityNameOf(measure),
          unit: kind === 'events' ? 'events between two samples' : unit.replace('of ticks', 'of runs'),
          caption,
          xLabel: spec.ticks === undefined ? 'time (s)' : 'tick',
          xs,
          names: null,
          hasBands: true,
          lines: part.map(({ name, group, xs: own, points }) => ({
            label: isByGroup ? (group ?? EVERYONE) : name || quantityNameOf(measure),
            points: xs.map((x) => points[own.indexOf(x)] ?? null),
          })),
        };
      });
    });
  });
}
