// The figures of a report as HTML. Those with numbers along x are drawn by the page's script.
import { COLOURS } from './assets.ts';
import { element, escaped } from './html.ts';
import type { HeatMap, Plot } from './plots.ts';

/** In a wider map the cells have no room for their numbers. */
const MAX_NUMBERED_COLUMNS = 8;
const MAX_LABELS = 12;

function figureOf({ measure, unit, caption }: Plot | HeatMap, content: string): string {
  const about = [unit, caption].filter((text) => text && text !== measure).join(' · ');
  return `<figure><figcaption>${element('b', measure)} ${element('span', about)}</figcaption>${content}</figure>`;
}

/** Where a value lies between the least and the greatest of some, from 0 to 1. */
function scaleOf(values: readonly number[]): (value: number) => number {
  const [low, high] = [
    values.reduce((a, b) => Math.min(a, b), Infinity),
    values.reduce((a, b) => Math.max(a, b), -Infinity),
  ];
  return (value) => (high > low ? (value - low) / (high - low) : 0.5);
}

/** Names can be long, so they run down the page, each above its means and their intervals. */
function dotPlotOf({ xLabel, lines }: Plot, names: readonly string[]): string {
  const ends = lines.flatMap(({ points }) => points.flatMap((p) => (p ? [p.mean - p.margin, p.mean + p.margin] : [])));
  const scale = scaleOf(ends);
  const percent = (value: number): string => `${(100 * scale(value)).toFixed(2)}%`;
  const rows = names.map((name, place) => {
    const dots = lines.map(({ label, points }, n) => {
      const point = points[place];
      const marks = point
        ? `<i style="left:${percent(point.mean - point.margin)};right:calc(100% - ${percent(point.mean + point.margin)})"></i><u style="left:${percent(point.mean)}"></u>`
        : '';
      const title = lines.length > 1 ? element('small', label) : '';
      return `${title}<div class="track" style="color:${COLOURS[n]}">${marks}</div>${element('span', point?.text ?? 'not measured')}`;
    });
    return element('h3', xLabel ? `${xLabel}=${name}` : name) + dots.join('');
  });
  return `<div class="dots">${rows.join('\n')}</div>`;
}

export function plotFigureOf(plot: Plot): string {
  return figureOf(plot, plot.names ? dotPlotOf(plot, plot.names) : '<div class="plot"></div>');
}

const shade = (share: number): string => `hsl(205 75% ${(96 - 70 * share).toFixed(1)}%)`;

export function heatFigureOf(map: HeatMap): string {
  const { across, down, cells } = map;
  const means = cells.flat().flatMap((point) => point?.mean ?? []);
  const scale = scaleOf(means);
  const isNumbered = across.labels.length <= MAX_NUMBERED_COLUMNS;
  const labelAt = (labels: readonly string[], n: number): string =>
    n % Math.ceil(labels.length / MAX_LABELS) === 0 ? labels[n]! : '';
  const rows = cells.map((row, r) => {
    const boxes = row.map((point, c) => {
      if (!point) return '<td></td>';
      const title = escaped(`${across.labels[c]}, ${down.labels[r]}: ${point.text}`);
      const style = `background:${shade(scale(point.mean))}${scale(point.mean) > 0.6 ? ';color:#fff' : ''}`;
      return element(
        'td',
        isNumbered ? `${Number(point.mean.toPrecision(3))}` : '',
        `title="${title}" style="${style}"`,
      );
    });
    return `<tr>${element('th', labelAt(down.labels, r))}${boxes.join('')}</tr>`;
  });
  const foot = `<tr><td></td>${across.labels.map((_, c) => element('th', labelAt(across.labels, c))).join('')}</tr>`;
  const ends = means.toSorted((a, b) => a - b).map((mean) => Number(mean.toPrecision(3)));
  const key =
    means.length === 0
      ? ''
      : `<p class="key">${ends[0]}<i style="background:linear-gradient(90deg,${shade(0)},${shade(0.5)},${shade(1)})"></i>${ends.at(-1)}</p>`;
  const table = `<table class="heat${isNumbered ? '' : ' dense'}"><tbody>${rows.toReversed().join('\n')}</tbody><tfoot>${foot}</tfoot></table>`;
  return figureOf(
    map,
    `${element('p', `↑ ${down.name}`, 'class="axis"')}${table}${element('p', `${across.name} →`, 'class="axis across"')}${key}`,
  );
}
