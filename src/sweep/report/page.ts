import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Plan } from '../plan.ts';
import type { Results } from '../results.ts';
import { DEFAULTS } from '../spec.ts';
import { NARROW, SCRIPT, STYLE } from './assets.ts';
import { heatFigureOf, plotFigureOf } from './figures.ts';
import { element, escaped } from './html.ts';
import { heatMapsOf, plotsOf } from './plots.ts';
import { MAX_SERIES_COMBINATIONS, seriesPlotsOf } from './series-plots.ts';

/** More canvases than this bring a browser to its knees. The table still has every mean. */
const MAX_PLOTS = 100;
const MAX_REASONS = 10;

function uplotFile(name: string): string {
  return readFileSync(createRequire(import.meta.url).resolve(`uplot/dist/${name}`), 'utf8').replaceAll('\r\n', '\n');
}

function methodOf({ spec, seeds }: Plan): string {
  const { ticks, seconds = DEFAULTS.seconds, warmup, warmupTicks, where = [], until } = spec;
  const sentences = [
    `Each run lasts ${ticks === undefined ? `${seconds} s` : `${ticks} ticks`}${until ? `, or until ${until.join(' or ')}` : ''}.`,
    warmup || warmupTicks ? `Its first ${warmup ? `${warmup} s` : `${warmupTicks} ticks`} are not measured.` : [],
    where.length > 0 ? `Only creatures with ${where.join(' and ')} are measured.` : [],
    seeds.length === 1
      ? `There is one seed, ${seeds[0]}, and so no confidence interval.`
      : `Means are over the seeds ${seeds[0]} to ${seeds.at(-1)}; bars, bands and ± give the 95% confidence interval.`,
  ];
  return sentences.flat().join(' ');
}

function stopsOf(results: Results): string {
  if (!results.hasStops) return '';
  const stops = results.stops();
  const count = stops.reduce((sum, [, runs]) => sum + runs, 0);
  const items = stops.slice(0, MAX_REASONS).map(([reason, runs]) => element('li', `${runs} × ${reason}`));
  if (stops.length > MAX_REASONS) items.push(element('li', `and for ${stops.length - MAX_REASONS} rarer reasons`));
  const sentence = `${count} of ${results.outcomes.size} runs stopped${count > 0 ? ':' : '.'}`;
  return `<div class="stops">${element('p', sentence)}<ul>${items.join('')}</ul></div>`;
}

/** A heading, some remarks, and as many of the figures as a browser can bear. */
function sectionOf<Figure>(
  title: string,
  figures: readonly Figure[],
  draw: (figure: Figure) => string,
  remarks: readonly string[] = [],
): string {
  if (figures.length === 0) return '';
  const cut = figures.length > MAX_PLOTS ? [`These are the first ${MAX_PLOTS} of ${figures.length} plots.`] : [];
  const text = [...remarks, ...cut].map((remark) => element('p', remark)).join('');
  return `<h2>${title}</h2>${text}<div class="plots">${figures.slice(0, MAX_PLOTS).map(draw).join('\n')}</div>`;
}

function seriesRemarksOf(results: Results): string[] {
  const { length } = results.plan.combinations;
  return [
    results.stops().length > 0 ? 'A run that has stopped keeps its last value, and has no more events.' : [],
    length > MAX_SERIES_COMBINATIONS ? `These are the first ${MAX_SERIES_COMBINATIONS} of ${length} combinations.` : [],
  ].flat();
}

/** On a narrow screen each row stands as a list, in which each cell shows the name of its column. */
function tableOf([head = [], ...rows]: readonly (readonly string[])[]): string {
  const names = head.map((name, n) => `.means td:nth-child(${n + 1})::before{content:"${cssText(name)}"}`).join('');
  const row = (tag: string, cells: readonly string[]): string =>
    `<tr>${cells.map((cell) => element(tag, cell)).join('')}</tr>`;
  const body = rows.map((cells) => row('td', cells)).join('\n');
  return `<style media="${NARROW}">${names}</style><table><thead>${row('th', head)}</thead><tbody>${body}</tbody></table>`;
}

function cssText(text: string): string {
  return text.replace(/[^\w.]/gu, (character) => `\\${character.codePointAt(0)!.toString(16)} `);
}

/** One HTML page with the plots, means and failures of a sweep. It loads nothing else. */
export function reportOf(results: Results, scenario: string): string {
  const [series, plots] = [seriesPlotsOf(results), plotsOf(results)];
  const scripted = [series, plots].flatMap((list) => list.slice(0, MAX_PLOTS)).filter(({ names }) => !names);
  const failures = results.failures();
  const title = `Sweep of ${scenario}`;
  const script = `${uplotFile('uPlot.iife.min.js')}\n${SCRIPT}`;
  const scriptHash = createHash('sha256').update(script).digest('base64');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'">
<title>${escaped(title)}</title>
<style>${uplotFile('uPlot.min.css')}${STYLE}</style>
</head>
<body>
${element('h1', title)}
${element('p', methodOf(results.plan))}
${failures.length > 0 ? `<p class="failures">Failed runs, left out of the means and listed at the end: ${failures.length}.</p>` : ''}
${stopsOf(results)}
${sectionOf('Over time', series, plotFigureOf, seriesRemarksOf(results))}
${sectionOf('Over two parameters', heatMapsOf(results), heatFigureOf)}
${sectionOf('For each run as a whole', plots, plotFigureOf)}
<h2>Means</h2>
<div class="means">${tableOf(results.summary())}</div>
${failures.length > 0 ? `<h2>Failed runs</h2><ul class="failures">${failures.map((line) => element('li', line)).join('\n')}</ul>` : ''}
<script type="application/json" id="plots">${JSON.stringify(scripted).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</body>
</html>
`;
}
