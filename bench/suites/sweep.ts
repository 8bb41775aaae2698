import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { figure, median, table, timed, verdict } from '../measure.ts';

const TARGET = 1.6;
const ROUNDS = 5;
const RUNS = 48;
const SECONDS = 600;
const SWEEP = `sweep meadow --vary settings.sleep.threshold=10,50,90 --seeds ${RUNS / 3} --seconds ${SECONDS} --measure sleep.asleep`;

const main = resolve('dist/cli/main.js');
const cwd = mkdtempSync(join(tmpdir(), 'wildtick-bench-'));

function sweepWith(workers: number): { seconds: number; csv: string } {
  console.error(`Sweeping with ${workers} at a time…`);
  const args = [main, ...SWEEP.split(' '), '--workers', `${workers}`];
  const seconds = timed(() => execFileSync(process.execPath, args, { cwd, stdio: 'pipe' })) / 1000;
  return { seconds, csv: readFileSync(join(cwd, 'sweep.csv'), 'utf8') };
}

try {
  const rounds = Array.from({ length: ROUNDS }, () => [sweepWith(1), sweepWith(2)] as const);
  const gain = median(rounds.map(([one, two]) => one.seconds / two.seconds));
  const isSame = new Set(rounds.flat().map(({ csv }) => csv)).size === 1;
  const pace = (place: 0 | 1): string => {
    const seconds = median(rounds.map((round) => round[place].seconds));
    return `${figure(seconds)} s, ${figure(RUNS / seconds)} runs a second`;
  };
  const rows = [
    ['one worker', '', pace(0)],
    ['two workers', '', pace(1)],
    ['two against one', `${TARGET}× as fast`, verdict(`${figure(gain)}×`, gain >= TARGET)],
    ['their CSV files', 'identical', verdict(isSame ? 'identical' : 'different', isSame)],
  ];
  console.log(table(['measure', 'target', 'result'], rows));
  console.log(
    `\nEach figure is the median of ${ROUNDS} rounds. The whole command is timed, start-up included, on ${availableParallelism()} cores: \`wildtick ${SWEEP}\`.`,
  );
} finally {
  rmSync(cwd, { recursive: true });
}
