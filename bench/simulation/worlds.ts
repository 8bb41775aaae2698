// Worlds at steady state: some creatures walk, some pause, some are tired and some sleep.
import { createWorld, type Scenario, type World } from 'wildtick';
import type { Simulation } from '../../src/core/simulation.ts';

const SPECIES = ['embrix', 'aqualis', 'verdox', 'voltik', 'shadeyn', 'glacira'];
const MODEL_SIZE = 10_000;
/** The longest sleep, at 60 Hz. */
const SETTLING_TICKS = 2400;
const GOLDEN_RATIO = 0.6180339887;

type Terrain = NonNullable<Scenario['terrain']>;

/** The world's own class, for the time of each plugin and for copying columns, which users have no need of. */
export function inside(world: World): Simulation {
  return world as unknown as Simulation;
}

/** The six species in equal shares, fresh from the scenario. */
export function freshWorld(count: number, terrain: Terrain = {}, create = createWorld): World {
  const share = (n: number): number => Math.floor((count * n) / SPECIES.length);
  const creatures = SPECIES.map((species, n) => ({ species, count: share(n + 1) - share(n) }));
  return create({ extends: 'meadow', terrain, creatures });
}

/** Energy takes a quarter of an hour to run down, so it is spread over its cycle at the start. */
export function settledWorld(terrain: Terrain = {}, create = createWorld): World {
  const world = freshWorld(MODEL_SIZE, terrain, create);
  world.sendAll(
    Array.from({ length: MODEL_SIZE }, (_, n) => ({
      type: 'world.update' as const,
      creature: n + 1,
      energy: { level: 10 + 90 * ((n * GOLDEN_RATIO) % 1) },
    })),
  );
  world.step(SETTLING_TICKS);
  return world;
}

/** A settled world at another size, by sampling or repeating its creatures. Copies have their own ids, and so their own draws. */
export function resized(model: World, count: number): World {
  const world = freshWorld(count);
  const from = inside(model).state.creatures;
  const to = inside(world).state.creatures;
  const stride = Math.max(1, Math.floor(from.count / count));
  for (const { name } of to.specs.filter(({ name }) => name !== 'id')) {
    const source = from.column(name);
    const target = to.column(name);
    for (let slot = 0; slot < count; slot++) target[slot] = source[(slot * stride) % from.count]!;
  }
  inside(world).state.tick = model.tick;
  return world;
}

/** A small world with other settings, in which every branch of the plugins has run. */
export function secondWorld(): World {
  const world = createWorld({ extends: 'meadow', seed: 2, tickRate: 30, settings: { movement: { speedScale: 0.5 } } });
  world.sendAll([
    { type: 'flee.alarm', x: 0, z: 0, radius: 50 },
    { type: 'movement.drive', creature: 1, x: 1, z: 0 },
    { type: 'movement.goTo', creature: 2, x: 20, z: 30 },
    { type: 'stance.key', creature: 3, key: 'prone', action: 'tap' },
    { type: 'sleep.start', creature: 4 },
  ]);
  world.step(1500);
  return world;
}
