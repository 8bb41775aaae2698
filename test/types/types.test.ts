import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { startProgram } from '../support/cli.ts';
import { blocksOf } from '../support/markdown.ts';
import { projectWith, ROOT } from '../support/project.ts';

const read = (name: string): string => readFileSync(new URL(name, import.meta.url), 'utf8');

// One run of the compiler serves all, because most of its time goes into loading. It emits declarations, as the
// author of a plugin package does: that fails if an inferred type has no name outside this package.
it('compiles the examples and right use, of 0.1.0 too, and no misuse', { timeout: 180_000 }, async () => {
  const cases = readdirSync(import.meta.dirname).filter((name) => !name.endsWith('.test.ts'));
  const manual = blocksOf(read('../../docs/testing.md')).filter(({ language }) => language === 'ts');
  const cwd = projectWith({
    ...Object.fromEntries(cases.map((name) => [name, read(name)])),
    ...Object.fromEntries(manual.map(({ line, code }) => [`manual-${line}.ts`, code])),
    'canary.ts': "import { createWorld } from 'wildtick';\ncreateWorld().creature(1).energy.levle;\n",
  });
  cpSync(join(ROOT, 'test/fixtures/release-0.1.0'), join(cwd, 'release'), { recursive: true });
  const flags = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--outDir', 'out', '--pretty', 'false'];
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  const { stdout } = await startProgram(process.execPath, [tsc, ...flags], { cwd }).ended;
  expect(stdout.trim().split('\n')).toEqual([
    expect.stringMatching(/^canary\.ts\(2,.*'levle'.*Did you mean 'level'/),
    // The release refused a writable `field.creature`, and its type test says so. That is allowed now.
    expect.stringMatching(/^release\/types\/plugin\.ts\(106,.*Unused '@ts-expect-error'/),
  ]);
});
