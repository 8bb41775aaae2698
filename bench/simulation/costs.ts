// What a world costs besides the time of a whole tick.
import { GCProfiler } from 'node:v8';
import { restoreWorld, type World } from 'wildtick';
import { median, timed } from '../measure.ts';
import { inside, freshWorld, resized } from './worlds.ts';

const REPEATS = 9;

/** Each plugin's nanoseconds for a creature and tick. `world` is the core's own share. */
export function timeOfPlugins(world: World, ticks: number): Map<string, number> {
  const samples = new Map([...world.plugins, 'world'].map((name) => [name, [] as number[]]));
  for (let tick = 0; tick < ticks; tick++) {
    let last = performance.now();
    inside(world).advance((plugin) => {
      samples.get(plugin)!.push(performance.now() - last);
      last = performance.now();
    });
  }
  return new Map([...samples].map(([name, times]) => [name, (median(times) * 1e6) / world.creatureCount]));
}

function bytesInUse(): number {
  if (!globalThis.gc) throw new Error('Run this with node --expose-gc, as `npm run bench` does.');
  // The memory of an ArrayBuffer is counted as free only by the collection after the one that found it dead.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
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
