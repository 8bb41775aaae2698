import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from './support/browser.ts';
import { missing } from './support/programs.ts';

// If a change moves these, raise the version of the core or of the plugin that it touched, and pin them anew.
const GOLDEN = { meadow: 'bfab21a117de6e9f', wilds: 'f06b5db47c5ef19a', ground: '80039cb9d4493f21' };
const PROGRAM = 'test/support/golden-run.js';

/** The first `node` of a major version on PATH. */
function findNode(major: number) {
  const others = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'node'));
  const versionOf = (node: string) => execFileSync(node, ['--version'], { encoding: 'utf8' });
  return [process.execPath, ...others.filter(existsSync)].find((node) => versionOf(node).startsWith(`v${major}.`));
}

test.for([...new Set([20, 22, 24, parseInt(process.versions.node)])])(
  'Node %d gives the golden hashes',
  (major, context) => {
    const node = findNode(major) ?? missing(context, `Node ${major}, anywhere on PATH,`);
    expect(JSON.parse(execFileSync(node, [PROGRAM], { encoding: 'utf8' }))).toEqual(GOLDEN);
  },
);

test('Chromium gives the golden hashes', async (context) => {
  const browser = await launchBrowser(context);
  onTestFinished(() => browser.close());
  const lib = { entry: PROGRAM, formats: ['iife'], name: 'golden' };
  const [bundle] = await build({ configFile: false, logLevel: 'silent', build: { lib, write: false } });
  const page = await browser.newPage();
  const [message] = await Promise.all([
    page.waitForEvent('console'),
    page.addScriptTag({ content: bundle.output[0].code }),
  ]);
  expect(JSON.parse(message.text())).toEqual(GOLDEN);
});
