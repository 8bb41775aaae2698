// A small chart for each measure, on its own scale: plugins' reports, and in a comparison all else that is counted too.

import type { Frame, Schemas } from 'wildtick/client';
import { clearCanvas, strokeShape } from '../art/paint.ts';
import type { Comparison } from '../compare/comparison.ts';
import { byId, element, setText } from '../dom.ts';
import { shortNumber, spaced } from '../format.ts';
import type { Scene } from '../world/session.ts';

type Value = number | string | boolean;

interface Sample {
  readonly tick: number;
  readonly values: ReadonlyMap<string, Value>;
}

const KEPT_SAMPLES = 180;
const SAMPLE_MS = 500;
const MEANS = [
  ['hp', 'mean HP'],
  ['energy.level', 'mean energy'],
] as const;
/** CSS pixels. */
const [WIDTH, HEIGHT] = [104, 24];
/** Of the page's world, and of the original beside it. */
const COLORS = ['#2f7d4b', '#8b8a80'];
const COMPARED_COLORS = ['#e0218a', '#5b6470'];

function reported({ reports = {} }: Pick<Frame, 'reports'>): [string, Value][] {
  return Object.entries(reports).flatMap(([plugin, own]) =>
    Object.entries(own).map(([name, value]): [string, Value] => [`${plugin} ${spaced(name)}`, value as Value]),
  );
}

/** Without activities there is no other chart, so the population is shown here. */
function sampleOfStats(stats: Schemas['Stats'], hasActivities: boolean): Sample {
  const population: [string, Value][] = hasActivities ? [] : [['creatures', stats.creatureCount]];
  return { tick: stats.tick, values: new Map([...population, ...reported(stats)]) };
}

/** From a frame, since stats of two worlds would be of different ticks, and differ for that reason alone. */
function sampleOfScene({ frame, config }: Scene): Sample {
  const { count, columns } = frame.creatures;
  const values = new Map<string, Value>([['creatures', count], ...reported(frame)]);
  const sum = (column: Float64Array): number => column.reduce((total, value) => total + value, 0);
  for (const [name, label] of MEANS) if (columns[name] && count > 0) values.set(label, sum(columns[name]) / count);
  if (columns['movement.moving']) values.set('moving', sum(columns['movement.moving']));
  config.field('movement.activity')?.labels?.forEach((label, code) => {
    if (label !== 'none')
      values.set(spaced(label), columns['movement.activity']!.filter((value) => value === code).length);
  });
  return { tick: frame.tick, values };
}

function textOf(value: Value | undefined): string {
  if (typeof value === 'number') return shortNumber(value);
  return typeof value === 'boolean' ? (value ? 'yes' : 'no') : (value ?? '–');
}

function drawLines(canvas: HTMLCanvasElement, series: readonly (readonly Sample[])[], name: string): void {
  const ctx = clearCanvas(canvas, WIDTH, HEIGHT);
  const lines = series.map((samples) =>
    samples
      .map(({ tick, values }) => ({ tick, value: Number(values.get(name)) }))
      .filter(({ value }) => Number.isFinite(value)),
  );
  const scale = (key: 'tick' | 'value'): ((value: number) => number) => {
    const all = lines.flat().map((point) => point[key]);
    const [min, max] = [Math.min(...all), Math.max(...all)];
    return (value) => (max > min ? (value - min) / (max - min) : 0.5);
  };
  const [across, up] = [scale('tick'), scale('value')];
  const colors = series.length > 1 ? COMPARED_COLORS : COLORS;
  for (const [n, line] of [...lines.entries()].reverse()) {
    const path = new Path2D();
    for (const { tick, value } of line)
      path.lineTo(2 + (WIDTH - 4) * across(tick), HEIGHT - 3 - (HEIGHT - 6) * up(value));
    strokeShape(ctx, colors[n]!, 1.6, path);
  }
}

export function mountTrends(comparison: Comparison): void {
  const { copy, isOn } = comparison;
  /** For the page's world, and then for the original. */
  let series: Sample[][] = [];
  let rows = new Map<string, { node: HTMLElement; canvas: HTMLCanvasElement; cells: HTMLElement[] }>();

  const add = (samples: readonly Sample[]): void => {
    // After a rewind or a reset, what lay ahead has not happened.
    series = samples.map((sample, n) =>
      [...(series[n] ?? []).filter(({ tick }) => tick < sample.tick), sample].slice(-KEPT_SAMPLES),
    );
    // An activity that nobody has taken up is no news.
    const names = [...new Set(samples.flatMap(({ values }) => [...values.keys()]))].filter(
      (name) => !isOn.value || rows.has(name) || samples.some(({ values }) => values.get(name) !== 0),
    );
    byId('trends').hidden = names.length === 0;
    setText(byId('trends-title'), isOn.value ? 'Both worlds' : 'Reports');
    if (names.join() !== [...rows.keys()].join()) {
      rows = new Map(
        names.map((name) => {
          const [canvas, cells] = [
            element('canvas'),
            [element('b', { className: 'copy' }), element('b', { className: 'original' })],
          ];
          const node = element('li', {}, element('span', { title: name }, name), canvas, cells[1], cells[0]);
          return [name, { node, canvas, cells }];
        }),
      );
      byId('trend-rows').replaceChildren(...[...rows.values()].map(({ node }) => node));
    }
    for (const [name, { canvas, cells }] of rows) {
      drawLines(canvas, series, name);
      series.forEach((all, n) => setText(cells[n]!, textOf(all.at(-1)?.values.get(name))));
    }
  };

  copy.world.subscribe(() => add([]));
  copy.stats.subscribe(
    (stats) => stats && !isOn.value && add([sampleOfStats(stats, copy.config.value?.has('movement') ?? true)]),
  );
  let sampled: unknown;
  setInterval(() => {
    const pair = comparison.pair.value;
    if (pair && sampled !== (sampled = pair)) add([pair.copy, pair.original].map(sampleOfScene));
  }, SAMPLE_MS);
}
