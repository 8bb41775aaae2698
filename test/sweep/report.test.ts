import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { definePlugin, field, Type } from 'wildtick';
import { reportOf } from '../../src/sweep/report/page.ts';
import { plotsOf } from '../../src/sweep/report/plots.ts';
import { errorsOf, launchBrowser } from '../support/browser.ts';
import { folderWith } from '../support/cli.ts';
import { csvIn, DWINDLING, dwindle, rowsOf, sweep } from './fixtures.ts';

const MARKUP = '</script><b id="injected">';

const sum = definePlugin(
  {
    name: 'sum',
    fields: { value: field.number() },
    settings: { a: Type.Number({ default: 0 }), b: Type.Number({ default: 0 }), name: Type.String({ default: '' }) },
  },
  {
    step({ fields, settings }) {
      if (settings.a < 0) throw new Error(MARKUP);
      fields.value[0] = settings.a + settings.b;
    },
  },
);

function sums(...vary: string[]) {
  const scenario = { plugins: ['sum'], creatures: [{ species: 'voltik' }] };
  return sweep(scenario, { vary, seeds: 2, ticks: 1, measure: ['sum.value'] }, [sum]);
}

test('a plot has the first parameter along x in rising order, and a line for each value of the others', () => {
  const [plot] = plotsOf(sums('settings.sum.a=3,-1,1', 'settings.sum.b=10,20'));
  expect(plot).toMatchObject({ measure: 'sum.value', xLabel: 'settings.sum.a', xs: [-1, 1, 3], names: null });
  expect(plot!.lines.map(({ label, points }) => [label, ...points.map((point) => point?.mean)])).toEqual([
    ['settings.sum.b=10', undefined, 11, 13],
    ['settings.sum.b=20', undefined, 21, 23],
  ]);
});

test('the eight personalities and their total share one plot', () => {
  const options = { vary: ['settings.sleep.threshold=10,50'], ticks: 1, measure: ['hp'], groupBy: 'personality' };
  const scenario = { extends: 'meadow', creatures: [{ species: 'voltik', count: 100 }] };
  expect(plotsOf(sweep(scenario, options)).map(({ lines }) => lines.length)).toEqual([9]);
});

test('a value that looks like a formula is text in the CSV, and a negative number stays a number', () => {
  const [row] = rowsOf(csvIn(sums('settings.sum.name==SUM(A1)', 'settings.sum.b=-2')));
  expect(row).toMatchObject({ 'settings.sum.name': "'=SUM(A1)", 'settings.sum.b': '-2', 'sum.value': '-2' });
});

test('the report draws its plots with no other request, and shows text as text', async (context) => {
  const browser = await launchBrowser(context);
  onTestFinished(() => browser.close());
  const html = reportOf(sums('settings.sum.a=-1,1,3', `settings.sum.name=${MARKUP}`), MARKUP);
  const url = pathToFileURL(join(folderWith({ 'r.html': html }), 'r.html')).href;
  const page = await browser.newPage();
  const errors = errorsOf(page);
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(url);

  await page.locator('.u-over').hover();
  await expect.poll(() => page.locator('.u-value').allTextContents(), { timeout: 30_000 }).toEqual(['1', '1 ± 0']);
  expect(await page.locator('.u-label').last().textContent()).toBe(`settings.sum.name=${MARKUP}`);
  expect(await page.locator('.means tbody tr').last().locator('td').allTextContents()).toEqual([
    '3',
    MARKUP,
    '2',
    '3 ± 0',
  ]);
  expect(await page.locator('li').first().textContent()).toContain(`failed in step at tick 1: ${MARKUP}`);
  expect(await page.locator('#injected').count()).toBe(0);
  expect({ errors, requests }).toEqual({ errors: [], requests: [url] });
});

test('on a phone, a report with long labels shows its units and stops, and cuts nothing off', async (context) => {
  const browser = await launchBrowser(context);
  onTestFinished(() => browser.close());
  const vary = [
    'plugins=[dwindle],[movement, avoidance, flee, energy, sleep, stance, dwindle]',
    'settings.dwindle.stopAt=2,9',
  ];
  const measure = ['dwindle.left', 'hp>0'];
  const html = reportOf(sweep(DWINDLING, { vary, seeds: 2, ticks: 4, every: 1, measure }, [dwindle]), 'w');
  const page = await browser.newPage({ viewport: { width: 375, height: 700 } });
  const errors = errorsOf(page);
  await page.goto(pathToFileURL(join(folderWith({ 'r.html': html }), 'r.html')).href);

  expect(await page.locator('.stops').innerText()).toMatch(/^4 of 8 runs stopped:\s+4 × Enough.$/);
  expect(await page.locator('figcaption').allInnerTexts()).toContain('hp>0 share of creatures, 0 to 1');
  expect([await page.locator('canvas').count(), await page.locator('.heat').count()]).toEqual([2, 2]);
  const cutOff = await page.evaluate(() =>
    [...document.querySelectorAll('html, figure, .means, td, th, h3')]
      .filter((each) => each.scrollWidth > each.clientWidth + 1 && each.clientWidth > 0)
      .map((each) => each.outerHTML.slice(0, 80)),
  );
  expect({ errors, cutOff }).toEqual({ errors: [], cutOff: [] });
});
