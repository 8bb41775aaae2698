// Ticks and fixed costs, against release 0.1.0 in the same process.
import { parseArgs } from 'node:util';
import * as main from 'wildtick';
import * as testing from 'wildtick/testing';
import { figure, median, table, timed, verdict } from '../measure.ts';
import { loadRelease, RELEASE, type Library } from '../release/checkout.ts';
import { inside, settledWorld } from '../simulation/worlds.ts';

interface Work {
  /** Not timed. */
  readonly before?: () => unknown;
  readonly run: () => unknown;
}

interface Case {
  readonly name: string;
  readonly target?: number;
  readonly rounds: number;
  /** The calls of `run` in a round. */
  readonly calls: number;
  /** The operations in a call. */
  readonly operations?: number;
  readonly setUp: (library: Library) => Work;
}

const HERD = 2000;
const TURNOVER = 400;
const WARM_UP_SHARE = 0.5;

const { values } = parseArgs({ options: { release: { type: 'string' }, write: { type: 'boolean' } } });
const libraries = [await loadRelease(values.release), { ...main, ...testing }] as const;
/** Made at its first use, so that the small world comes first and meets both libraries alike. */
let settled: Uint8Array | undefined;

/** A herd in which a fifth are born in one tick, and a fifth die in the next. Only one of the two is timed. */
function turnover(
  { createWorld, definePlugin, field }: Library,
  timing: 'births' | 'deaths',
  hasParents = false,
): Work {
  const eco = definePlugin(
    { name: 'eco', fields: { energy: field.number({ writable: true }) } },
    {
      step({ count, x, z, fields, spawn, spawnFrom, remove }) {
        for (let n = 0; n < TURNOVER; n++) {
          const i = (n * HERD) / TURNOVER;
          if (count > HERD) remove(i, 'eaten');
          else if (hasParents && spawnFrom) spawnFrom(i);
          else spawn({ species: 'voltik', x: x[i]!, z: z[i]!, eco: { energy: fields.energy[i] } });
        }
      },
    },
  );
  const world = createWorld({ plugins: [eco], creatures: [{ species: 'voltik', count: HERD }] });
  const step = (): unknown => world.step();
  if (timing === 'births') step();
  return { before: step, run: step };
}

function ticking({ restoreWorld }: Library, kernels: boolean, isFleeing = false): Work {
  settled ??= settledWorld({}, libraries[0].createWorld).snapshot();
  const world = restoreWorld(settled, kernels ? {} : { kernels });
  const before = (): void => {
    if (!isFleeing || world.creature(1).flee.sprinting) return;
    world.send({ type: 'flee.alarm', x: 0, z: 0, radius: 200 });
    world.step(60);
  };
  return { before, run: () => world.step() };
}

const births = { rounds: 400, calls: 1, operations: TURNOVER, target: 3 };
const CASES: readonly Case[] = [
  {
    name: 'A tick of the meadow, 60 creatures',
    target: 1 / 1.1,
    rounds: 100,
    calls: 1000,
    setUp({ createWorld }) {
      const world = createWorld({ extends: 'meadow' });
      return { run: () => world.step() };
    },
  },
  { name: 'A tick of 10,000', rounds: 40, calls: 16, setUp: (library) => ticking(library, true) },
  { name: 'The same without kernels', rounds: 40, calls: 16, setUp: (library) => ticking(library, false) },
  {
    name: 'A tick of 10,000, all fleeing',
    target: 1.5,
    rounds: 40,
    calls: 8,
    setUp: (each) => ticking(each, true, true),
  },
  {
    name: 'Making a meadow, with a new seed',
    target: 3,
    rounds: 50,
    calls: 30,
    setUp({ createWorld }) {
      let seed = 0;
      return { run: () => createWorld({ extends: 'meadow', seed: seed++ }) };
    },
  },
  {
    name: 'Resetting it, with a new seed',
    target: 3,
    rounds: 30,
    calls: 30,
    setUp({ createWorld }) {
      const world = inside(createWorld({ extends: 'meadow' }));
      let seed = 0;
      return { run: () => world.reset(seed++) };
    },
  },
  { name: 'A birth by `spawn`', ...births, setUp: (library) => turnover(library, 'births') },
  { name: 'A birth by `spawnFrom`', ...births, setUp: (library) => turnover(library, 'births', true) },
  { name: 'A death', ...births, setUp: (library) => turnover(library, 'deaths') },
  {
    name: '`checkPlugin(sleep)`',
    target: 3,
    rounds: 3,
    calls: 1,
    setUp: ({ checkPlugin, sleep }) => ({ run: () => checkPlugin(sleep) }),
  },
];

function row({ name, target, rounds, calls, operations = 1, setUp }: Case): string[] {
  console.error(name);
  const works = libraries.map(setUp);
  const [then, now] = [[], []] as [number[], number[]];
  for (let round = -Math.floor(rounds * WARM_UP_SHARE); round < rounds; round++) {
    works.forEach(({ before, run }, n) => {
      before?.();
      const time = timed(() => {
        for (let call = 0; call < calls; call++) run();
      });
      if (round >= 0) [then, now][n]!.push((1000 * time) / calls / operations);
    });
  }
  const gain = median(then.map((time, round) => time / now[round]!));
  const goal = target === undefined ? '' : `at least ${figure(target)}×`;
  return [name, figure(median(then)), figure(median(now)), goal, verdict(`${figure(gain)}×`, gain >= (target ?? 0))];
}

console.log(`${table(['Microseconds', RELEASE, 'Now', 'Target', 'Speed'], CASES.map(row))}

The two take turns in one process, and a speed is the median of the ratios of those rounds. Births and deaths happen in a
hook, ${TURNOVER} at a time in a herd of ${figure(HERD)} with one plugin, and include their events. The release has no \`spawnFrom\`, so
there it calls \`spawn\`.`);
