import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, runCli } from '../support/cli.ts';

const PLUGIN = "import { definePlugin } from 'wildtick';\nexport default definePlugin({ name: 'idle' });";

test.each(['run meadow --record p.js', 'sweep meadow --out p.js', 'export meadow --format csv --out link.csv'])(
  '%s does not write over the plugin that it loads',
  async (command) => {
    const cwd = folderWith({ 'p.js': PLUGIN });
    symlinkSync('p.js', join(cwd, 'link.csv'));
    const { status, stderr } = await runCli(`${command} --plugin p.js --ticks 1`.split(' '), { cwd });
    expect([status, stderr]).toEqual([2, expect.stringContaining('in use for something else')]);
    expect(readFileSync(join(cwd, 'p.js'), 'utf8')).toBe(PLUGIN);
  },
);
