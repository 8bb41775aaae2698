import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, type TestContext } from 'vitest';
import { folderWith, runCli, startCli } from '../support/cli.ts';
import { blocksOf } from '../support/markdown.ts';
import { missing } from '../support/programs.ts';
import { DWINDLING, rowsOf, TROUBLE_FILES, troubleSweep } from '../sweep/fixtures.ts';

const FILES = { 'dwindle.ts': readFileSync('test/sweep/dwindle.ts'), 'w.json': JSON.stringify(DWINDLING) };
const read = (folder: string, name: string): string => readFileSync(join(folder, name), 'utf8');
const wildtick = (line: string, cwd = folderWith(FILES)) => runCli(`${line} --plugin dwindle.ts`.split(' '), { cwd });

function withPandas(context: TestContext): (script: string, cwd: string) => string {
  const python = process.env.WILDTICK_PYTHON ?? 'python3';
  const probe = 'import importlib.util as u, sys; sys.exit(not (u.find_spec("pandas") and u.find_spec("pyarrow")))';
  if (spawnSync(python, ['-c', probe]).status !== 0) missing(context, 'pandas and pyarrow (and set WILDTICK_PYTHON)');
  return (script, cwd) => execFileSync(python, ['-c', script], { cwd, encoding: 'utf8' });
}

describe('run', () => {
  test('ends on --until, and prints the reports', async () => {
    const { stdout } = await wildtick('run w.json --until dwindle.left=1');
    expect(stdout).toMatch(/^tick +3\ntime +1.5 s\nstopped +dwindle.left=1\n[^]*\nreports +dwindle.left +1\n/);
  });

  test('ends where a plugin stops, and its recording is whole', async () => {
    const cwd = folderWith(FILES);
    const { stdout } = await wildtick('run w.json --set settings.dwindle.stopAt=5 --record r --json', cwd);
    expect(JSON.parse(stdout)).toMatchObject({
      tick: 5,
      stopped: 'Enough.',
      reports: { dwindle: { left: 0, share: null } },
    });
    const rows = rowsOf(
      (await wildtick('export r --format csv --every 2 --measure dwindle.left,world.removed', cwd)).stdout,
    );
    expect(rows.map((row) => Object.values(row).join())).toEqual(['0,0,4,0', '2,1,2,2', '4,2,0,2', '5,2.5,0,0']);
  });
});

describe('export', () => {
  test('says when the last creature has gone', async () => {
    const { stdout, stderr } = await wildtick('export w.json --format csv --every 3 --ticks 9 --fields hp');
    expect(rowsOf(stdout).at(-1)).toMatchObject({ tick: '3' });
    expect(stderr).toMatch(/^At tick 6 there is no creature to write. --measure[^\n]*\n$/);
  });

  test('takes --set, and ends with a word where a plugin stops', async () => {
    expect(
      await wildtick('export w.json --format jsonl --set settings.dwindle.stopAt=5 --measure hp,creatureCount'),
    ).toEqual({
      status: 0,
      stdout: '{"tick":0,"time":0,"hp":100,"creatureCount":4}\n{"tick":5,"time":2.5,"hp":null,"creatureCount":0}\n',
      stderr: 'The run stopped at tick 5: Enough.\n',
    });
  });

  test('refuses an unknown measure, and writes nothing', async () => {
    const cwd = folderWith(FILES);
    const { status, stderr } = await wildtick('export w.json --out m.csv --measure dwindle.lift', cwd);
    expect([status, stderr]).toEqual([2, expect.stringContaining('Did you mean "dwindle.left"')]);
    expect(readdirSync(cwd)).toEqual(Object.keys(FILES));
  });
});

test('series have the same bytes on several threads, and across a kill and a resume', async () => {
  const [whole, resumed] = [folderWith(TROUBLE_FILES), folderWith(TROUBLE_FILES)];
  const args = troubleSweep('0,4,5,6', '--series', 's.csv', '--every', '7');
  await runCli([...args, '--workers', '2'], { cwd: whole });
  const first = startCli([...args, '--workers', '1'], { cwd: resumed, env: { GATE: 'gate' } });
  await first.prints(/at the gate/);
  await first.stop('SIGKILL');
  expect((await runCli([...args, '--workers', '1'], { cwd: resumed })).stderr).toContain('Resuming: 2 of 4');
  // Ticks 0, 7, … 196 and 200.
  expect(rowsOf(read(whole, 's.csv'))).toHaveLength(4 * 30);
  expect(read(resumed, 's.csv')).toBe(read(whole, 's.csv'));
});

test('pandas reads the same from CSV and from Parquet, with their types', async (context) => {
  const python = withPandas(context);
  const cwd = folderWith(FILES);
  const sweep =
    'sweep w.json --vary settings.dwindle.stopAt=3,9 --vary species.elk.color=#ffffff --seeds 2 --ticks 6 --workers 1 --measure final:hp,dwindle.left';
  for (const end of ['csv', 'parquet']) {
    expect(await wildtick(`${sweep} --out runs.${end} --series series.${end}`, cwd)).toMatchObject({ status: 0 });
    // Long enough for several row groups.
    expect(await wildtick(`export wilds --ticks 120 --every 1 --out rows.${end}`, cwd)).toMatchObject({ status: 0 });
  }
  const script = `
import pandas as pd, pyarrow.parquet as pq
plain = lambda table: table.astype(object).where(table.notna(), None).to_dict("list")
for name in ["runs", "series", "rows"]:
    csv = pd.read_csv(f"{name}.csv", float_precision="round_trip", dtype={"hash": str})
    print(len(csv), plain(csv) == plain(pd.read_parquet(f"{name}.parquet")))
print(*pq.read_schema("runs.parquet").types, pq.ParquetFile("rows.parquet").num_row_groups > 1)
print(plain(pd.read_parquet("runs.parquet")[["final:hp", "stopped"]]))`;
  expect(python(script, cwd).trimEnd().split('\n')).toEqual([
    '4 True',
    '14 True',
    `${121 * 60} True`,
    'int64 string int64 double double string string string True',
    "{'final:hp': [100.0, 100.0, None, None], 'stopped': ['Enough.', 'Enough.', None, None]}",
  ]);
});

test("the manual's Python reads what its sweep wrote", async (context) => {
  const python = withPandas(context);
  const blocks = blocksOf(readFileSync('docs/experiments.md', 'utf8'));
  const model = (name: string) => readFileSync(`examples/models/wolf-sheep/${name}`);
  const study = blocks.find(({ words }) => words.file === 'wolves/study.yaml')!.code;
  const cwd = folderWith({
    'plugin.ts': model('plugin.ts'),
    'scenario.yaml': model('scenario.yaml'),
    'study.yaml': study,
  });
  await runCli('sweep study.yaml --plugin plugin.ts --seeds 2 --workers 1'.split(' '), { cwd });
  expect(python(blocks.find(({ language }) => language === 'python')!.code, cwd)).toContain('regrowthTicks');
});
