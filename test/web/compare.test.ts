import { expect, it } from 'vitest';
import { definePlugin, Type } from 'wildtick';
import { startServer } from '../support/server.ts';
import { carefulVisitor, eventually } from './visit.ts';

const open = carefulVisitor();
const MARK = '#e0218a';

/** When armed, it takes half of creature 2's HP in the step that reaches tick 137, and does nothing else. */
const trap = definePlugin(
  { name: 'trap', settings: { isArmed: Type.Boolean({ default: false }) } },
  {
    step({ tick, hp, settings }) {
      if (settings.isArmed && tick === 137) hp[1]! /= 2;
    },
  },
);
const creatures = [-15, 15].map((x) => ({ species: 'embrix', x, z: 0 }));
const STILL = { terrain: { halfSize: 30 }, plugins: ['trap'], creatures };

it('shows two worlds on one clock, marks who differs, and names the very tick at which they parted', async (context) => {
  const { url, call } = await startServer({ catalog: [trap] });
  await call('PUT', '/v1/worlds/default', STILL);
  await call('POST', '/v1/worlds/default/fork', { id: 'other' });
  const user = await open(context, `${url}/?world=other&compare=default`);
  const { page } = user;
  const ticks = async () => (await call('GET', '/v1/worlds')).body.worlds.map(({ tick }: { tick: number }) => tick);
  await user.shows('#comparison', 'The same so far');
  await user.press('Step one tick');
  await eventually(async () => expect(await ticks()).toEqual([1, 1]));

  await page.getByLabel('Rules').check();
  await page.getByLabel('Settings of trap').click();
  await page.getByLabel('isArmed', { exact: true }).check();
  await eventually(async () =>
    expect((await call('GET', '/v1/worlds/other/scenario')).body.settings.trap.isArmed).toBe(true),
  );
  // At this speed, frames are some fifty ticks apart.
  await page.getByLabel('Speed', { exact: true }).selectOption('16');
  await user.press('Play');
  await user.shows(
    '#comparison',
    '1 creature differs. First at 0:02 (tick 137): embrix 2’s hp is 80.0 in the original, 40.0 in the copy.',
  );
  await user.press('Pause');
  await user.shows('#status', 'paused');
  await eventually(async () => {
    const [left, right, ...more] = await ticks();
    expect([right, more]).toEqual([left, []]);
  });

  const at = await user.locate(30);
  await eventually(async () => {
    expect(await user.pixels('#map', MARK, at(15, 0))).toBeGreaterThan(10);
    expect(await user.pixels('#map', MARK, at(-15, 0))).toBe(0);
    // One camera: the same mark, at the same size, on the other map.
    expect(await user.pixels('#original-map', MARK)).toBeGreaterThan(10);
  });
  await page.getByLabel('Watch').check();
  await user.shows('#trends', /mean HP\s+80\s+60/);
  await user.press('Show');
  await user.shows('#creature-name', 'embrix 2');

  await page.getByLabel('Timeline').fill('100');
  await user.press('Rewind');
  await user.answer('Rewind');
  await user.shows('#comparison', 'The same so far');
  await eventually(async () => expect(await ticks()).toEqual([100, 100]));
});

it('compares in one click, or after a fork in a second, and Back ends it', async (context) => {
  const { url, call } = await startServer({ catalog: [trap] });
  await call('PUT', '/v1/worlds/default', STILL);
  await call('PATCH', '/v1/worlds/default', { status: 'running' });
  const user = await open(context, url);
  const { page } = user;
  const count = async () => (await call('GET', '/v1/worlds')).body.worlds.length;
  await user.shows('#status', 'running');

  await page.getByRole('button', { name: 'Compare' }).dblclick();
  await user.shows('#comparison', 'The same so far');
  await user.shows('#status', 'running');
  expect(page.url()).toMatch(/world=default--fork-\w+&compare=default$/);
  expect(await count()).toBe(2);
  await page.goBack();
  await user.shows('#status', 'paused');
  expect(await page.locator('#original-map').isVisible()).toBe(false);

  // The source goes on after the fork, and is not taken back for the comparison.
  await user.press('Fork');
  await eventually(() => expect(user.world).toMatch(/--fork-/));
  const fork = user.world;
  const { body: ahead } = await call('POST', '/v1/worlds/default/step', { ticks: 5000 });
  await user.press('Compare');
  await user.shows('#comparison', 'The same so far');
  expect(user.world).toBe(fork);
  expect((await call('GET', '/v1/worlds/default')).body.tick).toBe(ahead.tick);
});

it.for(['Compare', 'Fork'])('%s hands back the creature that was driven, in both worlds', async (button, context) => {
  const { url, call } = await startServer();
  await call('PUT', '/v1/worlds/default', { terrain: STILL.terrain, creatures });
  const isControlled = async (world: string) =>
    (await call('GET', `/v1/worlds/${world}/creatures/1`)).body.movement.controlled;
  const user = await open(context, `${url}/?creature=1`);
  await user.shows('#stance-current', 'standing');
  await user.tap('KeyD');
  await user.settled();
  expect(await isControlled('default')).toBe(true);

  await user.press(button);
  await eventually(() => expect(user.world).toMatch(/--fork-/));
  expect([await isControlled('default'), await isControlled(user.world)]).toEqual([false, false]);
});
