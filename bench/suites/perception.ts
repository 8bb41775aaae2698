// Watchers in a crowd among trees, rocks and low walls, with all the plugins of `village`.
import { createWorld } from 'wildtick';
import { figure, median, percentile, table, timed, verdict } from '../measure.ts';

const CREATURES = 10_000;
const WATCHERS = 1_000;
const TARGET_TICKS_A_SECOND = 60;
const WARM_UP_SECONDS = 10;
const TIMED_SECONDS = 10;
const HALF_SIZE = 500;
/** A wall stands in each square of this side. */
const BLOCK = 25;
const RAYS = 16;

const blocks = (2 * HALF_SIZE) / BLOCK;
const walls = Array.from({ length: blocks * blocks }, (_, n) => {
  const x = (n % blocks) * BLOCK - HALF_SIZE + 5;
  const z = Math.floor(n / blocks) * BLOCK - HALF_SIZE + 5;
  return {
    points: [
      { x, z: z + 8 },
      { x, z },
      { x: x + 8, z },
    ],
    height: n % 2 ? 1.2 : 3,
  };
});
const world = createWorld({
  addPlugins: ['collision', 'navigation', 'perception', 'steering'],
  terrain: { halfSize: HALF_SIZE, walls, scatter: { tree: 2000, rock: 1200 } },
  creatures: [
    { species: 'shadeyn', count: WATCHERS, perception: { watching: true } },
    { species: 'embrix', count: CREATURES - WATCHERS },
  ],
});

console.error(`Warming up for ${WARM_UP_SECONDS} simulated seconds`);
world.step(WARM_UP_SECONDS * world.tickRate);
const ids = Array.from({ length: WATCHERS }, (_, n) => n + 1);
const blind = world.fork();
blind.sendAll(ids.map((creature) => ({ type: 'world.update', creature, perception: { watching: false } })));
// The two take turns, so that a busy spell of the machine falls on both.
const ticks = Array.from({ length: TIMED_SECONDS * world.tickRate }, () =>
  [world, blind].map((each) => timed(() => each.step())),
);
const raysMs = median(
  ids.map((creature) => timed(() => world.query({ type: 'perception.rays', creature, count: RAYS }))),
);
const inSight = ids.flatMap((id) => world.creature(id).perception.memory.filter(({ visible }) => visible)).length;

const rows = [WATCHERS, 0].map((watchers, n) => {
  const times = ticks.map((pair) => pair[n]!);
  const rate = (1000 * times.length) / times.reduce((sum, ms) => sum + ms);
  return [
    figure(watchers),
    watchers ? `${TARGET_TICKS_A_SECOND} ticks/s` : '',
    verdict(`${figure(rate)} ticks/s`, !watchers || rate >= TARGET_TICKS_A_SECOND),
    `${figure(median(times))} ms`,
    `${figure(percentile(times, 0.99))} ms`,
  ];
});
console.log(table(['watchers', 'target', 'result', 'median tick', '99th percentile'], rows));
console.log(
  `\n${figure(CREATURES)} creatures wander with the ten plugins of \`village\`, in a halfSize of ${HALF_SIZE} with ` +
    `${figure(walls.length)} walls and ${figure(world.scenario.terrain.obstacles.length)} trees and rocks. Each watcher ` +
    `looks in every tick, and saw ${figure(inSight / WATCHERS)} others at the end. ${figure(ticks.length)} ticks are ` +
    `timed after ${WARM_UP_SECONDS} simulated seconds. A query for ${RAYS} rays takes ${figure(1000 * raysMs)} µs.`,
);
