// npm run soak: uses a real server for a while, and fails if it leaks or gives a reply that it should not.
import { setTimeout } from 'node:timers/promises';
import { inspect } from 'node:util';
import { Command, InvalidArgumentError } from 'commander';
import { figure, table } from './measure.ts';
import { ACTIONS, dealActions } from './soak/actions.ts';
import { Users } from './soak/users.ts';
import { cellsOf, judge, TITLES, type Holdings } from './soak/leak-check.ts';
import { SeededRandom } from './soak/random.ts';
import { Server } from './soak/server.ts';

const ROUNDS = 20;
/** Until then the heap still gains bytecode, and histories are filling. */
const WARM_UP_ROUNDS = 6;
const ACTIONS_PER_SECOND = 12;

interface Options {
  readonly minutes: number;
  readonly seed: number;
  readonly plugin: readonly string[];
}

function positive(text: string): number {
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('It must be a number above 0.');
}

/** Prints a row for each round as it ends, then the verdict. Returns the measures that rose. */
async function soak(server: Server, users: Users, minutes: number, stop: AbortSignal): Promise<string[]> {
  await users.arrive();
  const actions = dealActions(users.random);
  const counts = new Map(Object.keys(ACTIONS).map((name) => [name, 0]));
  const samples: Holdings[] = [];
  const start = { ms: performance.now(), cpuSeconds: (await server.sample()).cpuSeconds };
  let serverSeconds = 0;

  console.log(table(['seconds', ...TITLES], []));
  for (let round = 1; round <= ROUNDS; round++) {
    do {
      const name = actions.next().value;
      await Promise.all([ACTIONS[name]![1](users), setTimeout(1000 / ACTIONS_PER_SECOND, 0, { signal: stop })]);
      counts.set(name, counts.get(name)! + 1);
    } while (performance.now() < start.ms + (minutes * 60_000 * round) / ROUNDS);
    const sample = await users.atRest(() => server.sample());
    serverSeconds = sample.cpuSeconds - start.cpuSeconds;
    if (round > WARM_UP_ROUNDS) samples.push(sample);
    const seconds = ((performance.now() - start.ms) / 1000).toFixed(0);
    console.log(`| ${[round > WARM_UP_ROUNDS ? seconds : `${seconds} (warm-up)`, ...cellsOf(sample)].join(' | ')} |`);
  }

  const { report, rising } = judge(samples);
  const { user, system } = process.cpuUsage();
  const share = (seconds: number): string => `${figure((seconds * 100_000) / (performance.now() - start.ms))}%`;
  console.log(`\n${report}\n\nActions: ${[...counts].map(([name, count]) => `${name} ${count}`).join(', ')}.`);
  console.log(`The server used ${share(serverSeconds)} of one core, and its users ${share((user + system) / 1e6)}.`);
  return rising;
}

/** Returns the faults. The first one ends the soak. */
async function run({ minutes, seed, plugin }: Options): Promise<string[]> {
  const faults: string[] = [];
  const stop = new AbortController();
  const onFault = (fault: string): void => {
    faults.push(fault);
    stop.abort();
  };
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => onFault('The soak was interrupted.'));

  const server = new Server(plugin, onFault);
  try {
    const users = new Users(await server.listening(), server, new SeededRandom(seed), onFault);
    const rising = await soak(server, users, minutes, stop.signal);
    if (rising.length > 0) faults.push(`Not flat: ${rising.join(', ')}.`);
  } catch (error) {
    if (!stop.signal.aborted) faults.push(inspect(error));
  }
  const status = await server.stop();
  return status === '0' ? faults : [...faults, `The server ended with ${status}.`];
}

const options = new Command('npm run soak --')
  .option('--minutes <n>', 'how long it runs', positive, 10)
  .option('--seed <n>', 'chooses the actions', positive, 1)
  .option<string[]>('--plugin <file>', 'runs it in every world (repeatable)', (file, files) => [...files, file], [])
  .parse()
  .opts<Options>();

const faults = await run(options);
console.log(faults.length > 0 ? `\nFailed.\n${faults.join('\n')}` : '\nPassed.');
process.exit(faults.length > 0 ? 1 : 0);
