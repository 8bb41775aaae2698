import { expect, it } from 'vitest';
import { startServer } from '../support/server.ts';
import { carefulVisitor, eventually } from './visit.ts';

const open = carefulVisitor();

it("opens with a player's token on that player's creature, and offers only what it may do", async (context) => {
  const server = await startServer({ token: 'full-token' });
  const call = async (method: string, path: string, body?: object) =>
    (await server.call(method, `/v1/worlds/arena${path}`, body, { authorization: 'Bearer full-token' })).body;
  const creatures = [
    { species: 'embrix', x: 10, z: 0 },
    { species: 'voltik', x: 0, z: 0 },
    { species: 'verdox', x: -25, z: -25 },
  ];
  await call('PUT', '', { terrain: { halfSize: 30 }, creatures });
  const player = await call('POST', '/players', { creatures: [2], commands: ['movement.drive'], radius: 15 });
  // Any request that its token does not cover would be a 403 in the console, and fail the test.
  const user = await open(context, `${server.url}/#token=${player.token}`, { expected: /401/ });
  const { page } = user;
  await user.shows('#status', 'paused · player');
  await user.shows('#creature-name', 'voltik 2');
  await user.shows('#gauges', /energy\s+100/);
  const offered = async () =>
    (await page.locator(':is(header, main, #stance) :is(button, select, label):visible').allInnerTexts()).filter(
      Boolean,
    );
  expect(await offered()).toEqual(['Select']);

  await user.down('KeyD');
  await call('POST', '/step', { ticks: 120 });
  await user.up('KeyD', 500);
  expect((await call('GET', '/creatures/2')).x).toBeGreaterThan(1);
  await user.tap('KeyC');
  await user.shows('#toast', 'may not send stance.key');

  const at = await user.locate(30);
  const { x, z } = await call('GET', '/creatures/1');
  await eventually(async () => expect(await user.pixels('#map', '#ff5738', at(x, z - 2))).toBeGreaterThan(20));
  expect(await user.pixels('#map', '#38d157')).toBe(0);
  await page.mouse.click(...at(x, z - 2));
  await user.shows('#creature-name', 'embrix 1');
  await user.tap('KeyW');
  await user.shows('#toast', 'not yours');
  await user.tap('KeyN');
  await user.shows('#creature-name', 'voltik 2');

  // New rights show at once. Without the species of others, they are strangers.
  await call('PATCH', `/players/${player.id}`, { commands: ['movement.goTo', 'stance.key'], fields: ['x', 'z'] });
  await eventually(async () => expect((await offered()).join()).toMatch(/^Select,Send,.*Crouch/s));
  await eventually(async () => expect(await user.pixels('#map', '#a3a3a3', at(x, z - 2))).toBeGreaterThan(0));
  await user.tap('KeyC');
  await user.shows('#stance-current', 'crouching');

  await call('DELETE', `/players/${player.id}`);
  await user.shows('#notice', 'needs a token');
});
