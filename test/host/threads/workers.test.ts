// Real worker threads, through the built package.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { createWorld, energy, restoreWorld } from 'wildtick';
import { createServer } from 'wildtick/server';
import { TestSocket } from '../../api/stream/test-socket.ts';
import { folderWith, serveCli, startProgram } from '../../support/cli.ts';
import { callerOf } from '../../support/server.ts';
import { coded, GLADE, scare } from '../support.ts';

const TROUBLE = `import { existsSync } from 'node:fs';
import { definePlugin } from 'wildtick';
export default definePlugin({ name: 'trouble', commands: { exit: {}, spin: {} } }, {
  step() {
    if (existsSync('exit')) process.exit(7);
    if (existsSync('spin')) for (;;);
  },
  commands: { exit: () => process.exit(7), spin() { console.log('spinning'); for (;;); } },
});`;
const TROUBLED = { ...GLADE, addPlugins: ['trouble'] };

async function serve(cwd: string, ...flags: string[]) {
  const server = await serveCli(['--threads', '2', ...(flags.includes('--watch') ? [] : ['--empty']), ...flags], {
    cwd,
  });
  const call = callerOf(server.url);
  const world = async (method: string, path: string, body?: unknown) =>
    (await call(method, `/v1/worlds/${path}`, body)).body;
  return { ...server, call, world };
}

const serveTrouble = (cwd: string, ...flags: string[]) => serve(cwd, '--plugin', 'trouble.js', ...flags);
const troubleFolder = () => folderWith({ 'trouble.js': TROUBLE });

it.each([0, 3])(
  'forks, batch steps and large transfers give the hashes of the library with %i threads',
  async (threads) => {
    const { call, world } = await serve(folderWith(), '--threads', String(threads));
    const twin = createWorld(GLADE);
    await world('PUT', 'a', GLADE);
    await world('POST', 'a/step', { ticks: 50, commands: [scare(1)] });
    await world('POST', 'a/fork', { id: 'b' });
    await world('POST', 'a/fork', { id: 'c', tick: 20 });
    await call('POST', '/v1/step', {
      worlds: [
        { id: 'a', ticks: 50 },
        { id: 'b', ticks: 50 },
        { id: 'c', ticks: 80 },
      ],
    });
    twin.send(scare(1));
    twin.step(100);
    for (const id of 'abc') expect(await world('GET', `${id}/hash`)).toEqual({ tick: 100, hash: twin.hash() });
    const { worlds } = (await call('GET', '/v1/worlds')).body;
    const places = { 0: [undefined, undefined, undefined], 3: [0, 1, 2] }[threads];
    expect(worlds.map(({ thread }: { thread: number }) => thread)).toEqual(places);
    expect((await call('GET', '/metrics')).body).toContain('wildtick_ticks_total 230');
    if (threads !== 3) return;

    const large = createWorld({ creatures: [{ species: 'voltik', count: 80_000 }] });
    expect(large.snapshot().length).toBeGreaterThan(8 * 1024 * 1024);
    await call('PUT', '/v1/worlds/large/snapshot', large.snapshot(), { 'content-type': 'application/octet-stream' });
    await world('POST', 'large/fork', { id: 'copy' });
    expect(restoreWorld(await world('GET', 'copy/snapshot')).hash()).toBe(large.hash());
    expect((await world('GET', 'copy/creatures?limit=30000')).creatures).toHaveLength(30_000);
  },
);

describe('a worker that dies', () => {
  async function killed(...flags: string[]) {
    const cwd = troubleFolder();
    const server = await serveTrouble(cwd, ...flags);
    await server.world('PUT', 'w', TROUBLED);
    await server.world('PUT', 'other', GLADE);
    await server.world('POST', 'w/step', { ticks: 30, commands: [scare(1)] });
    const hash = await server.world('GET', 'w/hash');
    const socket = await TestSocket.open(server);
    const reply = await server.call('POST', '/v1/worlds/w/commands', { commands: [{ type: 'trouble.exit' }] });
    expect(reply).toMatchObject({ status: 503, body: { code: 'thread_failed' } });
    expect(await socket.closed).toBe(1011);
    expect(await server.world('POST', 'other/step', {})).toMatchObject({ tick: 1, epoch: 1 });
    return { ...server, cwd, hash };
  }

  it('is replaced, and its worlds are listed as failed with the reason', async () => {
    const { world } = await killed();
    expect(await world('GET', 'w')).toMatchObject({
      status: 'failed',
      creatureCount: 6,
      error: coded('thread_failed', 'code 7'),
    });
    expect(await world('PUT', 'w', GLADE)).toMatchObject({ status: 'paused', epoch: 2, thread: 0 });
  });

  it('gives its stored worlds back, but for one that keeps killing it', async () => {
    const { world, hash, cwd } = await killed('--data', 'data');
    expect([await world('GET', 'w/hash'), (await world('GET', 'w')).epoch]).toEqual([hash, 2]);
    await world('PUT', 'neighbour', GLADE);
    await world('POST', 'neighbour/step', { ticks: 3 });
    writeFileSync(join(cwd, 'exit'), '');
    expect(await world('POST', 'w/step', {})).toMatchObject({ code: 'thread_failed' });
    expect(await world('GET', 'w')).toMatchObject({ status: 'failed', error: coded('thread_failed') });
    expect(await world('GET', 'neighbour')).toMatchObject({ status: 'paused', tick: 3, thread: 0, epoch: 2 });
  });
});

it('a hook that does not return holds up neither requests, nor the other thread, nor SIGTERM', async () => {
  const cwd = troubleFolder();
  const server = await serveTrouble(cwd, '--max-tick-seconds', '3600');
  await server.world('PUT', 'w', TROUBLED);
  await server.world('PUT', 'other', GLADE);
  await server.world('POST', 'w/step', { ticks: 30 });
  const spinning = server.world('POST', 'w/commands', { commands: [{ type: 'trouble.spin' }] }).catch(() => {});
  await server.prints(/spinning/);
  expect(await server.world('POST', 'other/step', { ticks: 5 })).toMatchObject({ tick: 5 });
  for (const path of ['/health', '/metrics']) expect(await server.call('GET', path)).toMatchObject({ status: 200 });
  expect(await server.stop()).toMatchObject({ status: 0 });
  await spinning;
});

it('a stored world whose plugin now loops fails by itself, after the server has begun to listen', async () => {
  const cwd = troubleFolder();
  const next = await serveTrouble(cwd, '--data', 'data', '--threads', '0');
  await next.world('PUT', 'w', TROUBLED);
  await next.world('PUT', 'other', GLADE);
  await next.world('POST', 'w/step', { ticks: 33 });
  await next.world('POST', 'other/step', { ticks: 5 });
  await next.stop('SIGKILL');
  writeFileSync(join(cwd, 'spin'), '');
  const last = await serveTrouble(cwd, '--data', 'data', '--max-tick-seconds', '2', '--threads', '0');
  expect((await last.call('GET', '/v1/worlds')).body.worlds).toMatchObject([
    { id: 'other', status: 'paused', tick: 5 },
    { id: 'w', status: 'failed', tick: 33, error: { plugin: 'trouble', hook: 'step' } },
  ]);
});

it('a server whose stored worlds fill maxWorlds starts without a default one', async () => {
  const cwd = folderWith();
  const first = await serve(cwd, '--data', 'data', '--threads', '0');
  await first.world('PUT', 'a', GLADE);
  await first.stop();
  const next = await serveCli(['--data', 'data', '--max-worlds', '1'], { cwd });
  await next.prints(/no world "default".*maxWorlds/);
  expect((await callerOf(next.url)('GET', '/v1/worlds')).body.worlds).toMatchObject([{ id: 'a' }]);
});

describe('createServer', () => {
  it('takes threads and the files of plugins, and lets the process end when it closes', async () => {
    const entry = new URL('../../../dist/server.js', import.meta.url);
    const program = `const app = await (await import('${entry}')).createServer({ threads: 1, plugins: ['trouble.js'] });
      console.log((await app.inject({ method: 'POST', url: '/v1/worlds', body: { plugins: ['trouble'] } })).body);
      await app.close();`;
    const { ended } = startProgram(process.execPath, ['--input-type=module', '-e', program], { cwd: troubleFolder() });
    expect(JSON.parse((await ended).stdout)).toMatchObject({ plugins: ['trouble'], thread: 0 });
  });

  it('refuses plugin objects beside threads', async () => {
    await expect(createServer({ threads: 1, catalog: [energy] })).rejects.toMatchObject(
      coded('invalid_argument', 'threads: 0'),
    );
  });
});

it.each(['0', '2'])(
  '--watch reloads a plugin with what it imports, and survives a broken edit (%s threads)',
  async (threads) => {
    const plugin = (fields: string) => `import { definePlugin, field } from 'wildtick';
import { by } from './by.ts';
export default definePlugin({ name: 'adder', fields: { ${fields} } }, { step({ fields }) { fields.total[0] += by; } });`;
    const cwd = folderWith({ 'adder.ts': plugin('total: field.number()'), 'by.ts': 'export const by: number = 1;' });
    const save = (name: string, text: string) => writeFileSync(join(cwd, name), text);
    const server = await serve(cwd, '--plugin', 'adder.ts', '--watch', '--threads', threads);
    const ids = ['w', 'v'];
    const totals = () =>
      Promise.all(
        ids.map(
          async (id) => (await server.world('POST', `${id}/step`, { observe: { ids: [1] } })).creatures[0].adder.total,
        ),
      );
    const reaches = (epoch: number) =>
      vi.waitUntil(
        async () =>
          (await server.call('GET', '/v1/worlds')).body.worlds.every((one: { epoch: number }) => one.epoch === epoch),
        30_000,
      );
    await server.world('DELETE', 'default');
    for (const id of ids) await server.world('PUT', id, { ...GLADE, addPlugins: ['adder'] });
    const socket = await TestSocket.open(server);
    expect(await totals()).toEqual([1, 1]);

    save('by.ts', 'export const by: number = 10;');
    await reaches(2);
    expect(await totals()).toEqual([11, 11]);

    save('by.ts', '\nexport const by: number = ;');
    await server.prints(/by\.ts:2.*The old code runs on/);
    expect(await totals()).toEqual([21, 21]);

    save('by.ts', "export { by } from './later.ts';");
    await server.prints(/later\.ts.*The old code runs on/);
    save('adder.ts', plugin('total: field.number(), mood: field.number()'));
    save('later.ts', 'export const by = 100;');
    await reaches(3);
    expect(await totals()).toEqual([121, 121]);
    const { fields } = await socket.next(({ type, world }) => type === 'hello' && world.epoch === 3);
    expect(fields).toContainEqual(expect.objectContaining({ name: 'adder.mood' }));
    expect(JSON.stringify((await server.call('GET', '/v1/plugins')).body)).toContain('mood');
  },
);
