import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { folderWith, MAIN, runCli, serveCli, startProgram } from '../../support/cli.ts';
import { callerOf, type Call } from '../../support/server.ts';
import { GLADE } from '../support.ts';
import { author, barriers, lobby, scares, spawner, stepper, type Writer } from './writers.ts';

const KILLS = 20;
/** Optimising its code would never pay. */
const SHORT_LIVED = ['--no-opt', '--single-threaded-gc'];
const FLAGS = [
  '--port=0',
  '--checkpoint-ticks=25',
  '--max-history-bytes=200000',
  '--log-level=silent',
  '--watch',
  '--token=full',
];
/** For each life in turn. */
const THREADS = [2, 0, 1, 0];
/** Whether the plugin is edited in a life, and the kill then comes before or after its reload. */
const EDITS = [undefined, 'unseen', undefined, 'reloaded', undefined] as const;

/** Writes until the server is gone. */
async function keepWriting(writer: Writer, call: Call): Promise<void> {
  for (;;) {
    const reply = await writer.write(call).catch((error: NodeJS.ErrnoException) => {
      if (!['ECONNRESET', 'ECONNREFUSED', 'EPIPE'].includes(error.code ?? '')) throw error;
    });
    if (!reply) return;
    expect(reply.status, JSON.stringify(reply.body)).toBeLessThan(300);
  }
}

it(`loses no acknowledged write to ${KILLS} kills under load`, { timeout: 300_000 }, async () => {
  const folder = folderWith();
  const plugin = join(folder, 'tally.mjs');
  const args = [
    ...FLAGS,
    `--data=${join(folder, 'data')}`,
    `--plugin=${plugin}`,
    '--max-player-messages-per-second=20000',
  ];
  const moments = fc.sample(fc.noBias(fc.nat(150)), { seed: 6, numRuns: KILLS });
  const edited = author(plugin);
  const writers = [
    stepper('a', GLADE, scares),
    stepper('b', { ...GLADE, addPlugins: ['collision', 'navigation'] }, barriers),
    spawner(),
    lobby(),
    edited,
  ];

  for (let life = 0; life <= KILLS; life++) {
    const server = startProgram(process.execPath, [
      ...SHORT_LIVED,
      MAIN,
      'serve',
      ...args,
      `--threads=${THREADS[life % THREADS.length]}`,
    ]);
    const [, url] = await server.prints(/Wildtick is at (\S+)\s/);
    const call: Call = (method, path, body, headers = { authorization: 'Bearer full' }) =>
      callerOf(url!)(method, path, body, headers);
    if (life === 0) for (const writer of writers) await writer.setUp(call);
    await Promise.all(writers.map((writer) => writer.check(call)));
    if (life === KILLS) break;

    const edit = EDITS[life % EDITS.length];
    if (edit === 'reloaded') {
      for (edited.edit(); !edited.isEditLive(); await sleep(10)) await edited.write(call);
    }
    // So each has had a reply in each life.
    for (const { status } of await Promise.all(writers.map((writer) => writer.write(call))))
      expect(status).toBeLessThan(300);
    if (edit === 'unseen') edited.edit();
    const writing = writers.map((writer) => keepWriting(writer, call));
    await Promise.all([sleep(moments[life]).then(() => server.stop('SIGKILL')), ...writing]);
  }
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
