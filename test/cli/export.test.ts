import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { McapIndexedReader } from '@mcap/core';
import { expect, test } from 'vitest';
import { createWorld } from 'wildtick';
import { folderWith, runCli } from '../support/cli.ts';
import { startServer } from '../support/server.ts';

test('an MCAP file is indexed, and a scene from its middle is complete', async () => {
  const cwd = folderWith({});
  expect(await runCli(['export', 'meadow', '--seconds', '10', '--out', 'my run.MCAP'], { cwd })).toMatchObject({
    status: 0,
  });
  const bytes = readFileSync(join(cwd, 'my run.MCAP'));
  const readable = {
    size: async () => BigInt(bytes.length),
    read: async (at, size) => bytes.subarray(Number(at), Number(at + size)),
  };
  const reader = await McapIndexedReader.Initialize({ readable });
  const counts = [...reader.channelsById.values()].map(({ id, topic }) => [
    topic,
    Number(reader.statistics.channelMessageCounts.get(id)),
  ]);
  const world = createWorld({ extends: 'meadow' });
  const halfway = world.fork();
  halfway.step(300);
  expect(reader.chunkIndexes.length).toBeGreaterThan(1);
  expect(Object.fromEntries(counts)).toEqual({
    '/terrain': 1,
    '/creatures': 101,
    '/things': 101,
    '/stats': 101,
    '/events': world.step(600).events.length,
  });

  const { value } = await reader
    .readMessages({ topics: ['/creatures'], startTime: 5_000_000_000n, validateCrcs: true })
    .next();
  const { entities } = JSON.parse(new TextDecoder().decode(value.data));
  expect(entities.flatMap(({ cubes }) => cubes.map(({ pose }) => pose.position.x))).toEqual(
    halfway.creatures().map(({ x }) => expect.closeTo(x, 2)),
  );
});

test('JSON Lines hold the first tick, every Nth and the last, with all events', async () => {
  const { stdout } = await runCli([
    'export',
    'meadow',
    '--ticks',
    '500',
    '--every',
    '200',
    '--seed',
    '3',
    '--format',
    'jsonl',
  ]);
  const lines = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const world = createWorld({ extends: 'meadow', seed: 3 });
  expect(lines.map(({ tick }) => tick)).toEqual([0, 200, 400, 500]);
  expect(lines.flatMap(({ events }) => events)).toEqual(world.step(500).events);
  expect(lines.at(-1).creatures).toEqual(world.creatures());
});

test("a recording's CSV has the columns of every plugin that it ever had", async () => {
  const { call } = await startServer();
  const creatures = [{ species: 'embrix', x: 1.5, z: 0 }, { species: 'voltik' }];
  await call('PUT', '/v1/worlds/w', { tickRate: 10, plugins: ['movement'], creatures });
  await call('POST', '/v1/worlds/w/step');
  await call('PATCH', '/v1/worlds/w/scenario', { addPlugins: ['flee'] });
  await call('POST', '/v1/worlds/w/step');
  await call('POST', '/v1/worlds/w/commands', { commands: [{ type: 'flee.scare', creature: 1, x: 0, z: 0 }] });
  const cwd = folderWith({ 'w.rec': (await call('GET', '/v1/worlds/w/recording')).body });
  const { stdout } = await runCli('export w.rec --every 1 --fields x,flee --species embrix --format csv'.split(' '), {
    cwd,
  });
  expect(stdout).toBe(
    'tick,time,id,x,flee.scared,flee.sprinting\n0,0,1,1.5,,\n1,0.1,1,1.5,false,false\n2,0.2,1,1.5,true,true\n',
  );
});

const BOMB = `import { definePlugin } from 'wildtick';
export default definePlugin({ name: 'bomb' }, { step({ tick }) { if (tick === 50) throw new Error('boom'); } });`;

test.each([
  ['meadow --out a.txt', 'ends in .mcap, .csv, .jsonl'],
  ['meadow --out a.csv --fields energy.levl', 'Did you mean "energy.level"?'],
  ['meadow --out nowhere/a.csv', 'Cannot write nowhere/a.csv'],
  ['bomb.yaml --plugin bomb.js --out a.csv', 'failed in step at tick 50'],
])('export %s says what is wrong, and leaves no file', async (args, message) => {
  const cwd = folderWith({ 'bomb.js': BOMB, 'bomb.yaml': 'extends: meadow\naddPlugins: [bomb]' });
  const { status, stderr } = await runCli(['export', ...args.split(' ')], { cwd });
  expect([status > 0, stderr]).toEqual([true, expect.stringContaining(message)]);
  expect(readdirSync(cwd).sort()).toEqual(['bomb.js', 'bomb.yaml']);
});
