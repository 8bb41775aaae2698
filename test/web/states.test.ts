import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { definePlugin } from 'wildtick';
import { createServer } from 'wildtick/server';
import { startServer } from '../support/server.ts';
import { carefulVisitor, eventually } from './visit.ts';

const open = carefulVisitor();
const ONE = { terrain: { halfSize: 30 }, creatures: [{ species: 'verdox' }] };

it('reconnects after a restart of the server, with no key stuck and the selection kept', async (context) => {
  const data = mkdtempSync(join(tmpdir(), 'wildtick-web-'));
  context.onTestFinished(() => rmSync(data, { recursive: true }));
  const first = await startServer({ data });
  await first.host.create(ONE, 'default');
  // Chromium itself logs each connection that fails, and no page can keep it from that.
  const user = await open(context, `${first.url}/?creature=1`, { expected: /net::ERR_|status of 503|code: 503/ });
  await user.shows('#stance-current', 'standing');
  await user.shows('#status', 'paused');
  await user.down('KeyZ');
  await user.down('KeyC');
  await user.shows('#stance-current', 'prone');

  await first.close();
  await user.shows('#notice', 'Reconnecting');
  await user.up('KeyZ', 20);

  const second = await createServer({ data });
  context.onTestFinished(() => second.close());
  await second.listen({ host: '127.0.0.1', port: Number(new URL(first.url).port) });
  await user.shows('#status', 'paused');
  await user.shows('#stance', /base standing\s+current crouching/);
  await user.up('KeyC', 400);
  await user.shows('#stance', /base standing\s+current standing/);
  await user.tap('KeyZ');
  await user.shows('#stance', /base prone\s+current prone/);
});

it('asks for a token, and lets a view token only watch', async (context) => {
  const { url, host } = await startServer({ token: 'full+token', viewToken: 'view-token' });
  await host.create(ONE, 'default');
  const user = await open(context, `${url}/?creature=1`, { expected: /status of 401/ });
  const { page } = user;
  const enter = async (token: string): Promise<void> => {
    await page.getByLabel('Token', { exact: true }).fill(token);
    await page.getByRole('button', { name: 'Connect' }).click();
  };
  await user.shows('#notice', 'needs a token');
  await enter('wrong');
  await user.shows('#notice', 'does not know that token');
  await enter('wrong');
  await user.shows('#notice', 'does not know that token either (2 tries)');
  await enter('view-token');
  await user.shows('#status', 'paused · view only');
  await user.shows('#creature-name', 'verdox 1');
  await user.tap('KeyC');
  expect(user.sent.filter(({ command }) => command)).toEqual([]);
  expect(await page.getByRole('button', { name: 'Play' }).isDisabled()).toBe(true);

  // Only the fragment changes, so the page is not loaded again.
  await page.goto(`${url}/?world=default&creature=1#token=full+token`);
  await user.shows('#status', /^paused$/);
  expect(page.url()).toBe(`${url}/?world=default&creature=1`);
  await page.reload();
  await user.shows('#status', /^paused$/);
});

it('names the plugin that failed a world, and offers a way back', async (context) => {
  const brittle = definePlugin(
    { name: 'brittle' },
    {
      step({ tick }) {
        if (tick >= 50) throw new Error('<b>snapped</b>');
      },
    },
  );
  const { url, host } = await startServer({ catalog: [brittle] });
  await host.create({ ...ONE, addPlugins: ['brittle'] }, 'default');
  const user = await open(context, url);
  await user.shows('#status', 'paused');
  await expect(host.step('default', { ticks: 100 })).rejects.toThrow('snapped');
  await user.shows('#notice', /The brittle plugin failed.*<b>snapped<\/b>/s);

  await user.page.getByLabel('Timeline').fill('20');
  await user.press('Rewind');
  await user.answer('Rewind');
  await user.shows('#status', 'paused');
  expect((await host.info('default')).tick).toBe(20);

  await expect(host.step('default', { ticks: 100 })).rejects.toThrow('snapped');
  await user.page.getByRole('button', { name: 'Switch off brittle' }).click();
  await user.shows('#status', 'paused');
  expect((await host.step('default', { ticks: 100 })).tick).toBeGreaterThan(100);
});

it('says why a stored world cannot be loaded', async (context) => {
  const data = mkdtempSync(join(tmpdir(), 'wildtick-web-'));
  context.onTestFinished(() => rmSync(data, { recursive: true }));
  const first = await startServer({ data, catalog: [definePlugin({ name: 'rare' }, {})] });
  await first.host.create({ addPlugins: ['rare'] }, 'default');
  await first.close();
  const { url } = await startServer({ data });
  const user = await open(context, url, { expected: /409/ });
  await user.shows('#notice', /cannot be loaded.*rare/s);
});

it('opens a world that the list lacks, as behind a proxy to several servers', async (context) => {
  const { url, host } = await startServer();
  await host.create(ONE, 'elsewhere');
  await host.step('elsewhere', { ticks: 120 });
  const user = await open(context, 'about:blank');
  await user.page.route('**/v1/worlds', (route) => route.fulfill({ json: { worlds: [] } }));
  await user.page.goto(`${url}/?world=elsewhere`);
  await user.shows('#clock', /0:02\s+tick 120/);
  await eventually(async () => expect(await user.page.locator('#worlds').inputValue()).toBe('elsewhere'));
});

it('says what to do without a world, in an empty one, and in one that is deleted', async (context) => {
  const { url, host } = await startServer();
  // Chromium itself logs each request for a world that is not there.
  const user = await open(context, `${url}/?world=garden`, { expected: /worlds\/garden.*404|404.*worlds\/garden/ });
  const { page } = user;
  await user.shows('#notice', 'There is no world “garden”');
  await host.create({}, 'garden');
  await user.shows('#notice', 'Nobody lives here');
  await page.getByRole('button', { name: 'Spawn creatures' }).click();
  await page.locator('#map').click();
  await user.shows('#population', '1');

  await host.delete('garden');
  await user.shows('#notice', 'The world “garden” was deleted');
  await page.getByRole('button', { name: 'Create a world' }).click();
  await page.getByRole('radio', { name: /^wilds/ }).check();
  await page.getByLabel('Seed').fill('7');
  await page.getByRole('button', { name: 'Create', exact: true }).click();
  await user.shows('#status', 'running');
  await eventually(() => expect(user.world).toMatch(/^wilds-\w{5}$/));
  expect(await host.info(user.world)).toMatchObject({ seed: 7, plugins: expect.arrayContaining(['combat']) });
});

it('follows a restart that brings other plugins and takes the right to write', async (context) => {
  const data = mkdtempSync(join(tmpdir(), 'wildtick-web-'));
  context.onTestFinished(() => rmSync(data, { recursive: true }));
  const lamp = (description: string) => [definePlugin({ name: 'lamp', description }, {})];
  const first = await startServer({ data, token: 'old-token', catalog: lamp('It is dim.') });
  await first.host.create(ONE, 'default');
  const user = await open(context, `${first.url}/#token=old-token`, { expected: /net::ERR_|status of 503|code: 503/ });
  await user.page.getByLabel('Rules').check();
  await user.shows('#plugins', 'It is dim.');
  await user.shows('#status', /^paused$/);

  await first.close();
  const second = await createServer({
    data,
    token: 'new-token',
    viewToken: 'old-token',
    catalog: lamp('It is bright.'),
  });
  context.onTestFinished(() => second.close());
  await second.listen({ host: '127.0.0.1', port: Number(new URL(first.url).port) });
  await user.shows('#status', 'paused · view only');
  await user.shows('#plugins', 'It is bright.');
  expect(await user.page.getByRole('switch', { name: 'lamp' }).isDisabled()).toBe(true);
});
