// scripts/check-package.ts also installs a new project, runs its tests and serves it.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, runCli } from '../support/cli.ts';

test('init makes a project that runs, and depends on a copy inside it', async () => {
  const cwd = join(folderWith({ 'My Café/notes.txt': '' }), 'My Café');
  expect(await runCli(['init', '.'], { cwd })).toMatchObject({ status: 0, stderr: '' });
  const { name, scripts, dependencies } = JSON.parse(readFileSync(join(cwd, 'package.json'), 'utf8'));
  expect(name).toBe('my-cafe');
  expect(dependencies).toEqual({ wildtick: `file:vendor/${readdirSync(join(cwd, 'vendor'))}` });
  expect((await runCli(scripts.simulate.split(' ').slice(1), { cwd })).stdout).toContain('odometer.lap');
});

test('init replaces no file, and then writes none', async () => {
  const cwd = folderWith({ 'plugin.ts': 'mine' });
  expect(await runCli(['init', '.'], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('plugin.ts'),
  });
  expect(readdirSync(cwd)).toEqual(['plugin.ts']);
});
