// What a world costs besides the time of a whole tick.
import { GCProfiler } from 'node:v8';
import { restoreWorld, type World } from 'wildtick';
import { median, timed } from '../measure.ts';
import { inside, freshWorld, resized } from './worlds.ts';

const REPEATS = 9;

/** The finite check of the core comes once in so many ticks. */
const TICKS_PER_ROUND = 16;

/**
 * Each plugin's nanoseconds for a creature and tick, where `world` is the core's own share, and those of a `whole` tick
 * of a twin that is not timed in parts. Both are from the rounds that were least disturbed.
 */
export function timeOfPlugins(world: World, rounds: number): { parts: Map<string, number>; whole: number } {
  const twin = world.fork();
  const scale = 1e6 / TICKS_PER_ROUND / world.creatureCount;
  const samples = Array.from({ length: rounds }, () => {
    const parts = new Map([...world.plugins, 'world'].map((name) => [name, 0]));
    const inParts = timed(() => {
      for (let tick = 0; tick < TICKS_PER_ROUND; tick++) {
        let last = performance.now();
        inside(world).advance((plugin) => {
          const now = performance.now();
          parts.set(plugin, parts.get(plugin)! + now - last);
          last = now;
        });
      }
    });
    world.step(0);
    const whole = timed(() => twin.step(TICKS_PER_ROUND));
    return { parts, whole, both: inParts + whole };
  });
  const kept = samples.sort((a, b) => a.both - b.both).slice(0, rounds / 3);
  const mean = (time: (sample: (typeof kept)[number]) => number): number =>
    (kept.reduce((sum, sample) => sum + time(sample), 0) / kept.length) * scale;
  const names = [...kept[0]!.parts.keys()];
  return {
    parts: new Map(names.map((name) => [name, mean(({ parts }) => parts.get(name)!)])),
    whole: mean(({ whole }) => whole),
  };
}

function bytesInUse(): number {
  if (!globalThis.gc) throw new Error('Run this with node --expose-gc, as `npm run bench` does.');
  // The memory of an ArrayBuffer is counted as free only by the collection after the one that found it dead.
  globalThis.gc();
  globalThis.gc();
  // Unlike `arrayBuffers`, `external` counts WebAssembly memories.
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

/** As made, and at worst: when one more creature has made the columns grow, and `near` has built its grid. */
export function bytesPerCreature(model: World, count: number): { made: number; worst: number } {
  const before = bytesInUse();
  const world = resized(model, count);
  world.step(10);
  const made = (bytesInUse() - before) / world.creatureCount;
  world.spawn({ species: 'voltik' });
  world.send({ type: 'flee.alarm', x: 0, z: 0, radius: 10 });
  world.step(10);
  return { made, worst: (bytesInUse() - before) / world.creatureCount };
}

/** The garbage collections during some ticks, and their milliseconds in all. */
export function collections(world: World, ticks: number): { count: number; milliseconds: number } {
  const profiler = new GCProfiler();
  profiler.start();
  for (let tick = 0; tick < ticks; tick++) world.step();
  const { statistics } = profiler.stop();
  return { count: statistics.length, milliseconds: statistics.reduce((sum, { cost }) => sum + cost, 0) / 1000 };
}

/** The median milliseconds of some work, each time on what `setUp` returns. */
function cost<T>(setUp: () => T, work: (subject: T) => unknown): number {
  return median(
    Array.from({ length: REPEATS }, () => {
      const subject = setUp();
      return timed(() => work(subject));
    }),
  );
}

function applyAll(world: World, commands: Parameters<World['sendAll']>[0]): void {
  const refusal = world.sendAll(commands).find(({ ok }) => !ok);
  if (refusal) throw new Error(`A command was refused: ${JSON.stringify(refusal)}`);
}

/** The milliseconds of each operation on `count` creatures. */
export function operationCosts(model: World, count: number) {
  const world = resized(model, count);
  const snapshot = world.snapshot();
  const spawns = Array.from({ length: count }, () => ({ type: 'world.spawn' as const, species: 'voltik' }));
  const removals = Array.from({ length: count }, (_, n) => ({ type: 'world.remove' as const, creature: 2 * n + 1 }));
  return {
    spawnByCount: cost(
      () => freshWorld(6),
      (empty) => empty.spawn({ species: 'voltik', count }),
    ),
    spawnByCommands: cost(
      () => freshWorld(6),
      (empty) => applyAll(empty, spawns),
    ),
    remove: cost(
      () => freshWorld(2 * count),
      (full) => applyAll(full, removals),
    ),
    snapshot: cost(
      () => world,
      (same) => same.snapshot(),
    ),
    restore: cost(() => snapshot, restoreWorld),
    hash: cost(
      () => world,
      (same) => same.hash(),
    ),
  };
}
