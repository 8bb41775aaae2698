// The web client's script time for each frame that it draws, with 10,000 creatures on a live stream.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from 'playwright-core';
import { createServer } from 'wildtick/server';
import { errorsOf, launchBrowser } from '../../test/support/browser.ts';
import { figure, table, verdict } from '../measure.ts';
import { meadowOf } from '../stream/view.ts';

const CREATURES = 10_000;
const TARGET_MS = 8;
const WARM_UP_MS = 3000;
const MEASURED_MS = 5000;

/** Each with the keys that bring the map to it. */
const VIEWS = [
  { name: 'all in sight', keys: '0', density: 1 },
  { name: 'all in sight, twice the pixel density', keys: '0', density: 2 },
  { name: 'zoomed in, following one', keys: 'n++', density: 1 },
  { name: 'close up, following one', keys: 'n+++++', density: 1 },
];

/** The page clears its map once for each picture that it draws, and not at all for a frame that it skips. */
const COUNT_PICTURES = `{
  window.pictures = 0;
  const pen = document.getElementById('map').getContext('2d');
  const clear = pen.clearRect.bind(pen);
  pen.clearRect = (...area) => (window.pictures++, clear(...area));
}`;

async function measure(browser: Browser, url: string, { name, keys, density }: (typeof VIEWS)[number]) {
  console.error(`${name}…`);
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, deviceScaleFactor: density });
  const errors = errorsOf(page);
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Performance.enable', { timeDomain: 'threadTicks' });
  await page.goto(url);
  await page.locator('#status', { hasText: 'running' }).waitFor();
  await page.keyboard.type(keys);
  await page.evaluate(COUNT_PICTURES);
  const totals = async () => {
    const { metrics } = await devTools.send('Performance.getMetrics');
    const scriptMs = 1000 * metrics.find((metric) => metric.name === 'ScriptDuration')!.value;
    return { scriptMs, pictures: await page.evaluate<number>('pictures'), at: performance.now() };
  };
  await sleep(WARM_UP_MS);
  const before = await totals();
  await sleep(MEASURED_MS);
  const after = await totals();
  await page.close();
  if (errors.length > 0) throw new Error(errors.join('\n'));
  const pictures = after.pictures - before.pictures;
  const each = (after.scriptMs - before.scriptMs) / pictures;
  const rate = (1000 * pictures) / (after.at - before.at);
  return [name, `${TARGET_MS} ms`, verdict(`${figure(each)} ms`, each <= TARGET_MS), figure(rate)];
}

const server = await createServer();
const url = await server.listen({ port: 0, host: '127.0.0.1' });
const browser = await launchBrowser();
try {
  const call = async (method: 'PUT' | 'POST' | 'PATCH', path: string, payload: object): Promise<void> => {
    const reply = await server.inject({ method, url: `/v1/worlds/default${path}`, payload });
    if (reply.statusCode >= 300) throw new Error(reply.body);
  };
  await call('PUT', '', meadowOf(CREATURES));
  // Past their first pause, so that the usual share of them walks.
  await call('POST', '/step', { ticks: 900 });
  await call('PATCH', '', { status: 'running' });
  const rows = [];
  for (const view of VIEWS) rows.push(await measure(browser, url, view));
  console.log(table([`${figure(CREATURES)} creatures`, 'target', 'script a frame', 'frames a second'], rows));
  console.log(
    `\nChromium ${browser.version()}, headless at 1280 × 800, watches a running meadow. The figure is the processor time ` +
      `of all its script over ${MEASURED_MS / 1000} s (decoding the stream, blending, drawing and the panel), divided by ` +
      'the pictures drawn. With so many moving in sight, the page draws creatures at a density of 1.25 at most. It runs without a GPU, on the same cores as the server, which holds the frame rate down.',
  );
} finally {
  await browser.close();
  await server.close();
}
