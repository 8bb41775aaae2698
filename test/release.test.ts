// Programs that were written for release 0.1.0, unchanged, against this build. test/types compiles its type tests.
// `client.js` is that release's `wildtick/client`, bundled. Like every fixture, these never change.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createWorld } from 'wildtick';
import { lawn } from './api/plugins.ts';
import { ClientError, createClient, dataOf, openStream } from './fixtures/release-0.1.0/client.js';
import { runCli, startProgram } from './support/cli.ts';
import { pythonWith } from './support/programs.ts';
import { projectWith, ROOT } from './support/project.ts';
import { startServer } from './support/server.ts';

const EXAMPLES = join(ROOT, 'test/fixtures/release-0.1.0/examples');
/** A world with all that the release did not know: walls, barriers, layers, reports and JSON fields. */
const VILLAGE = { extends: 'village', addPlugins: ['lawn'] };

function oldProject() {
  const cwd = projectWith();
  cpSync(EXAMPLES, join(cwd, 'old'), { recursive: true });
  return cwd;
}

async function serveVillage() {
  const server = await startServer({ catalog: [lawn] });
  await server.host.create(VILLAGE, 'w');
  return server;
}

describe('its examples', () => {
  // The hashes are what the release itself printed.
  it.for([
    ['thirst', { hash: '320b2bdd3edf0bd9', creatureCount: 60, events: { 'movement.arrived': 4 } }],
    ['flocking', { hash: '2a9ed9ee695f1d06', creatureCount: 600 }],
  ] as const)('%s gives the result that it gave', async ([name, result]) => {
    const args = ['run', `old/${name}.yaml`, '--plugin', `old/${name}.ts`, '--ticks', '300', '--json'];
    const { stdout, stderr } = await runCli(args, { cwd: oldProject() });
    expect(JSON.parse(stdout), stderr).toMatchObject({ tick: 300, ...result });
  });

  it('the tests that swap movement for a stub pass', async () => {
    const args = [join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', 'old/', '--reporter', 'json'];
    const { stdout, stderr } = await startProgram(process.execPath, args, { cwd: oldProject() }).ended;
    expect(JSON.parse(stdout), stdout + stderr).toMatchObject({ success: true, numPassedTests: 4 });
  });

  it('the Python environment plays five episodes and deletes its world', async (context) => {
    const python = pythonWith(context, 'gymnasium');
    const { url, host } = await startServer();
    const options = { cwd: join(EXAMPLES, 'python'), env: { WILDTICK_URL: url } };
    const { stdout, stderr } = await startProgram(python, ['-B', 'goal_env.py'], options).ended;
    expect(stdout, stderr).toMatch(/^(seed \d: (arrived|asleep) at tick \d+, return .*\n){5}$/);
    expect(await host.list()).toEqual([]);
  });

  it('the Python reader decodes a frame of the village', async (context) => {
    const python = pythonWith(context, 'websockets');
    const { url } = await serveVillage();
    const args = ['-B', 'read_stream.py', `${url.replace('http', 'ws')}/v1/worlds/w/stream`, '--frames', '1'];
    const { stdout, stderr } = await startProgram(python, args, { cwd: join(EXAMPLES, 'python') }).ended;
    const creatures = createWorld(VILLAGE, { catalog: [lawn] }).creatures();
    expect(JSON.parse(stdout).creatures, stderr).toMatchObject(creatures.map(placed));
  });
});

/** A stream gives places to a hundredth. */
const placed = ({ id, species, x, z }) => ({ id, species, x: expect.closeTo(x, 1), z: expect.closeTo(z, 1) });

describe('its client', () => {
  it('creates, steps, forks and deletes worlds, and is told of errors', async () => {
    const api = createClient({ url: (await startServer()).url });
    const params = { path: { id: 'w' } };
    await dataOf(api.PUT('/v1/worlds/{id}', { params, body: { extends: 'meadow', seed: 3 } }));
    const stepped = await dataOf(api.POST('/v1/worlds/{id}/step', { params, body: { ticks: 90, observe: {} } }));
    const twin = createWorld({ extends: 'meadow', seed: 3 });
    twin.step(90);
    expect(stepped).toMatchObject({ tick: 90, creatures: twin.creatures() });
    expect(await dataOf(api.POST('/v1/worlds/{id}/fork', { params, body: {} }))).toMatchObject({ tick: 90 });
    await dataOf(api.DELETE('/v1/worlds/{id}', { params }));
    const error = await dataOf(api.GET('/v1/worlds/{id}', { params })).catch((error) => error);
    expect(error).toBeInstanceOf(ClientError);
    expect(error.code).toBe('world_not_found');
  });

  it.for(['binary', 'json'])('follows the village in %s, and commands it', async (format) => {
    const { url, host } = await serveVillage();
    const twin = createWorld(VILLAGE, { catalog: [lawn] });
    const stream = openStream({ url, world: 'w', format });
    onTestFinished(() => stream.close());
    await stream.until();
    const command = { type: 'world.update', creature: 2, x: 1.5, z: -2 } as const;
    expect(await stream.send(command)).toMatchObject({ ok: true });
    twin.send(command);
    for (const ticks of [1, 3]) {
      await host.step('w', { ticks });
      twin.step(ticks);
      const frame = await stream.until(({ tick }) => tick === twin.tick);
      expect(frame.creatures.rows()).toMatchObject(twin.creatures().map(placed));
    }
  });
});
