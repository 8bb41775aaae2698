import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'libsql';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { definePlugin, field } from 'wildtick';
import { folderWith } from '../../support/cli.ts';
import { needProgram } from '../../support/programs.ts';
import { ON_THREADS } from '../../support/threads.ts';
import { coded, crashed, GLADE, hashOf, key, openGlade, openHost, scare, TIRELESS } from '../support.ts';

function edit(data: string, sql: string): void {
  const database = new Database(join(data, 'worlds.db'));
  database.exec(sql);
  database.close();
}

describe('a restart', () => {
  it.each(['crash', 'shutdown'])('after a %s brings back each world with status, speed and history', async (end) => {
    let data = folderWith();
    const { host, twin } = await openGlade({ data, limits: { checkpointTicks: 50 } });
    await host.step('a', { commands: [scare(1)], ticks: 80 });
    await host.amend('a', { plugins: TIRELESS });
    await host.step('a', { commands: [scare(2)], ticks: 40 });
    await host.send('a', [scare(3)]);
    await host.control('a', { speed: 3 });
    await host.create({ ...GLADE, addPlugins: ['fuse'] }, 'failed');
    await host.step('failed', { ticks: 9 }).catch(() => {});
    await host.create({}, 'gone');
    await host.delete('gone');
    await host.create({}, 'running');
    await host.control('running', { status: 'running' });
    const [a, failed] = await host.list();
    const before = [await hashOf(host), await hashOf(host, 'failed'), (await host.events('a')).seq];
    if (end === 'crash') data = crashed(data);
    await host.close();

    const next = await openHost({ data });
    expect(await next.list()).toMatchObject([
      { ...a, epoch: 3 },
      { ...failed, epoch: 2, status: 'failed', tick: 4 },
      { id: 'running', status: 'running' },
    ]);
    expect([await hashOf(next), await hashOf(next, 'failed'), (await next.events('a')).seq]).toEqual(before);
    await next.rewind('a', 30);
    twin.send(scare(1));
    twin.step(30);
    expect(await hashOf(next)).toBe(twin.hash());
    const { tick } = await next.info('running');
    await vi.waitUntil(async () => (await next.info('running')).tick > tick, 30_000);
  });

  it('has the ticks of a running world that nobody wrote to', async () => {
    const data = folderWith();
    const { host, twin } = await openGlade({ data });
    await host.control('a', { status: 'running' });
    await vi.waitUntil(async () => (await host.info('a')).tick > 10, 30_000);
    const { commits } = await host.metrics();
    await vi.waitUntil(async () => (await host.metrics()).commits > commits, 30_000);
    const next = await openHost({ data: crashed(data) });
    const { tick, hash } = await next.hash('a');
    expect(tick).toBeGreaterThan(10);
    twin.step(tick);
    expect(hash).toBe(twin.hash());
  });

  it('has nothing of a step that was cut off, and all of the write just before it', async () => {
    const data = folderWith();
    const { host, twin } = await openGlade({ data, limits: { checkpointTicks: 5 } });
    const sent = host.send('a', [scare(1)]);
    const step = host.step('a', { commands: [scare(2)], ticks: 1_000_000 }).catch((error: unknown) => error);
    await sent;
    await vi.waitUntil(async () => (await host.info('a')).tick > 20, 30_000);
    await host.create({}, 'b');
    const copy = crashed(data);
    await host.close();
    expect(await step).toMatchObject({ code: 'shutting_down' });
    twin.send(scare(1));
    for (const folder of [copy, data]) expect(await hashOf(await openHost({ data: folder }))).toBe(twin.hash());
  });

  it.each(['crash', 'shutdown'])('after a %s amid a step gives no epoch and no seq again', async (end) => {
    let data = folderWith();
    const { host } = await openGlade({ data });
    const step = host.step('a', { reset: true, commands: [scare(1)], ticks: 1_000_000 }).catch(() => {});
    await vi.waitUntil(async () => (await host.info('a')).tick > 0, 30_000);
    const [{ epoch }, { seq }] = [await host.info('a'), await host.events('a')];
    const { commits } = await host.metrics();
    if (end === 'crash') {
      await vi.waitUntil(async () => (await host.metrics()).commits > commits, 30_000);
      data = crashed(data);
    }
    await host.close();
    await step;
    const next = await openHost({ data });
    expect(await next.info('a')).toMatchObject({ tick: 0, epoch: epoch + 1 });
    expect(seq).toBeGreaterThan(0);
    expect((await next.events('a')).seq).toBeGreaterThanOrEqual(seq);
  });

  it('lets go of keys that sockets held, and of no others', async () => {
    const data = folderWith();
    const { host, twin } = await openGlade({ data });
    const other = { ...key('down'), creature: 2 };
    await host.send('a', [key('down')], 'socket');
    await host.send('a', [other]);
    for (const command of [key('down'), other, key('cancel')]) twin.send(command);
    expect(await hashOf(await openHost({ data: crashed(data) }))).toBe(twin.hash());
  });

  it('still answers a repeated requestId with its first reply', async () => {
    const data = folderWith();
    const { host } = await openGlade({ data });
    const request = { ticks: 3, requestId: "'); DROP TABLE worlds; --\0\ud800", observe: {} };
    const first = await host.step('a', request);
    const next = await openHost({ data: crashed(data) });
    expect(await next.step('a', request)).toEqual(first);
    expect((await next.info('a')).tick).toBe(3);
  });
});

it('a step of many worlds is one commit for each thread', async () => {
  const { host } = await openGlade({ data: folderWith() });
  await host.create(GLADE, 'b');
  // With the clock stopped, no step is put off to a later turn of the event loop.
  const now = vi.spyOn(performance, 'now').mockReturnValue(performance.now());
  onTestFinished(() => now.mockRestore());
  const { commits } = await host.metrics();
  await host.stepMany([{ id: 'a' }, { id: 'b' }]);
  expect((await host.metrics()).commits).toBe(commits + (ON_THREADS ? 2 : 1));
});

describe('a data folder', () => {
  it('is refused to a second host until the first has closed', async () => {
    const data = folderWith();
    const { host } = await openGlade({ data });
    await expect(openHost({ data })).rejects.toMatchObject(coded('storage_locked', 'Another server'));
    await host.step('a');
    await host.close();
    expect(await (await openHost({ data })).info('a')).toMatchObject({ tick: 1 });
  });

  it.each([
    ['storage_damaged', (data: string) => writeFileSync(join(data, 'worlds.db'), 'not a database, '.repeat(100))],
    ['storage_damaged', (data: string) => edit(data, 'PRAGMA application_id = 1')],
    ['format_too_new', (data: string) => edit(data, 'PRAGMA user_version = 3')],
  ])("that is not this release's is refused with %s, and left as it is", async (code, spoil) => {
    const data = folderWith();
    await (await openHost({ data })).close();
    spoil(data);
    const copy = crashed(data);
    await expect(openHost({ data: copy })).rejects.toMatchObject({ code });
    expect(readFileSync(join(copy, 'worlds.db')).subarray(100)).toEqual(
      readFileSync(join(data, 'worlds.db')).subarray(100),
    );
    await expect(openHost({ data: copy })).rejects.toMatchObject({ code });
  });

  it('may have a name that looks like a URL', async () => {
    const cwd = process.cwd();
    process.chdir(folderWith());
    onTestFinished(() => process.chdir(cwd));
    await openGlade({ data: 'file:my worlds?mode=memory' });
    expect(await (await openHost({ data: crashed('file:my worlds?mode=memory') })).list()).toMatchObject([{ id: 'a' }]);
  });

  it('that is a file is refused', async () => {
    const data = join(folderWith({ file: '' }), 'file');
    await expect(openHost({ data })).rejects.toMatchObject(coded('storage_failed', 'Give a folder'));
  });

  it('that is full refuses writes, which change nothing, while reads go on, until there is room', async (context) => {
    const prlimit = needProgram(context, 'prlimit');
    const limitFiles = (bytes: string) => void execFileSync(prlimit, [`--pid=${process.pid}`, `--fsize=${bytes}:`]);
    const data = folderWith();
    const { host, twin } = await openGlade({ data });
    await host.create(GLADE, 'running');
    await host.control('running', { status: 'running' });
    await host.step('a', { ticks: 10, commands: [key('down')] }, 'socket');
    twin.send(key('down'));
    twin.step(10);

    onTestFinished(() => limitFiles('unlimited'));
    limitFiles('1');
    const refusal = coded('storage_failed', 'Free some space');
    const writes = await Promise.allSettled([host.step('a', { commands: [scare(1)] }), host.create({}, 'b')]);
    expect(writes).toMatchObject([{ reason: refusal }, { reason: refusal }]);
    await expect(host.send('a', [scare(2)])).rejects.toMatchObject(refusal);
    await expect(host.delete('a')).rejects.toMatchObject(refusal);
    await host.disconnect('socket');
    expect(await host.hash('a')).toEqual({ tick: 10, hash: twin.hash() });
    expect((await host.list()).map(({ id }) => id)).toEqual(['a', 'running']);
    await vi.waitUntil(async () => (await host.info('running')).halted, 30_000);
    expect(host.storageFault).toMatchObject(refusal);
    const { tick } = await host.info('running');

    limitFiles('unlimited');
    await host.step('a', { ticks: 10 });
    twin.send(key('cancel'));
    twin.step(10);
    expect(await hashOf(host)).toBe(twin.hash());
    expect(await hashOf(await openHost({ data: crashed(data) }))).toBe(twin.hash());
    await vi.waitUntil(async () => (await host.info('running')).tick > tick, 30_000);
    expect([host.storageFault, (await host.info('running')).halted]).toEqual([undefined, undefined]);
  });
});

describe('a stored world that cannot load', () => {
  async function stored() {
    const data = folderWith();
    const { host } = await openGlade({ data }, { plugins: TIRELESS });
    await host.step('a', { commands: [scare(1)], ticks: 150 });
    await host.create({}, 'b');
    return { data: crashed(data), hash: await hashOf(host) };
  }

  it('for want of a plugin is listed as failed, and is whole once the plugin is back', async () => {
    const { data, hash } = await stored();
    const host = await openHost({ data, plugins: [] });
    expect(await host.list()).toMatchObject([
      { id: 'a', status: 'failed', tick: 150, creatureCount: 6, error: coded('plugin_missing', 'energy:tireless') },
      { id: 'b', status: 'paused' },
    ]);
    for (const call of [host.hash('a'), host.step('a'), host.reset('a'), host.control('a', { speed: 2 })]) {
      await expect(call).rejects.toMatchObject(coded('world_failed', 'energy:tireless'));
    }
    await host.close();
    expect(await hashOf(await openHost({ data }))).toBe(hash);
  });

  it.each([
    ['invalid_snapshot', "UPDATE segments SET snapshot = substr(snapshot, 1, 900) WHERE world = 'a'"],
    ['storage_damaged', `UPDATE log SET entry = replace(entry, '"creature":1', '"creature":2')`],
    ['storage_damaged', "UPDATE worlds SET facts = replace(facts, '150', '151') WHERE id = 'a'"],
    ['storage_damaged', "DELETE FROM segments WHERE world = 'a'"],
    ['replay_mismatch', 'DELETE FROM log WHERE place = 0'],
  ])('is listed with %s after %s, and can be replaced', async (code, sql) => {
    const { data } = await stored();
    edit(data, sql);
    const host = await openHost({ data });
    expect(await host.list()).toMatchObject([{ status: 'failed', error: { code } }, { status: 'paused' }]);
    await host.create({ seed: 99 }, 'a');
    await host.close();
    expect(await (await openHost({ data })).info('a')).toMatchObject({ status: 'paused', seed: 99, tick: 0 });
  });
});

describe('an upgrade', () => {
  const count = (ticks: Int32Array) => void ticks[0]!++;
  const first = definePlugin(
    { name: 'age', fields: { ticks: field.integer(), spare: field.flag() } },
    { step: ({ fields }) => count(fields.ticks) },
  );
  const second = definePlugin(
    { name: 'age', version: 2, fields: { seconds: field.number() } },
    { migrate: ({ fields }, saved) => void (fields.seconds[0] = saved.fields.ticks![0]! / 60) },
  );

  async function stored(end: 'crash' | 'shutdown') {
    const data = folderWith();
    const options = { data, plugins: [first], limits: { checkpointTicks: 120 } };
    const { host } = await openGlade(options, { addPlugins: ['age'] });
    await host.step('a', { ticks: 130 });
    await host.step('a', { commands: [scare(1), scare(2)], ticks: 80 });
    if (end === 'crash') return crashed(data);
    await host.close();
    return data;
  }

  it('that gains and loses fields under the same version replays all', async () => {
    const changed = definePlugin(
      { name: 'age', fields: { ticks: field.integer(), mood: field.number({ initial: 3 }) } },
      { step: ({ fields }) => count(fields.ticks) },
    );
    const host = await openHost({ data: await stored('crash'), plugins: [changed] });
    expect(await host.creature('a', 1)).toMatchObject({ age: { ticks: 210, mood: 3 }, flee: { scared: true } });
    expect(await host.info('a')).not.toHaveProperty('upgrade');
  });

  it('after a shutdown migrates the present state, and loses only the history', async () => {
    const host = await openHost({ data: await stored('shutdown'), plugins: [second] });
    const upgrade = { tick: 210, lostTicks: 0, lostCommands: 0 };
    expect(await host.info('a')).toMatchObject({ tick: 210, oldestTick: 210, upgrade });
    expect((await host.creature('a', 1)).age).toEqual({ seconds: 3.5 });
  });

  it('after a crash resumes from the last checkpoint, and says what it could not replay', async () => {
    const data = await stored('crash');
    const log = { info: vi.fn(), warn: vi.fn(), error: vi.fn() };
    const host = await openHost({ data, plugins: [second], log });
    const message = expect.stringContaining('"age" went from version 1 to 2');
    const upgrade = { tick: 120, lostTicks: 90, lostCommands: 2, message };
    expect(await host.info('a')).toMatchObject({ tick: 120, oldestTick: 120, upgrade });
    expect(await host.creature('a', 1)).toMatchObject({ age: { seconds: 2 }, flee: { scared: false } });
    expect(log.warn).toHaveBeenCalledWith({ world: 'a' }, message);

    await host.close();
    const older = await openHost({ data, plugins: [first] });
    expect(await older.info('a')).toMatchObject({ status: 'failed', error: { code: 'format_too_new' } });
  });
});
