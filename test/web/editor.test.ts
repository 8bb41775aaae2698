import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { startServer } from '../support/server.ts';
import { carefulVisitor, eventually } from './visit.ts';

const open = carefulVisitor();
const near = (value: number) => expect.closeTo(value, 0);

it('places and erases trees, rocks, ponds and ceilings, and undoes only its own work', async (context) => {
  const { url, call } = await startServer();
  await call('PUT', '/v1/worlds/default', {
    terrain: { halfSize: 30, scatter: { bush: 4 } },
    creatures: [{ species: 'voltik' }],
  });
  // So slowly that the page has little to draw.
  await call('PATCH', '/v1/worlds/default', { status: 'running', speed: 0.01 });
  const terrain = async () => (await call('GET', '/v1/worlds/default/scenario')).body.terrain;
  const has = (expected: object) => eventually(async () => expect(await terrain()).toMatchObject(expected));
  const before = await terrain();
  const user = await open(context, url, { reducedMotion: 'reduce', expected: /status of 400/ });
  const { page } = user;
  await user.shows('#population', '1');
  const at = await user.locate(30);
  const pick = (name: string) => page.getByRole('radio', { name, exact: true }).check();
  await pick('Edit');

  await pick('Tree');
  await page.mouse.click(...at(10, -20));
  await pick('Rock');
  await user.drag(at(20, 0), at(23, 0));
  await pick('Pond');
  await user.drag(at(0, 10), at(0, 18));
  await pick('Ceiling');
  await page.mouse.dblclick(...at(20, 20));
  const tree = { kind: 'tree', x: near(10), z: near(-20) };
  const rock = { kind: 'rock', x: near(20), z: near(0), radius: near(3) };
  // The scattered bushes stay where they were, also those that the pond would have turned away.
  await has({
    obstacles: [...before.obstacles, tree, rock],
    ponds: [{ z: near(10), radius: near(8) }],
    ceilings: [{ x: near(20), clearance: 1.2 }],
  });

  await pick('Erase');
  await page.mouse.click(...at(10, -20));
  await has({ obstacles: [...before.obstacles, rock] });
  await user.press('Undo');
  await has({ obstacles: [...before.obstacles, rock, tree] });
  await user.press('Redo');
  await has({ obstacles: [...before.obstacles, rock] });

  const theirs = { x: -20, z: -20, radius: 2 };
  await call('PATCH', '/v1/worlds/default/scenario', { terrain: { ponds: [...(await terrain()).ponds, theirs] } });
  for (let n = 0; n < 6; n++) await page.keyboard.press('Control+z');
  await eventually(async () => expect(await terrain()).toEqual({ ...before, ponds: [theirs] }));
  expect((await call('GET', '/v1/worlds/default')).body.status).toBe('running');

  await pick('Pond');
  await user.drag(at(0, 0), at(10, 0), at(30, 30));
  await user.shows('#toast', 'no dry land');
});

it('draws walls, water and doors, offers collision, and keeps the doors through a reset and in a saved file', async (context) => {
  const { url, call } = await startServer();
  await call('PUT', '/v1/worlds/default', {
    terrain: { halfSize: 30 },
    creatures: [{ species: 'voltik', x: 20, z: 20 }],
  });
  const get = async (path: string) => (await call('GET', `/v1/worlds/default${path}`)).body;
  const hasWalls = (...walls: object[]) =>
    eventually(async () => expect((await get('/scenario')).terrain.walls).toMatchObject(walls));
  const hasDoors = (...doors: object[]) =>
    eventually(async () => expect((await get('/things')).things).toMatchObject(doors));
  const user = await open(context, url);
  const { page } = user;
  await user.shows('#population', '1');
  const at = await user.locate(30);
  const pick = (name: string) => page.getByRole('radio', { name, exact: true }).check();
  await pick('Edit');

  await user.drag(at(0.2, -10.3), at(10, -10), at(19.8, -9.8));
  await user.shows('#confirm', 'Make walls solid?');
  await user.answer('Turn on collision');
  const wall = {
    kind: 'wall',
    points: [
      { x: 0, z: -10 },
      { x: 20, z: -10 },
    ],
  };
  await hasWalls(wall);
  expect((await get('')).plugins).toEqual(expect.arrayContaining(['collision', 'navigation']));
  await eventually(async () => expect(await user.pixels('#ground', '#d3cdbf', at(3, -10))).toBeGreaterThan(20));

  // Two clicks do as well as a drag.
  await pick('Water');
  await page.mouse.click(...at(0, 10));
  await page.mouse.click(...at(15, 10));
  const water = {
    kind: 'water',
    points: [
      { x: near(0), z: near(10) },
      { x: near(15), z: near(10) },
    ],
  };
  await hasWalls(wall, water);
  await eventually(async () => expect(await user.pixels('#ground', '#6fc1d8', at(7, 10))).toBeGreaterThan(50));

  await pick('Door');
  await user.drag(at(8, -10), at(12, -10));
  const door = { type: 'collision.barrier', x: near(8), z: -10, toX: near(12), toZ: -10, open: false };
  await hasDoors(door);
  await hasWalls(water, { points: [{ x: 0 }, { x: near(8) }] }, { points: [{ x: near(12) }, { x: 20 }] });
  await user.press('Undo');
  await hasDoors();
  await hasWalls(water, wall);
  await user.press('Redo');
  await hasDoors(door);

  await pick('Select');
  await eventually(async () => expect(await user.pixels('#map', '#e08a4c', at(10, -10))).toBeGreaterThan(10));
  await page.mouse.click(...at(10, -10));
  await hasDoors({ ...door, open: true });

  const { epoch } = await get('');
  await user.press('Reset');
  await user.answer('Reset');
  await eventually(async () => expect((await get('')).epoch).toBeGreaterThan(epoch));
  await hasDoors({ ...door, open: true });
  const [download] = await Promise.all([page.waitForEvent('download'), user.menu('Save scenario')]);
  await call('PUT', '/v1/worlds/saved', readFileSync(await download.path()));
  expect((await call('GET', '/v1/worlds/saved/things')).body.things).toMatchObject([{ ...door, open: true }]);

  await pick('Edit');
  await pick('Erase');
  await user.drag(at(10, -14), at(10, 14));
  await hasDoors();
  await hasWalls({ kind: 'wall' }, { kind: 'wall' });

  // Tiles can be dug out, and put back.
  const rows = ['###', '#.~', '###'];
  await call('PUT', '/v1/worlds/default', {
    terrain: { tiles: { cell: 20, rows } },
    creatures: [{ species: 'voltik' }],
  });
  await eventually(async () => expect(await user.pixels('#ground', '#6fc1d8', at(20, 0))).toBeGreaterThan(500));
  await page.mouse.click(...at(20, -20));
  await eventually(async () => expect((await get('/scenario')).terrain.tiles.rows).toEqual(['##.', '#.~', '###']));
  await user.press('Undo');
  await eventually(async () => expect((await get('/scenario')).terrain.tiles.rows).toEqual(rows));
});
