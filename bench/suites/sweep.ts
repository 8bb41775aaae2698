import { execFile, execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { figure, median, table, timed, verdict } from '../measure.ts';

const TARGET = 1.6;
const ROUNDS = 5;
const RUNS = 48;
const SECONDS = 600;
const SWEEP = `sweep meadow --vary settings.sleep.threshold=10,50,90 --seeds ${RUNS / 3} --seconds ${SECONDS} --measure sleep.asleep`;

const main = resolve('dist/cli/main.js');
const cwd = mkdtempSync(join(tmpdir(), 'wildtick-bench-'));

interface Timed {
  readonly seconds: number;
  readonly csv: string;
}

function sweepWith(workers: number): Timed {
  console.error(`Sweeping with ${workers} at a time…`);
  const args = [main, ...SWEEP.split(' '), '--workers', `${workers}`];
  const seconds = timed(() => execFileSync(process.execPath, args, { cwd, stdio: 'pipe' })) / 1000;
  return { seconds, csv: readFileSync(join(cwd, 'sweep.csv'), 'utf8') };
}

/** How much more the machine itself gets done on two cores, with processes that share nothing. */
async function machineGain(): Promise<number> {
  const secondsFor = async (processes: number): Promise<number> => {
    const start = performance.now();
    const run = (): unknown => promisify(execFile)(process.execPath, [main, 'run', 'meadow', '--seconds', '9000']);
    await Promise.all(Array.from({ length: processes }, run));
    return performance.now() - start;
  };
  return (2 * (await secondsFor(1))) / (await secondsFor(2));
}

try {
  const rounds: [Timed, Timed, number][] = [];
  while (rounds.length < ROUNDS) rounds.push([sweepWith(1), sweepWith(2), await machineGain()]);
  const gain = median(rounds.map(([one, two]) => one.seconds / two.seconds));
  const isSame = new Set(rounds.flatMap(([one, two]) => [one.csv, two.csv])).size === 1;
  const pace = (place: 0 | 1): string => {
    const seconds = median(rounds.map((round) => round[place].seconds));
    return `${figure(seconds)} s, ${figure(RUNS / seconds)} runs a second`;
  };
  const rows = [
    ['one worker', '', pace(0)],
    ['two workers', '', pace(1)],
    ['two against one', `${TARGET}× as fast`, verdict(`${figure(gain)}×`, gain >= TARGET)],
    [
      'for comparison, two separate `run` processes against one',
      '',
      `${figure(median(rounds.map((round) => round[2])))}×`,
    ],
    ['the CSV files of all sweeps', 'identical', verdict(isSame ? 'identical' : 'different', isSame)],
  ];
  console.log(table(['measure', 'target', 'result'], rows));
  console.log(
    `\nEach figure is the median of ${ROUNDS} rounds. The whole command is timed, start-up included, on ${availableParallelism()} cores: \`wildtick ${SWEEP}\`.`,
  );
} finally {
  rmSync(cwd, { recursive: true });
}
