// The share of each activity as stacked bands, under lines for mean energy and for the share that moves.
import uPlot from 'uplot';
import { effect } from '@preact/signals-core';
import type { Comparison } from '../compare/comparison.ts';
import { FONT } from '../art/paint.ts';
import { element, byId } from '../dom.ts';
import { clockTime, spaced } from '../format.ts';
import type { Session } from '../world/session.ts';
import { countsOf } from './species-list.ts';

/** All values are from 0 to 100. */
interface Sample {
  /** Simulated seconds. */
  readonly time: number;
  /** By activity, the lowest band first. */
  readonly shares: ReadonlyMap<string, number>;
  /** For each of `LINES`, or null while its plugin is off. */
  readonly means: readonly (number | null)[];
}

const KEPT_SAMPLES = 180;
const HEIGHT = 104;
/** Seconds: the least that the time axis spans, and the steps between its labels. */
const MIN_SPAN = 30;
const TIME_STEPS = [10, 30, 60, 120, 300, 600, 1800, 3600, 21_600, 86_400];

const LINES = [
  { field: 'energy.level', label: 'mean energy', factor: 1, unit: '', color: '#c98a0c' },
  { field: 'movement.moving', label: 'moving', factor: 100, unit: '%', color: '#3f8f5a' },
];

/** What the chart calls the activity `none`. */
const FREE = 'free';
const COLORS = new Map([
  [FREE, '#e2efcb'],
  ['sleeping', '#8589d6'],
  ['fleeing', '#f29a55'],
  ['fighting', '#d9504c'],
  ['chasing', '#eda39a'],
  ['eating', '#e8759a'],
  ['seekingFood', '#f5bfd0'],
  ['gathering', '#c9a172'],
  ['seekingResource', '#e6d3ae'],
  ['crafting', '#8fa9c0'],
  ['drinkingPotion', '#b56fd0'],
]);
const SPARE_COLORS = ['#58b9b0', '#d6c24f', '#6fb1e6', '#c9736b', '#8d9b5c'];

function sampleOf(session: Session): Sample | undefined {
  const [stats, config] = [session.stats.value, session.config.value];
  if (!stats || !config) return undefined;
  const shares = [...countsOf(stats, 'movement.activity')].map(
    ([label, count]) => [label === 'none' ? FREE : label, (100 * count) / stats.creatureCount] as const,
  );
  const means = LINES.map(({ field, factor }) => {
    const aggregate = stats.fields[field];
    return aggregate && 'mean' in aggregate ? factor * aggregate.mean : null;
  });
  return { time: stats.tick / config.tickRate, shares: new Map(shares.reverse()), means };
}

function plotOf(box: HTMLElement, fills: readonly string[]): uPlot {
  const axis = { font: `10px ${FONT}`, stroke: '#6b6a62', ticks: { show: false }, gap: 3 };
  const points = { show: false };
  const options: uPlot.Options = {
    width: box.clientWidth,
    height: HEIGHT,
    padding: [5, 12, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { time: false, range: ({ data: [times] }) => spanOf(times[0] ?? 0, times[times.length - 1] ?? 0) },
      y: { range: [0, 100] },
    },
    axes: [
      { ...axis, size: 18, grid: { show: false }, incrs: TIME_STEPS, values: (_, times) => times.map(clockTime) },
      { ...axis, size: 24, grid: { stroke: '#e4dfc9', width: 1 }, splits: [0, 50, 100] },
    ],
    series: [
      {},
      ...fills.map((fill) => ({ fill, width: 0, points })),
      ...LINES.map(({ color }) => ({ stroke: color, width: 1.5, points })),
    ],
  };
  return new uPlot(options, [[]], box);
}

function spanOf(first: number, last: number): [number, number] {
  return [first, Math.max(last, first + MIN_SPAN)];
}

function legendItem(text: string, color: string, className = ''): HTMLElement {
  const item = element('li', { className }, text);
  item.style.setProperty('--color', color);
  return item;
}

export function mountChart(session: Session, comparison: Comparison): void {
  const box = byId('chart');
  let samples: Sample[] = [];
  let plot: { chart: uPlot; key: string } | undefined;

  const show = (): void => {
    if (box.clientWidth === 0) return;
    const latest = samples.at(-1);
    const known = new Set(samples.flatMap(({ shares }) => [...shares.keys()]));
    const labels = [...known].sort((a, b) => Number(a === FREE) - Number(b === FREE));
    const colors = labels.map((label, n) => COLORS.get(label) ?? SPARE_COLORS[n % SPARE_COLORS.length]!);
    const key = [box.clientWidth, ...labels].join();
    if (plot?.key !== key) {
      plot?.chart.destroy();
      plot = { chart: plotOf(box, colors.toReversed()), key };
    }
    // Each band is drawn from the floor, the tallest first.
    const bands = labels.map((_, n) =>
      samples.map(({ shares }) => labels.slice(0, n + 1).reduce((sum, label) => sum + (shares.get(label) ?? 0), 0)),
    );
    const lines = LINES.map((_, n) => samples.map(({ means }) => means[n]));
    plot.chart.setData([samples.map(({ time }) => time), ...bands.reverse(), ...lines]);

    byId('legend').replaceChildren(
      ...LINES.flatMap(({ label, unit, color }, n) => {
        const mean = latest?.means[n];
        return typeof mean === 'number' ? legendItem(`${label} ${Math.round(mean)}${unit}`, color, 'line') : [];
      }),
      ...labels.flatMap((label, n) => {
        if (!samples.some(({ shares }) => shares.get(label))) return [];
        return legendItem(`${spaced(label)} ${Math.round(latest?.shares.get(label) ?? 0)}%`, colors[n]!);
      }),
    );
  };

  session.stats.subscribe(() => {
    const sample = sampleOf(session);
    // After a rewind or a reset, what lay ahead has not happened.
    samples = sample ? [...samples.filter(({ time }) => time < sample.time), sample].slice(-KEPT_SAMPLES) : [];
    show();
  });
  // Stacked bands have room for one world, and without movement there are no activities.
  effect(() => {
    byId('activities').hidden = comparison.isOn.value || session.config.value?.has('movement') === false;
  });
  new ResizeObserver(show).observe(box);
}
