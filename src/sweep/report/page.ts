import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Plan } from '../plan.ts';
import type { Results } from '../results.ts';
import { DEFAULTS } from '../spec.ts';
import { SCRIPT, STYLE } from './assets.ts';
import { plotsOf, type Plot } from './plots.ts';

/** More canvases than this bring a browser to its knees. The table still has every mean. */
const MAX_PLOTS = 100;

function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function element(tag: string, text: string): string {
  return `<${tag}>${escaped(text)}</${tag}>`;
}

function uplotFile(name: string): string {
  return readFileSync(createRequire(import.meta.url).resolve(`uplot/dist/${name}`), 'utf8').replaceAll('\r\n', '\n');
}

function methodOf({ spec: { ticks, seconds = DEFAULTS.seconds, warmup, where = [] }, seeds }: Plan): string {
  const sentences = [
    `Each run lasts ${ticks === undefined ? `${seconds} s` : `${ticks} ticks`}.`,
    warmup ? `Its first ${warmup} s are not measured.` : [],
    where.length > 0 ? `Only creatures with ${where.join(' and ')} are measured.` : [],
    seeds.length === 1
      ? `There is one seed, ${seeds[0]}, and so no confidence interval.`
      : `Means are over the seeds ${seeds[0]} to ${seeds.at(-1)}; bars and ± give the 95% confidence interval.`,
  ];
  return sentences.flat().join(' ');
}

function figureOf({ measure, caption }: Plot): string {
  return `<figure><figcaption>${element('b', measure)}${element('span', caption)}</figcaption><div class="plot"></div></figure>`;
}

function tableOf([head, ...rows]: readonly (readonly string[])[]): string {
  const row = (tag: string, cells: readonly string[]): string =>
    `<tr>${cells.map((cell) => element(tag, cell)).join('')}</tr>`;
  return `<table><thead>${row('th', head!)}</thead><tbody>${rows.map((cells) => row('td', cells)).join('\n')}</tbody></table>`;
}

/** One HTML page with the plots, means and failures of a sweep. It loads nothing else. */
export function reportOf(results: Results, scenario: string): string {
  const plots = plotsOf(results);
  const shown = plots.slice(0, MAX_PLOTS);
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
${element('title', title)}
<style>${uplotFile('uPlot.min.css')}${STYLE}</style>
</head>
<body>
${element('h1', title)}
${element('p', methodOf(results.plan))}
${failures.length > 0 ? `<p class="failures">Failed runs, left out of the means and listed at the end: ${failures.length}.</p>` : ''}
<div class="plots">${shown.map(figureOf).join('\n')}</div>
${plots.length > shown.length ? element('p', `These are the first ${shown.length} of ${plots.length} plots.`) : ''}
<h2>Means</h2>
<div class="means">${tableOf(results.summary())}</div>
${failures.length > 0 ? `<h2>Failed runs</h2><ul class="failures">${failures.map((line) => element('li', line)).join('\n')}</ul>` : ''}
<script type="application/json" id="plots">${JSON.stringify(shown).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</body>
</html>
`;
}
