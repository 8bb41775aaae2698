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
  await call('PATCH', '/v1/worlds/default', { status: 'running' });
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
  await page.mouse.click(...at(20, 20));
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
  for (let n = 0; n < 5; n++) await page.keyboard.press('Control+z');
  await eventually(async () => expect(await terrain()).toEqual({ ...before, ponds: [theirs] }));
  expect((await call('GET', '/v1/worlds/default')).body.status).toBe('running');

  await pick('Pond');
  await user.drag(at(0, 0), at(10, 0), at(30, 30));
  await user.shows('#toast', 'no dry land');
});
