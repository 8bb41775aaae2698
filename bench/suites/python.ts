// Training from Python: the package's vector environment beside the one-file example under make_vec.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { figure, median, table, verdict } from '../measure.ts';
import { Server } from '../server.ts';

const ROOT = join(import.meta.dirname, '../..');
const ROUNDS = 5;
const ROUND_SECONDS = 3;
const TARGET_GAIN = 20;

const python = process.env.WILDTICK_PYTHON ?? 'python3';
console.error(`It uses ${python}, which needs gymnasium and websockets. WILDTICK_PYTHON names another.`);
const server = await Server.start();
const printed = execFileSync(python, [join(ROOT, 'bench/python/rates.py'), String(ROUNDS), String(ROUND_SECONDS)], {
  env: { ...process.env, PYTHONPATH: join(ROOT, 'python/src'), WILDTICK_URL: server.url },
  encoding: 'utf8',
  stdio: ['ignore', 'pipe', 'inherit'],
});
await server.stop();
const rounds = JSON.parse(printed) as Record<string, number>[];
const rateOf = (name: string): number => median(rounds.map((round) => round[name]!));
const [example, ours] = [rateOf('Example/Goal-v0'), rateOf('Wildtick/Goal-v0')];
const gain = ours / example;
const rows = [
  ['Steps a second, `examples/python/goal_env.py`', '', figure(example)],
  ['Steps a second, `Wildtick/Goal-v0`', '', figure(ours)],
  ['The package against the example', `${TARGET_GAIN}×`, verdict(`${figure(gain)}×`, gain >= TARGET_GAIN)],
];
console.log(table(['measure', 'target', 'result'], rows));
console.log(
  `\n32 environments under \`gymnasium.make_vec\`, with random actions and resets included. A step is 15 ticks of one ` +
    `environment. The package's task gives the same episodes without ` +
    `the two plugins that never act in it. Both use one \`wildtick serve\`, with a thread for each core. Each figure is the median of ${ROUNDS} ` +
    `rounds of ${ROUND_SECONDS} s.`,
);
