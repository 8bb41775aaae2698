import { expect, it } from 'vitest';
import { definePlugin, field, Type } from 'wildtick';
import { startServer } from '../support/server.ts';
import { carefulVisitor, eventually } from './visit.ts';

const open = carefulVisitor();
const FEW = { terrain: { halfSize: 30 }, creatures: [{ species: 'embrix', count: 3 }] };

it('steps, rewinds, forks, resets and plays', async (context) => {
  const { url, host } = await startServer();
  await host.create(FEW, 'default');
  await host.step('default', { ticks: 300 });
  const { hash } = await host.hash('default');
  await host.step('default', { ticks: 299 });
  const user = await open(context, url);
  const { page } = user;
  const press = (name: string): Promise<void> => page.getByRole('button', { name, exact: true }).click();

  await user.shows('#tick', 'tick 599');
  await press('Step one tick');
  await user.shows('#clock', /0:10\s+tick 600/);

  await page.getByLabel('Timeline').fill('450');
  await press('Rewind');
  await user.answer('Rewind');
  await eventually(async () => expect((await host.info('default')).tick).toBe(450));
  await eventually(async () => expect(await page.getByLabel('Timeline').getAttribute('max')).toBe('450'));

  await page.getByLabel('Timeline').fill('300');
  await press('Fork');
  await eventually(() => expect(page.url()).toMatch(/world=default--fork-\w{5}$/));
  expect(await host.hash(user.world)).toEqual({ tick: 300, hash });
  await user.shows('#tick', 'tick 300');

  await page.getByLabel('World', { exact: true }).selectOption('default');
  await user.shows('#tick', 'tick 450');
  await press('Reset');
  await user.answer('Reset');
  await user.shows('#tick', /^tick 0$/);

  await page.getByLabel('Speed', { exact: true }).selectOption('4');
  await press('Play');
  await user.shows('#tick', /^tick [1-9]/);
  await eventually(async () => expect(await host.info('default')).toMatchObject({ status: 'running', speed: 4 }));
  await user.tap('KeyP');
  await user.shows('#status', 'paused');
});

it('switches plugins and changes settings in a running world, and works with none', async (context) => {
  const { url, host } = await startServer();
  await host.create(FEW, 'default');
  await host.control('default', { status: 'running' });
  const user = await open(context, `${url}/?creature=2`, { reducedMotion: 'reduce' });
  const { page } = user;
  const flip = async (name: string, plugins: string[]): Promise<void> => {
    await page.getByRole('switch', { name, exact: true }).click();
    await eventually(async () => expect((await host.info('default')).plugins).toEqual(plugins));
    await eventually(async () => expect(await page.locator('[role=switch]:checked').count()).toBe(plugins.length));
  };
  await user.shows('#gauges', 'energy');
  await page.getByLabel('Rules').check();
  await user.shows('#tick-cost', /\d [µm]s a tick/);

  await page.getByLabel('Settings of energy').click();
  const input = page.getByLabel('fatigueBelow', { exact: true });
  await input.fill('40');
  await input.press('Enter');
  await eventually(async () => expect((await host.scenario('default')).settings.energy?.fatigueBelow).toBe(40));
  await eventually(async () => {
    await input.fill('400');
    await input.press('Enter');
    expect(await input.inputValue()).toBe('40');
  });

  await flip('energy', ['movement', 'avoidance', 'flee', 'stance']);
  await flip('movement', []);
  await page.getByLabel('Watch').check();
  await user.shows('#gauges', /^HP\s+80$/);
  for (const key of ['KeyC', 'KeyW', 'KeyO']) await user.tap(key);
  expect(user.sent.filter(({ command }) => command)).toEqual([]);

  await page.getByLabel('Rules').check();
  await flip('sleep', ['movement', 'energy', 'sleep']);
  expect(await host.info('default')).toMatchObject({ status: 'running', creatureCount: 3 });
  await eventually(() => expect(user.sent.findLast(({ fields }) => fields)?.fields).toContain('sleep.asleep'));
});

it("shows a user's plugin unasked, draws its things, and keeps its words as text", async (context) => {
  const markup = '<img src=x onerror=alert(1)>';
  const glow = definePlugin(
    {
      name: 'glow',
      description: markup,
      fields: { level: field.number({ initial: 7.5, min: 0, max: 10, precision: 0.5, unit: markup, writable: true }) },
      settings: {
        motto: Type.String({ default: markup }),
        wick: Type.Object({ length: Type.Number(), isLit: Type.Boolean() }, { default: { length: 2, isLit: false } }),
      },
      things: { lamp: { color: '#ff00ff', radius: 3, fields: {} } },
    },
    {},
  );
  const { url, host } = await startServer({ catalog: [glow] });
  const scenario = {
    addPlugins: ['glow'],
    // The lamp stands in the edge zone, where no crowd will hide it.
    terrain: { edgeZone: 60 },
    species: { newt: { color: '#00ffff' } },
    creatures: [{ species: 'newt', x: 0, z: 0 }],
    things: [{ type: 'glow.lamp', x: 42, z: 0 }],
  };
  await host.create(scenario, 'lit');
  const user = await open(context, `${url}/?world=lit&creature=1`);
  await user.shows('#gauges', /glow\s+7\.5/);
  await user.page.getByText('All fields').click();
  await user.shows('[data-field="glow.level"]', `7.5 ${markup}`);
  await user.page.getByLabel('Rules').check();
  await user.shows('#plugins', markup);
  expect(await user.page.locator('aside img').count()).toBe(0);
  await user.page.getByLabel('Settings of glow').click();
  await user.page.getByLabel('wick.isLit', { exact: true }).click();
  await eventually(async () =>
    expect((await host.scenario('lit')).settings.glow).toEqual({ motto: markup, wick: { length: 2, isLit: true } }),
  );

  const pixelsOf = (test: string): Promise<number> =>
    user.page.evaluate(`new Uint32Array(map.getContext('2d').getImageData(0, 0, map.width, map.height).data.buffer)
      .map((pixel) => ((red, green, blue) => ${test})(pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255))
      .reduce((sum, passes) => sum + passes)`);
  const [LAMP, NEWT] = ['red > 240 && green < 20 && blue > 240', 'red < 40 && green > 240 && blue > 240'];
  await eventually(async () => expect(await pixelsOf(LAMP)).toBeGreaterThan(100));
  const alone = await pixelsOf(NEWT);
  expect(alone).toBeGreaterThan(20);

  // A crowd is drawn in another way.
  await host.send('lit', [{ type: 'world.spawn', species: 'newt', count: 1000 }]);
  await eventually(async () => expect(await pixelsOf(NEWT)).toBeGreaterThan(20 * alone));
  expect(await pixelsOf(LAMP)).toBeGreaterThan(20);

  // It leaves no trail: gathered on one spot, it covers no more than a few would.
  await host.send(
    'lit',
    Array.from({ length: 1001 }, (_, n) => ({ type: 'world.update', creature: n + 1, x: 0, z: 0 })),
  );
  await eventually(async () => expect(await pixelsOf(NEWT)).toBeLessThan(3 * alone));
});
