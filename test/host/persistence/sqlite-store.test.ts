import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, readlinkSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { SqliteStore } from '../../../src/host/persistence/sqlite-store.ts';
import { Connection } from '../../../src/host/persistence/sqlite/connection.ts';
import { backUpFolder } from '../../../src/host/persistence/sqlite/data-folder.ts';
import { folderWith, runCli, serveCli } from '../../support/cli.ts';
import { needProgram } from '../../support/programs.ts';
import { coded, crashed } from '../support.ts';

const MIB = 1024 * 1024;
const STORE = new URL('../../../dist/host/persistence/sqlite-store.js', import.meta.url).href;

function put(store: SqliteStore, id: string, bytes = 100) {
  store.transaction(() => {
    store.putMetadata(id, {});
    store.addSegment(id, { tick: 0, snapshot: new Uint8Array(bytes) } as never);
  });
}

/** A folder as a crash leaves it, with the worlds a, b and c in its log. */
function afterCrash() {
  const data = folderWith();
  const store = new SqliteStore(data);
  for (const id of 'abc') put(store, id, 100_000);
  const copy = crashed(data);
  store.close();
  return copy;
}

function idsIn(data: string) {
  const store = new SqliteStore(data);
  const ids = store.ids();
  store.close();
  return ids;
}

function flipBit(data: string) {
  const log = readFileSync(join(data, 'worlds.db-wal'));
  log[log.length >> 1] ^= 1;
  writeFileSync(join(data, 'worlds.db-wal'), log);
}

const remove = (data: string, ...ends: string[]) => ends.forEach((end) => rmSync(join(data, `worlds.db${end}`)));

describe('a data folder that has lost commits', () => {
  it.each([
    ['a flipped bit in the log', flipBit, 'has 1 of its 3 commits'],
    ['no log', (data) => remove(data, '-wal'), 'has 0 of its 3 commits'],
    ['nothing but the main file', (data) => remove(data, '-wal', '-shm', '-commits'), 'without its log'],
    ['a main file of 0 bytes', (data) => writeFileSync(join(data, 'worlds.db'), ''), 'is empty'],
    ['no main file', (data) => remove(data, ''), 'is missing'],
  ])('by %s is refused each time, and its log is left as it is', (_, spoil, cause) => {
    const data = afterCrash();
    spoil(data);
    const log = () => (existsSync(join(data, 'worlds.db-wal')) ? readFileSync(join(data, 'worlds.db-wal'), 'hex') : '');
    const before = log();
    for (let attempt = 0; attempt < 2; attempt++)
      expect(() => idsIn(data)).toThrow(expect.objectContaining(coded('storage_damaged', cause)));
    expect(log() === before).toBe(true);
  });

  it('can be copied with what is left', () => {
    const [data, copy] = [afterCrash(), folderWith()];
    flipBit(data);
    expect(backUpFolder(data, copy)).toEqual({ worlds: 1, loss: expect.stringContaining('1 of its 3') });
    expect(idsIn(copy)).toEqual(['a']);
  });
});

describe('a data folder that is whole', () => {
  it.each([
    ['a crash', () => {}],
    ['a crash, without the files that may be absent', (data) => remove(data, '-shm', '-commits', '-reserve')],
    [
      'another program has moved the log into the main file',
      (data) => {
        const other = new Connection(join(data, 'worlds.db'), 'rwc');
        other.exec('PRAGMA data.wal_checkpoint(TRUNCATE)');
        other.close();
        remove(data, '-commits');
      },
    ],
  ])('opens after %s', (_, change) => {
    const data = afterCrash();
    change(data);
    expect(idsIn(data)).toEqual(['a', 'b', 'c']);
  });

  it('needs only its main file after a shutdown, and none of its files stays open', () => {
    const [data, copy] = [afterCrash(), folderWith()];
    idsIn(data);
    cpSync(join(data, 'worlds.db'), join(copy, 'worlds.db'));
    expect(idsIn(copy)).toEqual(['a', 'b', 'c']);
    const handles = existsSync('/proc/self/fd') ? readdirSync('/proc/self/fd').map((n) => `/proc/self/fd/${n}`) : [];
    expect(handles.filter((path) => existsSync(path) && readlinkSync(path).startsWith(data))).toEqual([]);
  });

  it('is synced past the cache of a Mac', () => {
    const connection = new Connection(join(folderWith(), "it's #1?.db"), 'rwc');
    expect(connection.number('PRAGMA fullfsync')).toBe(1);
    connection.close();
  });
});

describe('deleting a world', () => {
  it.each(['a new folder', 'a folder of release 0.1.0'])('gives its space back in %s', (kind) => {
    const data = folderWith();
    if (kind.includes('release')) cpSync('test/fixtures/format-1/data', data, { recursive: true });
    const store = new SqliteStore(data);
    put(store, 'large', 20 * MIB);
    put(store, 'small');
    store.transaction(() => store.deleteWorld('large'));
    expect(statSync(join(data, 'worlds.db')).size + statSync(join(data, 'worlds.db-wal')).size).toBeLessThan(2 * MIB);
    const copy = crashed(data);
    store.close();
    expect(idsIn(copy)).toContain('small');
  });

  it.for([
    ['snapshots', 'store.addSegment("large", { snapshot: new Uint8Array(700_000) })'],
    ['a long log', 'for (let n = 0; n < 200; n++) store.addEntry(1, place++, { tick: 0, hash: "x".repeat(400) })'],
  ])('lets writes go on after it has filled the disk with %s', ([, write], context) => {
    const unshare = needProgram(context, 'unshare');
    if (spawnSync(unshare, ['-rm', 'true']).status !== 0) context.skip('This machine lets nobody mount a small disk.');
    const data = folderWith();
    const program = `
      import { statfsSync } from 'node:fs';
      import { SqliteStore } from '${STORE}';
      const store = new SqliteStore('${data}');
      let place = 0;
      store.transaction(() => store.addSegment('large', { snapshot: new Uint8Array(9) }));
      store.transaction(() => store.putMetadata('small', {}));
      try { for (let n = 0; n < 1000; n++) store.transaction(() => { ${write} }); } catch (error) { console.log(error.message); }
      store.compact();
      store.transaction(() => store.deleteWorld('large'));
      store.probe();
      const { bavail, bsize } = statfsSync('${data}');
      console.log(store.ids().join(), bavail * bsize > 16 * ${MIB});`;
    const script = `mount -t tmpfs -o size=24m none "$0" && exec "$1" --input-type=module -e "$2"`;
    const printed = execFileSync(unshare, ['-rm', 'sh', '-c', script, data, process.execPath, program]);
    expect(String(printed)).toBe('database or disk is full\nsmall true\n');
  });
});

it('wildtick backup copies the folder of a running server, and writes over nothing', async () => {
  const cwd = folderWith();
  const { url } = await serveCli(['--data', 'worlds'], { cwd });
  await fetch(`${url}/v1/worlds/mine`, { method: 'PUT', body: '{}' });
  const backUp = (from: string) => runCli(['backup', from, 'my copy'], { cwd });
  expect(await backUp('worlds')).toMatchObject({ status: 0, stdout: expect.stringContaining('Copied 2 worlds') });
  expect(idsIn(join(cwd, 'my copy'))).toEqual(['default', 'mine']);
  expect(await backUp('worlds')).toMatchObject({ status: 2, stderr: expect.stringContaining('it is not empty') });
  expect(await backUp('nothing')).toMatchObject({ status: 2, stderr: expect.stringContaining('is no data folder') });
});
