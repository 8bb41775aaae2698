// Runs benchmark suites, each in a process of its own, and prints their Markdown or writes it into the manual.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { Command } from 'commander';
import { format, resolveConfig } from 'prettier';
import { withResults } from './update-page.ts';

const ROOT = join(import.meta.dirname, '..');
const SUITES = join(ROOT, 'bench/suites');
const PAGE = join(ROOT, 'docs/performance.md');
/** A guard against a suite that hangs. */
const LONGEST_SUITE_MS = 10 * 60_000;

const known = readdirSync(SUITES)
  .filter((file) => file.endsWith('.ts'))
  .map((file) => basename(file, '.ts'));

/** A suite's Markdown, or nothing if it failed. It is passed `--write` in case it has a chart to save. */
function run(name: string, write: boolean): string | undefined {
  const started = performance.now();
  console.error(`Running ${name}…`);
  const args = ['--expose-gc', '--import', 'tsx', join(SUITES, `${name}.ts`), ...(write ? ['--write'] : [])];
  if (name === 'release' && release !== undefined) args.push('--release', resolve(release));
  const { status, stdout, error } = spawnSync(process.execPath, args, {
    cwd: ROOT,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
    timeout: LONGEST_SUITE_MS,
  });
  const seconds = Math.round((performance.now() - started) / 1000);
  const hasWorked = status === 0 && stdout.trim() !== '';
  console.error(`${name} ${hasWorked ? 'took' : 'failed after'} ${seconds} s${error ? `: ${error.message}` : '.'}`);
  return hasWorked ? stdout.trim() : undefined;
}

function provenance(name: string): string {
  const machine = `${cpus()[0]?.model.trim() ?? process.arch}, ${availableParallelism()} cores`;
  return `Measured by \`npm run bench -- ${name}\` on ${machine}, Node ${process.versions.node}.`;
}

async function save(name: string, markdown: string): Promise<void> {
  const page = withResults(readFileSync(PAGE, 'utf8'), name, markdown);
  writeFileSync(PAGE, await format(page, { ...(await resolveConfig(PAGE)), filepath: PAGE }));
}

const program = new Command('npm run bench --')
  .argument('[suites...]', `some of: ${known.join(', ')} (default: all)`)
  .option('--write', 'put the results into docs/performance.md')
  .option('--release <folder>', 'a built checkout of release 0.1.0 (default: one made from git)')
  .parse();
const names = program.args.length > 0 ? program.args : known;
const { write = false, release } = program.opts<{ write?: boolean; release?: string }>();

const stranger = names.find((name) => !known.includes(name));
if (stranger !== undefined) program.error(`There is no suite "${stranger}". Choose from: ${known.join(', ')}.`);
// A missing marker should show before minutes of measuring, not after.
if (write) for (const name of names) withResults(readFileSync(PAGE, 'utf8'), name, '');

for (const name of names) {
  const result = run(name, write);
  if (result === undefined) {
    process.exitCode = 1;
    continue;
  }
  const markdown = `${result}\n\n${provenance(name)}`;
  console.log(`## ${name}\n\n${markdown}\n`);
  if (write) await save(name, markdown);
}
