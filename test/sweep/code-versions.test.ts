import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadCode } from '../../src/cli/loaders/plugin-code.ts';
import { codeMismatch, type CodeVersions } from '../../src/sweep/code-versions.ts';
import { folderWith } from '../support/cli.ts';

const PLUGIN = `import { definePlugin } from 'wildtick';
import { version } from './parts/version.ts';
export default definePlugin({ name: 'mine', version });
`;

async function codeWith(plugin: string, part: string): Promise<CodeVersions> {
  const folder = folderWith({ 'mine.ts': plugin, 'parts/version.ts': part });
  return (await loadCode([join(folder, 'mine.ts')])).code;
}

test("a plugin's code is the same in another checkout, and differs once a file that it imports does", async () => {
  const code = await codeWith(PLUGIN, 'export const version = 2;');
  const onWindows = await codeWith(PLUGIN.replaceAll('\n', '\r\n'), 'export const version = 2;');
  expect(codeMismatch(code, onWindows)).toBeUndefined();
  expect(codeMismatch(code, await codeWith(PLUGIN, 'export const version = 1 + 1;'))).toMatch(/"mine" in version 2/);
});

test('a worker fits if it has the same release and at least the plugins of the job', () => {
  const needed = { world: '1.0.0', energy: 'version 1' };
  expect(codeMismatch(needed, { ...needed, more: 'version 1' })).toBeUndefined();
  expect(codeMismatch(needed, { world: '1.0.0' })).toBe('It lacks the plugin "energy". Start it with --plugin.');
  expect(codeMismatch(needed, { ...needed, world: '1.1.0' })).toBe('It has Wildtick 1.1.0, and the sweep has 1.0.0.');
});
