// Other people's runtimes and test runners.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, MAIN, runCli, startProgram } from './support/cli.ts';
import { blocksOf } from './support/markdown.ts';
import { missing, needProgram } from './support/programs.ts';
import { projectWith, ROOT } from './support/project.ts';

const WORLD = [join(ROOT, 'examples/thirst.yaml'), '--plugin', join(ROOT, 'examples/thirst.ts')];

test.for([['bun'], ['deno', 'run', '-A']])(
  '%s runs a plugin to the same hash, and serves it',
  async (words, context) => {
    const program = needProgram(context, words[0]);
    const options = { cwd: folderWith(), env: { DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' } };
    const start = (...args: string[]) => startProgram(program, [...words.slice(1), MAIN, ...args], options);
    const run = ['run', ...WORLD, '--ticks', '100'];
    expect((await start(...run).ended).stdout).toBe((await runCli(run)).stdout);
    expect(await start('run', 'gone.yaml').ended).toMatchObject({
      status: 2,
      stderr: expect.stringMatching('no such file'),
    });
    const [, url] = await start('serve', '--port', '0', '--data', 'worlds').prints(/Wildtick is at (\S+)\s/);
    expect(await (await fetch(`${url}/v1/worlds/default`)).json()).toMatchObject({ status: 'running' });
  },
);

test.for([29, 30])("Jest %d runs a test in TypeScript with the manual's set-up", async (version, context) => {
  const installed = join(process.env.WILDTICK_JESTS ?? '', `jest${version}/node_modules`);
  if (!existsSync(installed)) missing(context, `Jest ${version} in $WILDTICK_JESTS/jest${version}`);
  const blocks = blocksOf(readFileSync(join(ROOT, 'docs/testing.md'), 'utf8'));
  const cwd = projectWith({
    'jest.config.mjs': blocks.find(({ words }) => words.file === 'jest.config.mjs')!.code,
    'plugin.ts': readFileSync(join(ROOT, 'template/plugin.ts'), 'utf8'),
    'plugin.test.ts': `import { checkPlugin, testWorld } from 'wildtick/testing';
      import odometer from './plugin.ts';
      const ticks: number = 20;
      test('it loads', () => expect(testWorld(odometer).step(ticks).tick).toBe(20));
      test('it is checked', () => checkPlugin(odometer, { ticks, soakTicks: 0 }), 60_000);`,
  });
  const args = ['--experimental-vm-modules', join(installed, 'jest/bin/jest.js'), '--no-cache', '/plugin.test.ts'];
  const ended = await startProgram(process.execPath, args, { cwd, env: { NODE_PATH: installed } }).ended;
  expect(ended).toMatchObject({ status: 0, stderr: expect.stringContaining('2 passed') });
});
