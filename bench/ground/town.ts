// Many wanderers among houses and trees.
import { createWorld } from 'wildtick';
import { figure, median, percentile, table, timed, verdict } from '../measure.ts';

const CREATURES = 10_000;
const TARGET_TICKS_A_SECOND = 60;
const [HOUSES_A_SIDE, PITCH, HOUSE] = [30, 20, 10];
const [TREES, ROCKS] = [1000, 500];
const [WARM_UP_SECONDS, TIMED_SECONDS] = [15, 15];

export function wanderInTown(): string {
  const halfSize = (HOUSES_A_SIDE * PITCH) / 2;
  const houses = Array.from({ length: HOUSES_A_SIDE ** 2 }, (_, n) => {
    const [x, z] = [n % HOUSES_A_SIDE, Math.floor(n / HOUSES_A_SIDE)].map((place) => place * PITCH - halfSize + 5) as [
      number,
      number,
    ];
    const outline = [
      [4, 0],
      [0, 0],
      [0, HOUSE],
      [HOUSE, HOUSE],
      [HOUSE, 0],
      [6.5, 0],
    ] as const;
    return { points: outline.map(([dx, dz]) => ({ x: x + dx, z: z + dz })) };
  });
  const names = Object.keys(createWorld().scenario.species);
  const world = createWorld({
    addPlugins: ['collision', 'navigation'],
    terrain: { halfSize, walls: houses, scatter: { tree: TREES, rock: ROCKS } },
    things: houses.map(({ points }, n) => ({
      type: 'collision.barrier',
      ...points[0]!,
      toX: points[5]!.x,
      toZ: points[5]!.z,
      open: n % 2 === 0,
    })),
    creatures: names.map((species, n) => ({ species, count: Math.floor((CREATURES + n) / names.length) })),
  });
  world.step(WARM_UP_SECONDS * world.tickRate);
  const times = Array.from({ length: TIMED_SECONDS * world.tickRate }, () => timed(() => world.step()));
  const doors = Array.from({ length: 20 }, (_, n) =>
    timed(() => {
      world.send({ type: 'world.updateThing', thing: 1 + 40 * (n >> 1), open: n % 2 === 1 });
      world.step();
    }),
  );
  const rate = (1000 * times.length) / times.reduce((sum, ms) => sum + ms);
  return table(
    [
      `wanderers among ${houses.length} houses`,
      'target',
      'result',
      'median tick',
      '99th percentile',
      'a door and a tick',
    ],
    [
      [
        figure(CREATURES),
        `${TARGET_TICKS_A_SECOND} ticks/s`,
        verdict(`${figure(rate)} ticks/s`, rate >= TARGET_TICKS_A_SECOND),
        ...[median(times), percentile(times, 0.99), median(doors)].map((ms) => `${figure(ms)} ms`),
      ],
    ],
  );
}
