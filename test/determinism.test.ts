import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { build } from 'vite';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from './support/browser.ts';
import { folderWith, startProgram } from './support/cli.ts';
import { missing, needProgram } from './support/programs.ts';

// If a change moves these, raise the version of the core or of the plugin that it touched, and pin them anew.
const MEADOW = 'bfab21a117de6e9f';
const GOLDEN = {
  meadow: MEADOW,
  kernels: MEADOW,
  wilds: 'f06b5db47c5ef19a',
  ground: '80039cb9d4493f21',
  village: '860d010d0941e880',
  layers: 'b930b13c0f3bf4b1',
};
const PROGRAM = 'test/support/golden-run.js';

/** What the shell of JavaScriptCore lacks, and Safari has. */
const JSC_SHIMS = `
globalThis.console = { log: print };
globalThis.TextEncoder = class {
  encode = (text) => Uint8Array.from(unescape(encodeURIComponent(text)), (byte) => byte.charCodeAt(0));
};
`;

let bundle: string;
beforeAll(async () => {
  const lib = { entry: PROGRAM, formats: ['iife'], name: 'golden' };
  const [{ output }] = await build({ configFile: false, logLevel: 'silent', build: { lib, write: false } });
  bundle = output[0].code;
});

/** The first `node` of a major version on PATH. */
function findNode(major: number) {
  const others = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'node'));
  const versionOf = (node: string) => execFileSync(node, ['--version'], { encoding: 'utf8' });
  return [process.execPath, ...others.filter(existsSync)].find((node) => versionOf(node).startsWith(`v${major}.`));
}

async function expectGolden(program: string, script: string) {
  const { stdout, stderr } = await startProgram(program, [script]).ended;
  // The console of gjs writes to stderr, after a prefix.
  const printed = stdout + stderr;
  expect(JSON.parse(/\{"meadow".*\}/.exec(printed)?.[0] ?? '{}'), printed).toEqual(GOLDEN);
}

test.for([...new Set([20, 22, 24, parseInt(process.versions.node)])])(
  'Node %d gives the golden hashes',
  (major, context) => expectGolden(findNode(major) ?? missing(context, `Node ${major}, anywhere on PATH,`), PROGRAM),
);

test.for([
  ['SpiderMonkey', 'gjs', ''],
  ['JavaScriptCore', 'jsc', JSC_SHIMS],
])('%s gives the golden hashes', ([, program, shims], context) =>
  expectGolden(needProgram(context, program), join(folderWith({ 'golden.js': shims + bundle }), 'golden.js')),
);

test('Chromium gives the golden hashes', async (context) => {
  const browser = await launchBrowser(context);
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const [message] = await Promise.all([page.waitForEvent('console'), page.addScriptTag({ content: bundle })]);
  expect(JSON.parse(message.text())).toEqual(GOLDEN);
});
