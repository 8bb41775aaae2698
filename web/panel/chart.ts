// The share of each activity as stacked bands, under a line for mean energy.
import uPlot from 'uplot';
import { FONT } from '../art/paint.ts';
import { element, part, setText } from '../dom.ts';
import { clockTime, spaced } from '../wording.ts';
import type { Session } from '../world/session.ts';
import { countsOf } from './roster.ts';

interface Sample {
  /** Simulated seconds. */
  readonly time: number;
  /** Per cent of the creatures, by activity. */
  readonly shares: ReadonlyMap<string, number>;
  readonly energy: number | null;
}

const KEPT_SAMPLES = 180;
const HEIGHT = 104;
const ENERGY_COLOR = '#c98a0c';
/** Seconds between two labels of the time axis. */
const TIME_STEPS = [1, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 21_600, 86_400];
/** What the chart calls the activity `none`. */
const FREE = 'roaming';
const COLORS = new Map([
  [FREE, '#d3e8b8'],
  ['sleeping', '#8589d6'],
  ['fleeing', '#f29a55'],
  ['fighting', '#d9504c'],
  ['eating', '#e8759a'],
  ['seekingFood', '#f5bfd0'],
  ['gathering', '#b98d5a'],
  ['seekingResource', '#e0c9a0'],
  ['crafting', '#7793ad'],
  ['drinkingPotion', '#b56fd0'],
]);
const SPARE_COLORS = ['#58b9b0', '#d6c24f', '#6fb1e6', '#c9736b', '#8d9b5c'];

function sampleOf(session: Session): Sample | undefined {
  const [stats, setting] = [session.stats.value, session.setting.value];
  if (!stats || !setting) return undefined;
  const level = stats.fields['energy.level'];
  const shares = [...countsOf(stats, 'movement.activity')].map(
    ([label, count]) => [label === 'none' ? FREE : label, (100 * count) / stats.creatureCount] as const,
  );
  const energy = level && 'mean' in level ? level.mean : null;
  return { time: stats.tick / setting.tickRate, shares: new Map(shares.reverse()), energy };
}

function plotOf(box: HTMLElement, colors: readonly string[]): uPlot {
  const axis = { font: `10px ${FONT}`, stroke: '#6b6a62', ticks: { show: false }, grid: { show: false }, gap: 3 };
  const points = { show: false };
  const options: uPlot.Options = {
    width: box.clientWidth,
    height: HEIGHT,
    padding: [5, 2, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: { x: { time: false }, y: { range: [0, 100] } },
    axes: [
      { ...axis, size: 18, space: 60, incrs: TIME_STEPS, values: (_, times) => times.map(clockTime) },
      { ...axis, size: 24, splits: [0, 50, 100] },
    ],
    series: [{}, ...colors.map((fill) => ({ fill, width: 0, points })), { stroke: ENERGY_COLOR, width: 2, points }],
  };
  return new uPlot(options, [], box);
}

export function mountChart(session: Session): void {
  const box = part('chart');
  let samples: Sample[] = [];
  let plot: { chart: uPlot; key: string } | undefined;

  const show = (): void => {
    const labels = [...new Set(samples.flatMap(({ shares }) => [...shares.keys()]))];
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
    plot.chart.setData([samples.map(({ time }) => time), ...bands.reverse(), samples.map(({ energy }) => energy)]);

    const { shares, energy } = samples.at(-1) ?? {};
    setText(part('mean-energy'), typeof energy === 'number' ? `mean energy ${Math.round(energy)}` : '');
    part('legend').replaceChildren(
      ...labels.flatMap((label, n) => {
        if (!samples.some((sample) => sample.shares.get(label))) return [];
        const item = element('li', {}, `${spaced(label)} ${Math.round(shares?.get(label) ?? 0)}%`);
        item.style.setProperty('--color', colors[n]!);
        return item;
      }),
    );
  };

  session.stats.listen(() => {
    const sample = sampleOf(session);
    // After a rewind or a reset, what lay ahead has not happened.
    samples = sample ? [...samples.filter(({ time }) => time < sample.time), sample].slice(-KEPT_SAMPLES) : [];
    show();
  });
  new ResizeObserver(show).observe(box);
}
