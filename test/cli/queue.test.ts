import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createServer as createTlsServer } from 'node:tls';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test, type TestContext } from 'vitest';
import { definePlugin, Type } from 'wildtick';
import { folderWith, runCli, startCli, startProgram, type Started } from '../support/cli.ts';
import { freePort } from '../support/ports.ts';
import { needProgram } from '../support/programs.ts';
import { csvIn, seriesIn, sweep, TROUBLE_FILES, troubleSweep } from '../sweep/fixtures.ts';

const LOCK_SECONDS = 1;
/** Several programs start in each test. */
const PATIENT = { timeout: 180_000 };

/** A Redis that saves nothing, a folder, and the commands that use them. */
async function setUp(context: TestContext) {
  const program = needProgram(context, 'redis-server');
  const cwd = folderWith(TROUBLE_FILES);
  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;
  const startRedis = async (): Promise<Started> => {
    const redis = startProgram(program, ['--port', `${port}`, '--bind', '127.0.0.1', '--save', ''], { cwd });
    await redis.prints(/Ready to accept/);
    return redis;
  };
  const startWorker = (flags: string[], env = {}): Started =>
    startCli(['worker', '--workers', '1', '--lock', `${LOCK_SECONDS}`, ...flags], {
      cwd,
      env: { WILDTICK_QUEUE: url, ...env },
    });
  return {
    cwd,
    url,
    redis: await startRedis(),
    startRedis,
    startWorker,
    startSweep: (modes: string): Started => startCli(troubleSweep(modes, '--seeds', '2', '--queue', url), { cwd }),
    csv: (): string => readFileSync(join(cwd, 'sweep.csv'), 'utf8'),
  };
}

/** What one thread makes of the same sweep. */
function expectedCsv(modes: string, tableIn = csvIn): string {
  const trouble = definePlugin({ name: 'trouble', settings: { mode: Type.Number({ default: 0 }) } });
  const scenario = { addPlugins: ['trouble'], creatures: [{ species: 'voltik', count: 5 }] };
  const vary = [`settings.trouble.mode=${modes}`];
  return tableIn(sweep(scenario, { vary, every: 7, seeds: 2, ticks: 200, measure: ['energy.level', 'x'] }, [trouble]));
}

test(
  'the CSV is the same when a worker is killed mid-run, and when Redis loses everything',
  PATIENT,
  async (context) => {
    const { cwd, redis, startRedis, startWorker, startSweep, csv } = await setUp(context);
    const sweeping = startSweep('0,5,6');
    await sweeping.prints(/No worker is connected/);
    const killed = startWorker(['--plugin', 'trouble.ts'], { GATE: 'never' });
    await killed.prints(/at the gate/);
    await killed.stop('SIGKILL');

    const survivor = startWorker(['--plugin', 'trouble.ts'], { GATE: 'gate' });
    await survivor.prints(/at the gate/);
    await redis.stop('SIGKILL');
    await sweeping.prints(/Lost Redis/);
    await startRedis();
    writeFileSync(join(cwd, 'gate'), '');

    expect(await sweeping.ended).toMatchObject({ status: 0 });
    expect(csv()).toBe(expectedCsv('0,5,6'));
    expect(await survivor.stop()).toMatchObject({ status: 0 });
  },
);

test('a long run keeps its lock, and that of a killed worker goes to another', PATIENT, async (context) => {
  const { url, startWorker, startSweep, csv } = await setUp(context);
  const slow = startWorker(['--plugin', 'trouble.ts', '--lock', '2'], { GATE: 'never' });
  const sweeping = startSweep('5');
  await slow.prints(/at the gate/);
  const other = startWorker(['--plugin', 'trouble.ts']);
  await other.prints(/Finished .*seed=2/);
  // Time itself is the input here: the run must outlast its lock.
  await sleep(3000);
  expect(other.output()).not.toContain('seed=1');

  await slow.stop('SIGKILL');
  expect(await sweeping.ended).toMatchObject({ status: 0 });
  expect(csv()).toBe(expectedCsv('5'));
  const client = new Redis(url);
  onTestFinished(() => client.disconnect());
  expect(await client.keys('{wildtick}:wildtick:*-[12]'), 'jobs left in Redis').toEqual([]);
});

test(
  'a worker with other code refuses and says why, and one that is stopped hands its run back',
  PATIENT,
  async (context) => {
    const { cwd, startWorker, startSweep, csv } = await setUp(context);
    writeFileSync(join(cwd, 'edited.ts'), TROUBLE_FILES['trouble.ts'].replace('tick !== 3', 'tick !== 4'));
    const edited = startWorker(['--plugin', 'edited.ts']);
    const reason =
      /refuses a job. It has the plugin "trouble" in version 1 \(source \w+\), and the sweep has version 1/;
    expect(await startSweep('5').ended).toMatchObject({ status: 2, stderr: expect.stringMatching(reason) });
    expect(edited.output()).toMatch(reason);

    // With a lock of an hour, only handing back can free its run.
    const leaving = startWorker(['--plugin', 'trouble.ts', '--lock', '3600'], { GATE: 'never' });
    await leaving.prints(/waits for jobs/);
    const sweeping = startSweep('5');
    await leaving.prints(/at the gate/);
    await startWorker(['--plugin', 'trouble.ts']).prints(/waits for jobs/);
    expect(await leaving.stop()).toMatchObject({ status: 0 });
    expect(await sweeping.ended).toMatchObject({ status: 0 });
    expect(csv()).toBe(expectedCsv('5'));
  },
);

test('a cluster does as well as one server, and series come through the queue', PATIENT, async (context) => {
  const cwd = folderWith(TROUBLE_FILES);
  const [port, busPort] = [await freePort(), await freePort()];
  const flags = `--port ${port} --bind 127.0.0.1 --requirepass sesame --cluster-enabled yes --cluster-port ${busPort} --cluster-announce-ip 127.0.0.1`;
  const redis = startProgram(needProgram(context, 'redis-server'), flags.split(' '), { cwd });
  await redis.prints(/Ready to accept/);
  const url = `redis://:sesame@127.0.0.1:${port}`;
  const client = new Redis(url);
  onTestFinished(() => client.disconnect());
  await client.call('CLUSTER', 'ADDSLOTSRANGE', 0, 16_383);
  await redis.prints(/Cluster state changed: ok/);
  startCli(['worker', '--workers', '1', '--plugin', 'trouble.ts', '--queue', url], { cwd });
  expect(
    await runCli(troubleSweep('0', '--seeds', '2', '--queue', url, '--series', 's.csv', '--every', '7'), { cwd }),
  ).toMatchObject({ status: 0 });
  expect(readFileSync(join(cwd, 'sweep.csv'), 'utf8')).toBe(expectedCsv('0'));
  expect(readFileSync(join(cwd, 's.csv'), 'utf8')).toBe(expectedCsv('0', seriesIn));
});

test('rediss:// names the server in its handshake', async () => {
  const names: string[] = [];
  const server = createTlsServer({ SNICallback: (name, done) => (names.push(name), done(new Error('Enough.'))) });
  onTestFinished(() => void server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `rediss://localhost:${(server.address() as AddressInfo).port}`;
  await runCli(['worker', '--queue', url]);
  expect(names[0]).toBe('localhost');
});

test('a Redis that hangs up is one clear line, without the password', async () => {
  const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const address = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const { status, stderr } = await runCli(['sweep', 'meadow', '--queue', `redis://:sesame@${address}`], {
    cwd: folderWith(),
  });
  expect(status).toBe(2);
  expect(stderr).toMatch(
    new RegExp(`^error: Cannot use Redis at ${address}: .* Start redis-server, or correct --queue.\\n$`),
  );
  expect(stderr).not.toContain('sesame');
});
