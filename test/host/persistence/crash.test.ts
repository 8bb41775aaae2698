import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createWorld } from 'wildtick';
import { folderWith, runCli, serveCli } from '../../support/cli.ts';
import { callerOf, type Call } from '../../support/server.ts';
import { GLADE, scare } from '../support.ts';

const KILLS = 20;
const FLAGS = ['--checkpoint-ticks', '25', '--max-history-bytes', '200000', '--log-level', 'silent'];
const STEPPED = ['a', 'b', 'c'];

/** A world's nth write. Each takes three ticks, so the tick says how many the world has had. */
const writeOf = (n: number) => ({ ticks: 3, commands: [{ ...scare(1 + (n % 6)), x: n % 30 }] });

/** Writes until the server is gone. `write` gives the status of its reply. */
async function keepWriting(write: () => Promise<number>): Promise<void> {
  for (;;) {
    const status = await write().catch(() => undefined);
    if (status === undefined) return;
    expect(status).toBe(200);
  }
}

it(`loses no acknowledged write to ${KILLS} kills under load`, { timeout: 300_000 }, async () => {
  const data = folderWith();
  const moments = fc.sample(fc.noBias(fc.nat(150)), { seed: 6, numRuns: KILLS });
  const stepped = STEPPED.map((id) => ({ id, acknowledged: 0, twin: createWorld(GLADE) }));
  /** The running world gets a new creature with each write, and the reply says at which tick. */
  const spawn = { type: 'world.spawn', species: 'voltik' } as const;
  const running = { ticks: [] as number[], twin: createWorld(GLADE) };

  async function setUp(call: Call): Promise<void> {
    for (const id of [...STEPPED, 'running']) await call('PUT', `/v1/worlds/${id}`, GLADE);
    await call('PATCH', '/v1/worlds/running', { status: 'running', speed: 5 });
  }

  async function checkStepped(call: Call): Promise<void> {
    for (const world of stepped) {
      const { body } = await call('GET', `/v1/worlds/${world.id}/hash`);
      // The one write that was under way is there whole, or not at all.
      expect([world.acknowledged, world.acknowledged + 1]).toContain(body.tick / 3);
      while (world.twin.tick < body.tick) {
        world.twin.sendAll(writeOf(world.twin.tick / 3).commands);
        world.twin.step(3);
      }
      expect(body.hash).toBe(world.twin.hash());
      world.acknowledged = body.tick / 3;
    }
  }

  async function checkRunning(call: Call): Promise<void> {
    const { twin, ticks } = running;
    const { body: recovered } = await call('GET', '/v1/worlds/running');
    expect(recovered.status).toBe('running');
    await call('PATCH', '/v1/worlds/running', { status: 'paused' });
    const unacknowledged = recovered.creatureCount - twin.creatureCount - ticks.length;
    expect([0, 1]).toContain(unacknowledged);
    const { body } = await call('GET', '/v1/worlds/running/hash');
    for (const tick of ticks.splice(0)) {
      twin.step(tick - twin.tick);
      twin.send(spawn);
    }
    // No reply told the tick of a write that was cut off, so each that it could have had is tried.
    const endOf = (world: typeof twin) => (world.step(body.tick - world.tick), world.hash());
    for (; unacknowledged === 1 && twin.tick <= body.tick; twin.step()) {
      const guess = twin.fork();
      guess.send(spawn);
      if (endOf(guess) !== body.hash) continue;
      twin.send(spawn);
      break;
    }
    expect(endOf(twin)).toBe(body.hash);
    await call('PATCH', '/v1/worlds/running', { status: 'running' });
  }

  for (let life = 0; life <= KILLS; life++) {
    const server = await serveCli(['--data', data, '--threads', life % 2 === 0 ? '2' : '0', ...FLAGS]);
    const call = callerOf(server.url);
    if (life === 0) await setUp(call);
    await Promise.all([checkStepped(call), checkRunning(call)]);
    if (life === KILLS) break;

    let onReply!: () => void;
    const firstReply = new Promise<void>((resolve) => (onReply = resolve));
    const writers = stepped.map((world) =>
      keepWriting(async () => {
        const { status } = await call('POST', `/v1/worlds/${world.id}/step`, writeOf(world.acknowledged));
        world.acknowledged++;
        onReply();
        return status;
      }),
    );
    const spawner = keepWriting(async () => {
      const { status, body } = await call('POST', '/v1/worlds/running/commands', { commands: [spawn] });
      running.ticks.push(body.tick);
      return status;
    });
    await firstReply;
    await sleep(moments[life]);
    await Promise.all([server.stop('SIGKILL'), ...writers, spawner]);
  }
  expect(stepped.reduce((sum, { acknowledged }) => sum + acknowledged, 0)).toBeGreaterThanOrEqual(KILLS);
});

it('a second server on a folder is refused, and SIGTERM ends the first amid a huge step', async () => {
  const data = folderWith();
  const server = await serveCli(['--data', data]);
  const second = await runCli(['serve', '--port', '0', '--data', data]);
  expect(second).toMatchObject({ status: 2, stderr: expect.stringContaining('Another server is using') });

  const call = callerOf(server.url);
  await call('PUT', '/v1/worlds/a', { creatures: [{ species: 'voltik', count: 5000 }] });
  const step = call('POST', '/v1/worlds/a/step', { ticks: 1_000_000 }).catch(() => undefined);
  while ((await call('GET', '/v1/worlds/a')).body.tick === 0);
  expect(await server.stop()).toMatchObject({ status: 0 });
  expect((await step)?.status).not.toBe(200);

  const { body } = await callerOf((await serveCli(['--data', data])).url)('GET', '/v1/worlds/a');
  expect(body).toMatchObject({ status: 'paused', creatureCount: 5000, tick: 0 });
});
