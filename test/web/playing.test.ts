import { expect, it, type TestContext } from 'vitest';
import { startServer, type TestServer } from '../support/server.ts';
import { carefulVisitor, eventually, type Visit } from './visit.ts';

const open = carefulVisitor();

/** The map opens on the centre, so creature 1 is in the middle of the screen. */
const PAIR = {
  terrain: { halfSize: 50 },
  creatures: [
    { species: 'voltik', x: 0, z: 0, heading: 0 },
    { species: 'glacira', x: 30, z: 20 },
  ],
};

async function begin(context: TestContext, query = '', options = {}): Promise<{ server: TestServer; user: Visit }> {
  const server = await startServer();
  await server.host.create(PAIR, 'default');
  const user = await open(context, `${server.url}/${query}`, options);
  await user.shows('#status', 'paused');
  await user.shows(query ? '#creature-name' : '#species', query ? /\w \d/ : 'voltik\n1');
  return { server, user };
}

async function creatureOf({ call }: TestServer, id: number) {
  return (await call('GET', `/v1/worlds/default/creatures/${id}`)).body;
}

async function middleOf({ page }: Visit): Promise<{ x: number; y: number }> {
  const { x, y, width, height } = (await page.locator('#map').boundingBox())!;
  return { x: x + width / 2, y: y + height / 2 };
}

it('selects by a click, drives by keys, sends by a right click, and lets go by Escape', async (context) => {
  const { server, user } = await begin(context);
  const middle = await middleOf(user);
  await eventually(async () => {
    await user.page.mouse.click(middle.x, middle.y - 5);
    expect(user.page.url()).toBe(`${server.url}/?world=default&creature=1`);
  });
  await user.shows('#creature-name', 'voltik 1');

  await user.page.mouse.click(middle.x - 100, middle.y + 100, { button: 'right' });
  await user.settled();
  const { movement } = await creatureOf(server, 1);
  expect(movement).toMatchObject({ controlled: true, moving: true });
  expect(movement.targetX).toBeLessThan(-5);
  expect(movement.targetZ).toBeCloseTo(-movement.targetX, 0);

  await user.down('KeyD');
  await server.host.step('default', { ticks: 180 });
  expect((await creatureOf(server, 1)).heading).toBeCloseTo(Math.PI / 2);
  expect((await creatureOf(server, 1)).x).toBeGreaterThan(3);
  await user.down('ArrowUp');
  await server.host.step('default', { ticks: 60 });
  expect((await creatureOf(server, 1)).heading).toBeCloseTo((3 * Math.PI) / 4);
  await user.up('KeyD', 500);
  await user.up('ArrowUp', 10);
  expect((await creatureOf(server, 1)).movement).toMatchObject({ controlled: true, moving: false });

  await user.tap('Escape');
  expect((await creatureOf(server, 1)).movement.controlled).toBe(false);
  expect(user.page.url()).toBe(`${server.url}/?world=default`);
});

it('lets go of the keys of one creature when another is selected', async (context) => {
  const { server, user } = await begin(context, '?creature=1');
  await user.down('KeyZ');
  await user.down('KeyW');
  await user.tap('KeyN');
  await user.shows('#creature-name', 'glacira 2');
  await user.up('KeyZ', 10);
  const [first, second] = [await creatureOf(server, 1), await creatureOf(server, 2)];
  expect(first).toMatchObject({
    stance: { base: 'standing', current: 'standing' },
    movement: { moving: false, controlled: false },
  });
  expect(second.stance.base).toBe('standing');

  await server.host.send('default', [{ type: 'world.remove', creature: 2 }]);
  await user.shows('#species', 'glacira\n0');
  expect(user.page.url()).not.toContain('creature');
});

it('lets go of a held key when another world is picked', async (context) => {
  const { server, user } = await begin(context, '?creature=1');
  await server.host.create({}, 'other');
  await user.down('KeyZ');
  await user.down('KeyW');
  expect((await creatureOf(server, 1)).stance.current).toBe('prone');
  await user.page.getByLabel('World', { exact: true }).selectOption('other');
  await user.shows('#notice', 'Nobody lives here');
  await eventually(async () =>
    expect(await creatureOf(server, 1)).toMatchObject({
      stance: { current: 'standing' },
      movement: { controlled: false },
    }),
  );
});

it('frees by its Release button a creature that a rewind has left holding keys', async (context) => {
  const { server, user } = await begin(context, '?creature=1');
  await user.down('KeyZ');
  await user.down('KeyW');
  await server.host.step('default', { ticks: 20 });
  await user.up('KeyZ', 400);
  await user.tap('Escape');
  await server.host.rewind('default', 10);
  await user.page.goto(`${server.url}/?creature=1`);
  await user.shows('#stance-current', 'prone');
  await user.shows('#status', 'paused');
  await user.press('Release');
  await user.settled();
  expect(await creatureOf(server, 1)).toMatchObject({
    stance: { current: 'standing' },
    movement: { controlled: false },
  });
});

it('spawns and scares at the pointer, and lists the events', async (context) => {
  const { server, user } = await begin(context);
  const middle = await middleOf(user);
  await user.page.getByLabel('Spawn', { exact: true }).check();
  await user.page.getByLabel('Species to spawn').selectOption('shadeyn');
  await user.page.mouse.click(middle.x - 30, middle.y);
  await user.shows('#events', /shadeyn 3\s+appeared/);
  const spawned = await creatureOf(server, 3);
  expect(spawned.x).toBeLessThan(-2);
  expect(spawned.z).toBeCloseTo(0, 0);

  await user.tap('Digit4', { key: '4' });
  await user.tap('Enter');
  const scared = await Promise.all([1, 2, 3].map(async (id) => (await creatureOf(server, id)).flee.scared));
  expect(scared).toEqual([true, false, true]);
  await user.shows('#events', /voltik 1\s+was scared by an alarm/);
  await user.shows('#legend', 'fleeing 67%');
});

it('streams only the visible area when zoomed in, and all again when zoomed out', async (context) => {
  const { user } = await begin(context, '?creature=2');
  const lastArea = (): number[] | undefined => user.sent.findLast(({ type }) => type === 'subscribe')?.area;
  const middle = await middleOf(user);
  await user.page.mouse.move(middle.x, middle.y);
  await user.page.mouse.wheel(0, -1200);
  await eventually(() => {
    const [minX, minZ, maxX, maxZ] = lastArea()!;
    expect([minX! > 0, minX! < 30, maxX! > 30, minZ! < 20, maxZ! > 20]).not.toContain(false);
  });
  await user.page.getByLabel('Show the whole world').click();
  await eventually(() => expect(lastArea()).toBeUndefined());
});

it('releases a creature that is left behind, at once or when it has arrived, and only if this page took control', async (context) => {
  const { server, user } = await begin(context, '?creature=1');
  const isControlled = async (id: number) => (await creatureOf(server, id)).movement.controlled;
  const at = await user.locate(50);
  const PENNANT = '#3d7dff';
  await user.tap('KeyW');
  await user.shows('#orders', 'Under orders');
  await eventually(async () => expect(await user.pixels('#map', PENNANT)).toBeGreaterThan(5));
  await user.page.mouse.click(...at(-25, 25));
  await eventually(async () => expect(await isControlled(1)).toBe(false));
  await eventually(async () => expect(await user.pixels('#map', PENNANT)).toBe(0));

  await user.tap('KeyC');
  await user.shows('#toast', 'Select a creature first');

  await user.page.mouse.click(...at(0, -2));
  await user.shows('#creature-name', 'voltik 1');
  await user.page.mouse.click(...at(-10, 0), { button: 'right' });
  await user.tap('KeyN');
  await user.shows('#creature-name', 'glacira 2');
  expect(await isControlled(1)).toBe(true);
  await server.call('POST', '/v1/worlds/default/step', { ticks: 900 });
  await eventually(async () => expect(await isControlled(1)).toBe(false));
  expect((await creatureOf(server, 1)).x).toBeLessThan(-8);

  // Somebody else plays it, and this page only watches.
  const commands = [
    { type: 'movement.drive', creature: 2, x: 1, z: 0 },
    { type: 'stance.key', creature: 2, key: 'prone', action: 'down' },
  ];
  await server.call('POST', '/v1/worlds/default/commands', { commands });
  await user.shows('#orders', 'Under orders');
  await user.tap('Escape');
  expect(await creatureOf(server, 2)).toMatchObject({ movement: { controlled: true }, stance: { current: 'prone' } });
});

it('gives the keys back to the creature after the list of species', async (context) => {
  const { server, user } = await begin(context, '?creature=1');
  await user.page.getByLabel('Spawn', { exact: true }).check();
  await user.page.getByLabel('Species to spawn').focus();
  await user.tap('KeyC');
  expect((await creatureOf(server, 1)).stance.base).toBe('crouching');
  await user.tap('Space');
  await user.down('KeyS');
  expect(await creatureOf(server, 1)).toMatchObject({ stance: { base: 'standing' }, movement: { moving: true } });
  expect(await user.page.getByLabel('Species to spawn').inputValue()).toBe('embrix');
});
