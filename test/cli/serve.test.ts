import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, MAIN, runCli, serveCli, startProgram } from '../support/cli.ts';
import { needProgram } from '../support/programs.ts';

async function call(url: string, method = 'GET', body?: object) {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(url, { method, ...(body && { headers, body: JSON.stringify(body) }) });
  return (await response.json()) as Record<string, never>;
}

test('options and limits come from the environment, and a flag wins', async () => {
  const env = {
    WILDTICK_PORT: '1',
    WILDTICK_TOKEN: 'sesame',
    WILDTICK_NO_AUTH: 'false',
    WILDTICK_DATA: '',
    WILDTICK_MAX_WORLDS: '3',
    WILDTICK_ALLOW_ORIGIN: 'https://a.example, https://b.example',
  };
  const server = await serveCli(['--max-sockets', '5'], { env });
  const headers = { authorization: 'Bearer sesame', origin: 'https://b.example' };
  expect((await fetch(`${server.url}/v1/worlds`)).status).toBe(401);
  expect(await (await fetch(`${server.url}/v1/server`, { headers })).json()).toMatchObject({
    limits: { maxWorlds: 3, maxSockets: 5 },
  });
  expect(await (await fetch(`${server.url}/v1/worlds`, { headers })).json()).toMatchObject({
    worlds: [{ id: 'default', status: 'running', creatureCount: 60 }],
  });

  const { status, stdout, stderr } = await server.stop('SIGINT');
  expect(status).toBe(0);
  expect(stdout).toContain('Worlds live in memory only.');
  expect(stdout + stderr).not.toContain('sesame');
  expect(JSON.parse(stderr)).toMatchObject({ status: 401, msg: 'GET /v1/worlds' });
});

test.each([
  [['--host', '0.0.0.0'], {}, /Give --token or WILDTICK_TOKEN, or else --no-auth/],
  [['--host', '0.0.0.0'], { WILDTICK_NO_AUTH: '0', WILDTICK_TOKEN: '' }, /Give --token/],
  [['--host', ''], {}, /cannot be empty/],
  [[], { WILDTICK_MAX_WORLDS: '1,000' }, /WILDTICK_MAX_WORLDS is invalid. Give a whole number/],
  [['--watch'], {}, /--watch needs a scenario file/],
])('serve %j with %j is refused in one line', async (flags, env, message) => {
  const { status, stderr } = await runCli(['serve', '--port', '0', ...flags], { env });
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringMatching(/^error: .*\n$/) });
  expect(stderr).toMatch(message);
});

test('a stored default world wins unless --fresh, and a start on a busy port replaces nothing', async () => {
  const cwd = folderWith({ 'other.json': '{ "seed": 9 }' });
  const first = await serveCli(['--data', 'data'], { cwd });
  await call(`${first.url}/v1/worlds/default`, 'PATCH', { status: 'paused' });
  const hash = await call(`${first.url}/v1/worlds/default/hash`);
  expect(await first.stop()).toMatchObject({ status: 0, stdout: expect.stringContaining('stored in data') });

  const fresh = await serveCli(['other.json', '--data', 'elsewhere'], { cwd });
  const { port } = new URL(fresh.url);
  expect(await runCli(['serve', 'other.json', '--data', 'data', '--fresh', '--port', port], { cwd })).toMatchObject({
    status: 2,
    stderr: `error: Port ${port} is already in use. Choose another with --port, or any free one with --port 0.\n`,
  });

  const second = await serveCli(['other.json', '--data', 'data'], { cwd });
  expect(await call(`${second.url}/v1/worlds/default/hash`)).toEqual(hash);
  expect((await second.stop()).stdout).toMatch(/stored world "default" is back, paused.*--fresh/);

  const third = await serveCli(['other.json', '--data', 'data', '--fresh'], { cwd });
  expect(await call(`${third.url}/v1/worlds/default`)).toMatchObject({ seed: 9, status: 'running' });
});

test('a recording opens paused, with the plugins of --plugin', async () => {
  const cwd = folderWith({
    'thirst.ts': readFileSync('examples/thirst.ts'),
    's.yaml': 'extends: meadow\naddPlugins: [thirst]',
  });
  const ran = await runCli(['run', 's.yaml', '--plugin', 'thirst.ts', '--ticks', '30', '--record', 'r', '--json'], {
    cwd,
  });
  const { url } = await serveCli(['r', '--plugin', 'thirst.ts'], { cwd });
  expect(await call(`${url}/v1/worlds/default`)).toMatchObject({ status: 'paused', tick: 0, lastTick: 30 });
  await call(`${url}/v1/worlds/default/step`, 'POST', { ticks: 30 });
  expect(await call(`${url}/v1/worlds/default/hash`)).toEqual({ tick: 30, hash: JSON.parse(ran.stdout).hash });
  expect(await (await fetch(`${url}/openapi.yaml`)).text()).toContain('thirst.drink');
});

test('--watch applies edits and removals, survives a broken edit, and says what needs a reset', async () => {
  const herd = (count: number): string => `creatures: [{ species: voltik, count: ${count} }]\n`;
  const cwd = folderWith({ 's.yaml': `${herd(2)}settings: { sleep: { alertSeconds: 8 } }\n` });
  const server = await serveCli(['s.yaml', '--watch'], { cwd });
  const world = `${server.url}/v1/worlds/default`;
  const save = (text: string): void => {
    writeFileSync(join(cwd, 'draft'), text);
    renameSync(join(cwd, 'draft'), join(cwd, 's.yaml'));
  };
  await call(world, 'PATCH', { status: 'paused' });
  const { tick } = await call(`${world}/step`, 'POST', { ticks: 10 });

  save(`${herd(2)}terrain: { halfSize: 120 }\n`);
  await server.prints(/s.yaml: Applied terrain, settings\./);
  expect(await call(`${world}/scenario`)).toMatchObject({
    terrain: { halfSize: 120 },
    settings: { sleep: { alertSeconds: 3 } },
  });

  const before = await call(world);
  save(`${herd(2)}terrain: { halfSize: wide }\n`);
  await server.prints(/s.yaml:2: terrain.halfSize: .*The world goes on/);
  expect(await call(world)).toEqual(before);

  save(`${herd(5)}terrain: { halfSize: 120 }\nseed: 4\n`);
  await server.prints(/seed, creatures needs a reset/);
  expect(await call(world)).toMatchObject({ tick, seed: 1, creatureCount: 2 });
  expect(await call(`${world}/reset`, 'POST', {})).toMatchObject({ tick: 0, seed: 4, creatureCount: 5 });
});

test('the log is lines for people on a terminal', async (context) => {
  const terminal = 'import pty, sys; pty.spawn(sys.argv[1:])';
  const args = ['-c', terminal, process.execPath, MAIN, 'serve', '--port', '0'];
  const server = startProgram(needProgram(context, 'python3'), args, { env: { NO_COLOR: '1' } });
  const [, url] = await server.prints(/Wildtick is at (\S+)\s/);
  await fetch(`${url}/v1/worlds/nowhere`);
  const [line] = await server.prints(/^.*GET \/v1\/worlds\/nowhere.*\s/m);
  expect(line).toMatch(/^\[\d\d:\d\d:\d\d\] .*INFO.*world_not_found/);
  server.child.stdin!.write('\x03');
  await server.ended;
});
