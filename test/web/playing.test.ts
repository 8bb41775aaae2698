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
  expect(first).toMatchObject({ stance: { base: 'standing', current: 'standing' }, movement: { moving: false } });
  expect(second.stance.base).toBe('standing');

  await server.host.send('default', [{ type: 'world.remove', creature: 2 }]);
  await user.shows('#species', 'glacira\n0');
  expect(user.page.url()).not.toContain('creature');
});

it('lets go of a held key when another world is picked', async (context) => {
  const { server, user } = await begin(context, '?creature=1');
  await server.host.create({}, 'other');
  await user.down('KeyZ');
  expect((await creatureOf(server, 1)).stance.current).toBe('prone');
  await user.page.getByLabel('World', { exact: true }).selectOption('other');
  await user.shows('#notice', 'Nobody lives here');
  await eventually(async () => expect((await creatureOf(server, 1)).stance.current).toBe('standing'));
});

it('frees by Escape a creature that a rewind has left holding keys', async (context) => {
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
  await user.tap('Escape');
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
  await user.shows('#events', /shadeyn 3\s+world.spawned/);
  const spawned = await creatureOf(server, 3);
  expect(spawned.x).toBeLessThan(-2);
  expect(spawned.z).toBeCloseTo(0, 0);

  await user.tap('Digit4', { key: '4' });
  await user.tap('Enter');
  const scared = await Promise.all([1, 2, 3].map(async (id) => (await creatureOf(server, id)).flee.scared));
  expect(scared).toEqual([true, false, true]);
  await user.shows('#events', /voltik 1\s+flee.scared/);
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

it('fits a phone, where fingers select, crouch and pinch', async (context) => {
  const phone = { viewport: { width: 360, height: 700 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
  const { server, user } = await begin(context, '', phone);
  const { page, devTools } = user;
  const { x, y } = await middleOf(user);
  await eventually(async () => {
    await page.touchscreen.tap(x, y - 5);
    expect(page.url()).toContain('creature=1');
  });
  await user.shows('#creature-name', 'voltik 1');
  expect(await page.evaluate('[document.documentElement.scrollWidth, map.width]')).toEqual([360, 720]);

  const touch = async (type: 'touchStart' | 'touchMove' | 'touchEnd', ms: number, ...points: [number, number][]) => {
    const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
    await devTools.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: (start + ms) / 1000 });
  };
  const start = Date.now();
  await page.getByLabel('Crouch', { exact: true }).scrollIntoViewIfNeeded();
  const button = (await page.getByLabel('Crouch', { exact: true }).boundingBox())!;
  await touch('touchStart', 0, [button.x + 20, button.y + 10]);
  await touch('touchEnd', 60);
  await user.shows('#stance-base', 'crouching');
  expect((await creatureOf(server, 1)).stance.base).toBe('crouching');

  await touch('touchStart', 1000, [x - 10, y], [x + 10, y]);
  await touch('touchMove', 1100, [x - 120, y], [x + 120, y]);
  await touch('touchEnd', 1200);
  await eventually(() => expect(user.sent.some(({ area }) => area)).toBe(true));
});
