import { expect, it } from 'vitest';
import { command, Creature, definePlugin, field, Type } from 'wildtick';
import { startServer } from '../support/server.ts';
import { carefulVisitor, eventually } from './visit.ts';

const open = carefulVisitor();

it('loses no value to a switch or to a trait, and follows what others change', async (context) => {
  const { url, call } = await startServer();
  const species = { voltik: { combat: { attack: 33 } } };
  await call('PUT', '/v1/worlds/default', { extends: 'wilds', species, creatures: [{ species: 'embrix', count: 3 }] });
  await call('PATCH', '/v1/worlds/default', { status: 'running' });
  const scenario = async () => (await call('GET', '/v1/worlds/default/scenario')).body;
  const before = await scenario();
  const user = await open(context, url, { reducedMotion: 'reduce' });
  const { page } = user;
  await page.getByLabel('Rules').check();

  for (const name of ['combat', 'hunger']) {
    const toggle = page.getByRole('switch', { name, exact: true });
    await toggle.uncheck();
    await eventually(async () => expect((await scenario()).plugins).not.toContain(name));
    await eventually(async () => expect(await page.getByLabel(`Settings of ${name}`).isVisible()).toBe(false));
    await toggle.check();
    await eventually(async () => expect((await scenario()).plugins).toContain(name));
  }
  expect(before.settings.combat.respawn).toBe(true);
  expect(await scenario()).toEqual(before);

  const speeds = async () =>
    Object.values<{ movement: { speedStat: number } }>((await scenario()).species).map(
      ({ movement }) => movement.speedStat,
    );
  await page.getByLabel('Settings of movement').click();
  await user.shows('[aria-label="speedStat by species"]', '3 to 10');
  await page.getByLabel('speedStat by species').click();
  await page.getByLabel('speedStat of embrix').press('ArrowUp');
  await eventually(async () => expect(await speeds()).toEqual([9, 4, 4, 10, 7, 3]));
  await page.getByLabel('speedStat of every species').fill('2');
  await page.keyboard.press('Enter');
  await eventually(async () => expect(await speeds()).toEqual([2, 2, 2, 2, 2, 2]));
  await user.press('Put speedStat back');
  await eventually(async () => expect(await speeds()).toEqual([8, 4, 4, 10, 7, 3]));

  // A value for one species leaves the lazy their own.
  await page.getByLabel('Settings of sleep').click();
  await page.getByLabel('threshold by species').first().click();
  await page.getByLabel('threshold of embrix').fill('12');
  await page.keyboard.press('Enter');
  await eventually(async () =>
    expect(await scenario()).toMatchObject({
      species: { embrix: { sleep: { threshold: 12 } } },
      personalities: { lazy: { sleep: { threshold: 20 } } },
    }),
  );

  const scale = page.getByLabel('speedScale', { exact: true });
  await scale.focus();
  await call('PATCH', '/v1/worlds/default/scenario', { settings: { movement: { speedScale: 0.9 } } });
  await eventually(async () => expect(await scale.inputValue()).toBe('0.9'));
});

it("has a form for each command of a user's plugin", async (context) => {
  const paint = definePlugin(
    {
      name: 'paint',
      fields: { coats: field.number() },
      commands: { apply: command({ creature: Creature, coats: Type.Integer(), twice: Type.Optional(Type.Boolean()) }) },
    },
    {
      commands: {
        apply({ fields, refuse }, { creature, coats, twice }) {
          if (coats > 5) return refuse('too_thick', 'It would never dry.');
          fields.coats[creature]! += twice ? 2 * coats : coats;
        },
      },
    },
  );
  const { url, call } = await startServer({ catalog: [paint] });
  await call('PUT', '/v1/worlds/default', { plugins: ['paint'], creatures: [{ species: 'embrix', count: 2 }] });
  const user = await open(context, `${url}/?creature=2`);
  const { page } = user;
  await user.shows('#creature-name', 'embrix 2');
  await page.getByLabel('Rules').check();
  await page.getByLabel('Commands of paint').click();
  await page.getByLabel('paint.apply').click();
  await page.getByRole('spinbutton', { name: 'coats' }).fill('3');
  await page.getByRole('combobox', { name: 'twice' }).selectOption('true');
  await page.getByLabel('Send paint.apply').dblclick();
  await user.shows('output', 'Done.');
  await page.getByRole('spinbutton', { name: 'coats' }).fill('9');
  await page.keyboard.press('Enter');
  await user.shows('output', 'It would never dry.');
  expect((await call('GET', '/v1/worlds/default/creatures/2')).body.paint.coats).toBe(6);
});

it('tells why a creature fled and what killed it, in lists that hold still under the pointer', async (context) => {
  const { url, call } = await startServer();
  const creatures = [
    { species: 'glacira', personality: 'fierce', x: 0, z: 0 },
    { species: 'voltik', personality: 'timid', x: 1, z: 0 },
  ];
  const peaceful = { combat: { aggression: 0, opportunism: 0, timidity: 0 } };
  const personalities = { fierce: peaceful, timid: peaceful };
  const species = { glacira: { combat: { attack: 40 } }, voltik: { combat: { attack: 1 } } };
  await call('PUT', '/v1/worlds/default', { addPlugins: ['combat'], creatures, species, personalities });
  const act = (ticks: number, ...commands: object[]) => call('POST', '/v1/worlds/default/step', { ticks, commands });
  const attack = { type: 'combat.attack', creature: 1, opponent: 2 };
  // Before the page opens: one blow leaves the timid one below its 70%.
  await act(2400, attack);
  const user = await open(context, `${url}/?creature=2`);
  await user.shows('#history', /fled from glacira 1.*was hit by glacira 1.*was attacked by glacira 1/s);

  await act(0, { type: 'world.spawn', species: 'verdox', x: 80, z: 80 });
  await user.shows('#events', /verdox 3\s+appeared/);
  await user.page.locator('#events li').first().hover();
  const held = await user.page.locator('#events').innerText();
  await act(0, { type: 'sleep.start', creature: 2 }, { type: 'sleep.start', creature: 3 });
  await user.shows('#legend', 'sleeping');
  await user.shows('#history', 'fell asleep');
  expect(await user.page.locator('#events').innerText()).toBe(held);
  await user.page.mouse.move(0, 0);
  await user.shows('#events', /verdox 3\s+fell asleep/);

  await act(
    600,
    { type: 'world.update', creature: 2, x: 1, z: 0, hp: 5 },
    { type: 'world.update', creature: 1, x: 0, z: 0 },
    attack,
  );
  await user.shows('#history', /voltik 2 is gone.*was killed by glacira 1/s);
});
