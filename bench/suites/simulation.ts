// The six default plugins in the library: against their peers, at several sizes, and part by part.
import { writeFileSync } from 'node:fs';
import type { World } from 'wildtick';
import { figure, median, table, verdict } from '../measure.ts';
import { bitecs } from '../simulation/bitecs.ts';
import { chartOf } from '../simulation/chart.ts';
import { startOf, wildtick } from '../simulation/engine.ts';
import { bytesPerCreature, collections, operationCosts, timeOfPlugins } from '../simulation/costs.ts';
import { freshWorld, resized, secondWorld, settledWorld } from '../simulation/worlds.ts';
import { plainObjects } from '../simulation/plain.ts';
import { timeInTurn, ratio, type Timings } from '../simulation/compare.ts';
import { yuka } from '../simulation/yuka.ts';

const CHART = new URL('../../docs/performance.svg', import.meta.url);
const PEERS = [
  { name: 'bitECS', make: bitecs, target: 4 },
  { name: 'plain objects', make: plainObjects, target: 4 },
  { name: 'Yuka', make: yuka, target: 55 },
];
const COMPARISONS = [
  { creatures: 1000, rounds: 50, ticks: 30 },
  { creatures: 10_000, rounds: 30, ticks: 8 },
  { creatures: 100_000, rounds: 5, ticks: 3 },
];
const SIZES = [1000, 10_000, 100_000, 1_000_000];
const VAST = { halfSize: 95 * Math.sqrt(10), scatter: { tree: 720, rock: 430, bush: 810 } };
/** A comparison is void if a peer's share of moving creatures is further than this from Wildtick's. */
const SHARE_TOLERANCE = 0.05;
const LEAD_AT_SCALE = 45;
const MAX_FOR_TENFOLD = 16;
const MAX_IDLE_SHARE = 0.05;

const second = secondWorld();
const model = settledWorld();
const stepSecond = (): unknown => second.step();
const percent = (share: number): string => `${figure(Math.round(share * 1000) / 10)}%`;
const nanoseconds = (timings: Timings, creatures: number): string =>
  figure((median(timings.milliseconds) * 1e6) / creatures);

/** The whole herd, one second into a sprint of eleven. */
function stampede(): World {
  const world = model.fork();
  world.send({ type: 'flee.alarm', x: 0, z: 0, radius: 200 });
  world.step(60);
  return world;
}

/** Past its first pauses, so that it walks as the meadow does. */
function restedHerd(): World {
  const world = freshWorld(10_000, { ceilings: [] });
  world.step(600);
  return world;
}

function comparePeers({ creatures, rounds, ticks }: (typeof COMPARISONS)[number]): Timings[] {
  console.error(`Racing with ${figure(creatures)} creatures`);
  const world = resized(model, creatures);
  const start = startOf(world);
  const engines = [wildtick(world), ...PEERS.map(({ make }) => make(start))];
  const results = timeInTurn(
    engines.map((engine) => ({ engine, ticks })),
    rounds,
    stepSecond,
  );
  const shares = results.map(({ shareMoving }) => shareMoving);
  if (shares.some((share) => Math.abs(share - shares[0]!) > SHARE_TOLERANCE)) {
    throw new Error(`The shares of moving creatures are too far apart to compare: ${shares.map(percent).join(', ')}.`);
  }
  return results;
}

function compareWorlds(worlds: readonly World[], rounds: number, work: number): Timings[] {
  const entries = worlds.map((world) => ({ engine: wildtick(world), ticks: Math.ceil(work / world.creatureCount) }));
  return timeInTurn(entries, rounds, stepSecond);
}

console.error('Memory and operations');
const bytes = bytesPerCreature(model, 100_000);
const garbage = collections(model.fork(), 1000);
const [large, small] = [operationCosts(model, 10_000), operationCosts(model, 1000)];

console.error('Plugins');
const parts = [model.fork(), stampede(), restedHerd()].map((world) => timeOfPlugins(world, 30));

console.error('Sizes and scenes');
const [meadow, fleeing, vast] = compareWorlds([model.fork(), stampede(), settledWorld(VAST)], 40, 100_000) as [
  Timings,
  Timings,
  Timings,
];
const sizes = compareWorlds(
  SIZES.map((size) => resized(model, size)),
  15,
  1_000_000,
);
const comparisons = COMPARISONS.map(comparePeers);

function atMost(what: string, limit: number, value: number, show: (value: number) => string): string[] {
  return [what, `at most ${show(limit)}`, verdict(show(value), value <= limit)];
}

const times = (value: number): string => `${figure(value)}×`;
const total = (part: Map<string, number>): number => [...part.values()].reduce((a, b) => a + b);
const calm = parts[2]!.parts;
const leadAtScale = ratio(comparisons[2]!.at(-1)!, comparisons[2]![0]!);
const [ours, ...theirs] = comparisons[1] as [Timings, ...Timings[]];
const targets = [
  ...PEERS.map(({ name, target }, n) => {
    const lead = ratio(theirs[n]!, ours);
    return [`Speed against ${name}`, `at least ${times(target)}`, verdict(times(lead), lead >= target)];
  }).reverse(),
  [
    'Speed against Yuka, at 100,000',
    `at least ${times(LEAD_AT_SCALE)}`,
    verdict(times(leadAtScale), leadAtScale >= LEAD_AT_SCALE),
  ],
  ...SIZES.slice(1).map((size, n) =>
    atMost(
      `Time of ${figure(size)} creatures against ${figure(size / 10)}`,
      MAX_FOR_TENFOLD,
      ratio(sizes[n + 1]!, sizes[n]!),
      times,
    ),
  ),
  atMost('Time with ten times the area and obstacles', 1.5, ratio(vast, meadow), times),
  atMost('Bytes a creature, as made', 400, bytes.made, figure),
  atMost('Bytes a creature, just after the columns grew', 400, bytes.worst, figure),
  atMost(
    'Time of 10,000 spawns in a batch against 1,000',
    MAX_FOR_TENFOLD,
    large.spawnByCommands / small.spawnByCommands,
    times,
  ),
  atMost('Time of 10,000 removals in a batch against 1,000', MAX_FOR_TENFOLD, large.remove / small.remove, times),
  ...['flee', 'sleep', 'stance'].map((name) =>
    atMost(
      `Share of a tick for \`${name}\` with nothing to do`,
      MAX_IDLE_SHARE,
      calm.get(name)! / total(calm),
      percent,
    ),
  ),
];

const scene = (name: string, timings: Timings, creatures: number): string[] => [
  name,
  figure(creatures),
  figure(median(timings.milliseconds)),
  nanoseconds(timings, creatures),
  percent(timings.shareMoving),
];
const OPERATIONS = {
  spawnByCount: 'Spawn them with one command',
  spawnByCommands: 'Spawn them with a batch of single commands',
  remove: 'Remove them from among twice as many',
  snapshot: '`snapshot()`',
  restore: '`restoreWorld()`',
  hash: '`hash()`',
} as const;

console.log(`${table(['At 10,000 creatures, unless stated', 'Target', 'Result'], targets)}

![Milliseconds a tick for Wildtick and its peers, by the number of creatures](performance.svg)

Nanoseconds a creature and tick, and in brackets the share of creatures that were moving:

${table(
  ['Creatures', 'Wildtick', ...PEERS.map(({ name }) => name)],
  COMPARISONS.map(({ creatures }, n) => [
    figure(creatures),
    ...comparisons[n]!.map((timings) => `${nanoseconds(timings, creatures)} (${percent(timings.shareMoving)})`),
  ]),
)}

Wildtick alone:

${table(
  ['Scene', 'Creatures', 'ms a tick', 'ns a creature', 'Moving'],
  [
    ...SIZES.map((size, n) => scene('Meadow', sizes[n]!, size)),
    scene('Everyone fleeing', fleeing, 10_000),
    scene('Ten times the area and obstacles', vast, 10_000),
  ],
)}

Nanoseconds a creature and tick, by plugin. "Nothing to do" is a rested herd on a meadow without ceilings.

${table(
  ['Plugin', 'Meadow', 'Everyone fleeing', 'Nothing to do'],
  [
    ...[...calm.keys()].map((name) => [
      name === 'world' ? 'the core' : `\`${name}\``,
      ...parts.map((part) => part.parts.get(name)!.toFixed(2)),
    ]),
    ['their sum', ...parts.map((part) => total(part.parts).toFixed(2))],
    ['a whole tick, timed apart', ...parts.map(({ whole }) => whole.toFixed(2))],
  ],
)}

${table(
  ['Milliseconds', '1,000 creatures', '10,000 creatures'],
  Object.entries(OPERATIONS).map(([key, name]) => [
    name,
    ...[small, large].map((costs) => figure(costs[key as keyof typeof OPERATIONS])),
  ]),
)}

Garbage collections in 1,000 ticks of 10,000 creatures: ${garbage.count}, taking ${figure(garbage.milliseconds)} ms in all.`);

if (process.argv.includes('--write')) {
  const point = (creatures: number, timings: Timings) => ({ creatures, milliseconds: median(timings.milliseconds) });
  const series = ['Wildtick', ...PEERS.map(({ name }) => name)].map((name, place) => ({
    name,
    points: COMPARISONS.map(({ creatures }, n) => point(creatures, comparisons[n]![place]!)),
  }));
  series[0]!.points.push(point(SIZES.at(-1)!, sizes.at(-1)!));
  writeFileSync(CHART, chartOf(series));
}
