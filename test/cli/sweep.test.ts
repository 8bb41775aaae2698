import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, runCli, startCli } from '../support/cli.ts';
import { csvIn, rowsOf, sweep, TROUBLE_FILES, troubleSweep } from '../sweep/fixtures.ts';

const ASKED = {
  vary: ['settings.sleep.threshold=10,100'],
  seeds: 3,
  seconds: 2,
  measure: ['sleep.asleep', 'sleep.started'],
};

function read(folder: string, name = 'sweep.csv'): string {
  return readFileSync(join(folder, name), 'utf8');
}

test('four workers write the bytes that one thread does, and a row can be run again alone', async () => {
  const cwd = folderWith();
  const flags = '--vary settings.sleep.threshold=10,100 --seeds 3 --seconds 2 --measure sleep.asleep,sleep.started';
  const { status, stdout } = await runCli(`sweep meadow ${flags} --workers 4 --out r.csv --report r.html`.split(' '), {
    cwd,
  });
  expect(status).toBe(0);
  expect(stdout).toMatch(/^settings.sleep.threshold +runs +sleep.asleep +sleep.started\n10 +3 +0 ± 0 +0 ± 0\n100 +3 /);
  expect(readdirSync(cwd)).toEqual(['r.csv', 'r.html']);
  expect(read(cwd, 'r.csv')).toBe(csvIn(sweep({ extends: 'meadow' }, ASKED)));
  expect(read(cwd, 'r.csv')).toMatch(/^settings.sleep.threshold,seed,sleep.asleep,sleep.started,hash,error\n/);

  const alone = await runCli('run meadow --set settings.sleep.threshold=100 --seed 2 --seconds 2 --json'.split(' '));
  const { hash, events } = JSON.parse(alone.stdout);
  expect(rowsOf(read(cwd, 'r.csv'))[4]).toMatchObject({
    seed: '2',
    hash,
    'sleep.started': `${events['sleep.started']}`,
  });
});

test('a sweep file as Windows saves it gives the same, with paths from its own folder and flags on top', async () => {
  const text = `# Sleep\nScenario: My World.YML\nVary:\n  settings.sleep.threshold: 10..100:90\nSeeds: 3\nTicks: 9\nMeasure: [sleep.asleep, sleep.started]\nOut: r.csv\n`;
  const cwd = folderWith({
    'my study/Sweep.YAML': Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
    'my study/My World.YML': 'Extends: Meadow',
  });
  expect(await runCli(['sweep', 'my study/Sweep.YAML', '--seconds', '2', '--workers', '1'], { cwd })).toMatchObject({
    status: 0,
  });
  expect(read(cwd, 'my study/r.csv')).toBe(csvIn(sweep({ extends: 'meadow' }, ASKED)));
});

test.each([
  [
    'scenario: meadow\nmeasure:\n  - x\n  - sleep.aslep\n',
    [],
    /^error: s.yaml:4: Unknown measure.*"sleep.asleep"\?\n$/,
  ],
  ['scenario:\n  seed: 1\n  tickRate: 0\n', [], /^error: s.yaml:3: tickRate: Expected/],
  ['scenario: meadow\nmeasure: x\n', ['--measure', 'y.z'], /^error: Unknown measure "y.z"/],
  ['scenario: meadow\n', ['--out', 's.yaml'], /^error: Cannot write s.yaml: it is in use/],
])('a mistake in %j %j is refused at its place, and nothing is written', async (text, flags, message) => {
  const cwd = folderWith({ 's.yaml': text });
  const { status, stderr } = await runCli(['sweep', 's.yaml', ...flags], { cwd });
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringMatching(message) });
  expect(readdirSync(cwd)).toEqual(['s.yaml']);
});

test('a run that throws, hangs or ends its thread is a failed row, and the others go on', async () => {
  const cwd = folderWith(TROUBLE_FILES);
  const { status, stderr } = await runCli(troubleSweep('1,2,3,0', '--timeout', '2', '--workers', '2'), { cwd });
  expect(status).toBe(1);
  expect(stderr).toContain('3 of 4 runs failed');
  expect(rowsOf(read(cwd)).map(({ hash, error }) => [hash !== '', error])).toEqual([
    [false, 'Plugin "trouble" failed in step at tick 3: =1+1'],
    [false, 'The run hung in tick 3, and was stopped after 2 s.'],
    [false, expect.stringMatching(/^The run crashed in tick 3: .*7/)],
    [true, ''],
  ]);
});

test('Ctrl-C keeps the finished runs, and the same command does only the rest', async () => {
  const cwd = folderWith(TROUBLE_FILES);
  const args = troubleSweep('0,4,5,6', '--workers', '1');
  const first = startCli(args, { cwd, env: { GATE: 'gate' } });
  await first.prints(/at the gate/);
  expect(await first.stop('SIGINT')).toMatchObject({ status: 130, stderr: expect.stringContaining('after 2 of 4') });
  const kept = read(cwd);
  expect(rowsOf(kept)).toHaveLength(2);

  // A marked result shows that its run is not done again. The last line is one that a kill cut short.
  const resumeFile = join(cwd, 'sweep.csv.partial');
  const { hash } = rowsOf(kept)[0]!;
  writeFileSync(resumeFile, readFileSync(resumeFile, 'utf8').replace(hash!, 'marked'));
  appendFileSync(resumeFile, '{"key":"3f');
  expect(await runCli(args, { cwd })).toMatchObject({ status: 0, stderr: expect.stringContaining('Resuming: 2 of 4') });
  expect(read(cwd).startsWith(kept.replace(hash!, 'marked'))).toBe(true);
  expect(rowsOf(read(cwd))).toHaveLength(4);
  expect(existsSync(resumeFile)).toBe(false);
});
