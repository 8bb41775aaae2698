import { expect, it } from 'vitest';
import { startServer, type Call } from '../support/server.ts';
import { carefulVisitor, eventually } from './visit.ts';

const open = carefulVisitor();
const ONE = { terrain: { halfSize: 30 }, creatures: [{ species: 'voltik', x: -15, z: 0 }] };
const VOLTIK = '#ffd11a';

async function idsOf(call: Call): Promise<string[]> {
  return (await call('GET', '/v1/worlds')).body.worlds.map(({ id }: { id: string }) => id);
}

it('makes one world for a double click, goes Back and Forward, and deletes only when told twice', async (context) => {
  const { url, call } = await startServer();
  await call('PUT', '/v1/worlds/default', ONE);
  const user = await open(context, `${url}/?creature=1`, { expected: /404/ });
  const { page } = user;
  await user.shows('#creature-name', 'voltik 1');

  await page.getByRole('button', { name: 'Fork' }).dblclick({ delay: 60 });
  await eventually(() => expect(user.world).toMatch(/^default--fork-/));
  const fork = user.world;
  await user.press('New');
  await page.getByRole('button', { name: 'Create', exact: true }).dblclick();
  await user.shows('#status', 'running');
  const made = user.world;
  expect((await idsOf(call)).sort()).toEqual(['default', fork, made]);

  // A question about one world is not answered for another.
  await user.press('Reset');
  await user.shows('#confirm', `Reset ${made}?`);
  await page.goBack();
  await user.shows('#status', 'paused');
  expect(await page.locator('#confirm').isVisible()).toBe(false);
  await eventually(async () => expect(await page.locator('#worlds').inputValue()).toBe(fork));
  await page.goBack();
  await user.shows('#creature-name', 'voltik 1');
  expect(await page.title()).toBe('default · Wildtick');
  await page.goForward();
  await eventually(async () => expect(await page.title()).toBe(`${fork} · Wildtick`));

  await user.menu('Delete world');
  await user.answer('Cancel');
  expect(await idsOf(call)).toContain(fork);
  await user.menu('Delete world');
  await user.answer('Delete');
  await eventually(() => expect(user.world).toBe('default'));
  expect((await idsOf(call)).sort()).toEqual(['default', made]);

  // The things to try stay away once they are dismissed.
  await user.shows('#welcome', 'Click a creature');
  await user.press('Dismiss');
  await page.reload();
  await user.shows('#status', 'paused');
  expect(await page.locator('#welcome').isVisible()).toBe(false);
});

it('previews the past, and loses none of the present by a slip', async (context) => {
  const { url, call } = await startServer();
  await call('PUT', '/v1/worlds/default', ONE);
  await call('POST', '/v1/worlds/default/step', { ticks: 20 });
  await call('POST', '/v1/worlds/default/step', {
    ticks: 20,
    commands: [{ type: 'world.update', creature: 1, x: 15 }],
  });
  const { body: before } = await call('GET', '/v1/worlds/default/hash');
  const user = await open(context, url);
  const { page } = user;
  await user.shows('#tick', 'tick 40');
  const at = await user.locate(30);
  const isAt = (x: number) =>
    eventually(async () => expect(await user.pixels('#map', VOLTIK, at(x, -2))).toBeGreaterThan(20));
  const places = () => Promise.all(['#timeline', '#fork', '#reset'].map((id) => page.locator(id).boundingBox()));
  await isAt(15);
  const usual = await places();

  await page.getByLabel('Spawn', { exact: true }).check();
  await page.getByLabel('Timeline').fill('10');
  await isAt(-15);
  expect(await places()).toEqual(usual);
  await page.getByRole('button', { name: 'Cancel' }).dblclick();
  await isAt(15);
  await page.getByRole('button', { name: 'Reset' }).dblclick();
  await user.shows('#confirm', 'Reset default?');
  await page.keyboard.press('Escape');
  await user.settled();
  expect((await call('GET', '/v1/worlds/default/hash')).body).toEqual(before);
  await eventually(async () => expect(await idsOf(call)).toEqual(['default']));

  // By keyboard alone, after which the focus is on the timeline again.
  await page.getByLabel('Timeline').focus();
  for (const key of ['ArrowLeft', 'Tab', 'Enter']) await page.keyboard.press(key);
  await user.shows('#confirm', 'Rewind to 0:00?');
  for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
  await eventually(async () => expect((await call('GET', '/v1/worlds/default')).body.tick).toBe(39));
  await eventually(async () =>
    expect(await page.evaluate('[moment.hidden, document.activeElement.id]')).toEqual([true, 'timeline']),
  );
});

it('shows what the server has after a failed change, a reset by somebody else, and a freeze', async (context) => {
  const { url, call } = await startServer();
  await call('PUT', '/v1/worlds/default', ONE);
  await call('POST', '/v1/worlds/default/step', { ticks: 60 });
  const user = await open(context, url, { expected: /net::ERR_FAILED/ });
  const { page } = user;
  await user.shows('#tick', 'tick 60');

  await page.route('**/v1/worlds/default', (route) => route.abort(), { times: 1 });
  await page.getByLabel('Speed', { exact: true }).selectOption('8');
  await eventually(async () => expect(await page.getByLabel('Speed', { exact: true }).inputValue()).toBe('1'));

  await page.getByLabel('Timeline').fill('30');
  await user.shows('#moment', 'Preview');
  await call('POST', '/v1/worlds/default/reset', {});
  await user.shows('#tick', /^tick 0$/);
  expect(await page.locator('#moment').isVisible()).toBe(false);

  let thaw = (): void => {};
  const thawed = new Promise<void>((resolve) => (thaw = resolve));
  await page.route('**/v1/worlds', (route) => thawed.then(() => route.continue()));
  await user.shows('#status', 'no answer');
  thaw();
  await user.shows('#status', 'paused');
});
