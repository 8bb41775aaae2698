import { cp, mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join as joinPath } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createWorld } from 'wildtick';
import { parse } from 'yaml';
import { blocksOf } from '../../support/markdown.ts';
import { keepsake } from '../../host/keepsake.ts';
import { bearer, PARK, RIGHTS, serveGame, servePark, TELL, W } from './support.ts';

async function temporaryFolder(): Promise<string> {
  const folder = await mkdtemp(joinPath(tmpdir(), 'wildtick-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  return folder;
}

test.each([{ rate: 240 }, { rate: undefined, every: 1000 }])(
  'a player whose creature dies keeps its socket (%j), and PATCH gives it another at once',
  async (pace) => {
    const { join, watch, admin, host } = await servePark();
    const player = await join();
    const stream = watch(player.token, { ...pace, reconnect: false });
    const heard: unknown[] = [];
    stream.on('event', ({ type, creature }) => heard.push([type, creature]));
    expect([...(await stream.until()).creatures.ids]).toEqual([1, 2]);
    await host.send('w', [{ type: 'world.remove', creature: 1 }]);
    await admin('PATCH', player.path, { creatures: [1, 3] });
    const { creatures } = await stream.until((frame) => frame.creatures.ids[0] === 3);
    expect(creatures.rows()).toMatchObject([{ id: 3, gossip: { told: 0 } }]);
    expect(stream.hello!.player!.creatures).toEqual([1, 3]);
    expect(heard).toEqual([['world.removed', 1]]);
    expect((await stream.send({ ...TELL, creature: 3 })).ok).toBe(true);
  },
);

test('a creature that is taken from a player stops driving', async () => {
  const { join, watch, admin, host } = await servePark({}, { creatures: PARK.creatures });
  const player = await join({ creatures: [1], commands: ['movement.drive'] });
  await watch(player.token).send({ type: 'movement.drive', creature: 1, x: 1, z: 0 });
  await host.step('w', { ticks: 60 });
  expect(await host.creature('w', 1)).not.toMatchObject({ movement: { speed: 0 } });
  await admin('PATCH', player.path, { creatures: [2] });
  await host.step('w', { ticks: 120 });
  expect(await host.creature('w', 1)).toMatchObject({ movement: { speed: 0 } });
});

test('players last through a change of scenario and a rewind, which takes the creatures born later', async () => {
  const { join, admin, host } = await servePark();
  await host.step('w', { ticks: 2 });
  await host.step('w', { commands: [{ type: 'world.spawn', species: 'embrix' }] });
  const player = await join({ ...RIGHTS, creatures: [1, 4] });
  await admin('PATCH', `${W}/scenario`, { addPlugins: ['movement'] });
  expect((await player.send({ ...TELL, creature: 4 })).status).toBe(200);
  await admin('POST', `${W}/rewind`, { tick: 2 });
  await host.send('w', [{ type: 'world.spawn', species: 'voltik', x: 0, z: 0 }]);
  expect((await player.send({ ...TELL, creature: 4 })).status).toBe(403);
  expect((await player.send(TELL)).status).toBe(200);
  await admin('POST', `${W}/fork`, { id: 'copy' });
  expect(await host.players('copy')).toEqual([]);
});

test.each([
  ['POST', `${W}/reset`, {}, 'unauthorized'],
  ['POST', `${W}/step`, { reset: true }, 'unauthorized'],
  ['PUT', W, PARK, 'unauthorized'],
  ['DELETE', W, undefined, 'world_not_found'],
])('%s %s ends the players, also in the data folder', async (method, path, body, code) => {
  const data = await temporaryFolder();
  const { join, watch, admin, close } = await servePark({ data });
  const player = await join();
  const stream = watch(player.token);
  await stream.until();
  await admin(method, path, body);
  await expect(stream.until(() => false)).rejects.toMatchObject({ code });
  expect(stream.hello!.world.epoch).toBe(1);
  expect((await player.send(TELL)).status).toBe(401);
  await close();
  expect((await (await serveGame({ data })).call('GET', '/v1/server', undefined, bearer(player.token))).status).toBe(
    401,
  );
});

test('players outlive a restart as they were changed, and no token is in the data folder', async () => {
  const data = await temporaryFolder();
  const first = await servePark({ data });
  const [kept, removed, last] = [await first.join(), await first.join(), await first.join()];
  await first.admin('PATCH', kept.path, { radius: 5 });
  await first.admin('DELETE', removed.path);
  await kept.send(TELL);
  await last.send({ type: 'gossip.trip', creature: 1 });
  const before = [await first.host.players('w'), await first.host.hash('w')];
  expect(before[0]).toMatchObject([{ radius: 5 }, { suspended: ['gossip.trip'] }]);
  await first.close();
  for (const name of await readdir(data)) {
    expect((await readFile(joinPath(data, name))).includes(kept.token.slice(2)), name).toBe(false);
  }

  const { host, call } = await serveGame({ data });
  const statusOf = async (token: string) => (await call('GET', '/v1/server', undefined, bearer(token))).status;
  expect([await statusOf(kept.token), await statusOf(removed.token)]).toEqual([200, 401]);
  expect([await host.players('w'), await host.hash('w')]).toEqual(before);
});

test('a data folder of format 1 has no players, and takes some', async () => {
  const data = await temporaryFolder();
  await cp('test/fixtures/format-1/data', data, { recursive: true });
  const first = await serveGame({ data, catalog: [keepsake] });
  const { id } = (await first.host.list()).find(({ status }) => status === 'paused')!;
  const hash = await first.host.hash(id);
  expect(await first.host.players(id)).toEqual([]);
  const { token } = await first.join({}, `/v1/worlds/${id}`);
  await first.close();
  const { call, host } = await serveGame({ data, catalog: [keepsake] });
  expect((await call('GET', '/v1/server', undefined, bearer(token))).body.player.world).toBe(id);
  expect(await host.hash(id)).toEqual(hash);
});

test("the manual's recipe gives a creature that answers its keys at once, and is never taken over", async () => {
  const recipe = blocksOf(await readFile('docs/players.md', 'utf8')).find(({ language }) => language === 'yaml')!;
  const world = createWorld({
    ...parse(recipe.code),
    terrain: { ponds: [], obstacles: [{ kind: 'tree', x: 3, z: 0.2, radius: 1 }] },
  });
  const velocity = () => {
    const { heading, movement } = world.creature(1);
    return [movement.speed * Math.sin(heading), movement.speed * Math.cos(heading)];
  };
  for (const x of [1, -1, 1]) {
    world.send({ type: 'movement.drive', creature: 1, x, z: 0 });
    world.step(6);
    // A speedStat of 12, times a speedScale of 0.4.
    expect(velocity()).toEqual([expect.closeTo(4.8 * x), expect.closeTo(0)]);
  }
  expect(world.send({ type: 'flee.scare', creature: 1, x: 0, z: 1 }).ok).toBe(false);
  world.step(120);
  expect(world.creature(1).z).toBeCloseTo(0, 1);
  world.send({ type: 'movement.drive', creature: 1, x: 0, z: 0 });
  expect(world.step(60 * 60 * 30).events.map(({ type }) => type)).not.toContain('sleep.started');
});

test('a running world ticks on while commands always wait for it', async () => {
  const { host } = await servePark();
  await host.control('w', { status: 'running' });
  // Each sends its next as soon as it has an answer, so the queue is never empty.
  const flood = async (): Promise<void> => {
    for (let tick = 0; tick < 5;) ({ tick } = await host.send('w', [TELL]));
  };
  await Promise.all([flood(), flood(), flood()]);
  expect((await host.info('w')).tick).toBeGreaterThanOrEqual(5);
});
