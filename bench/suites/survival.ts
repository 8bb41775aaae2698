// All ten plugins at scale: `wilds`, enlarged so that creatures, food and obstacles keep their density.
import { createWorld } from 'wildtick';
import { figure, median, percentile, table, timed, verdict } from '../measure.ts';

const CREATURES = 10_000;
const TARGET_TICKS_A_SECOND = 60;
/** By then every activity is under way. */
const WARM_UP_SECONDS = 60;
const TIMED_SECONDS = 20;

const wilds = createWorld({ extends: 'wilds' });
const { terrain, species, settings } = wilds.scenario;
const factor = CREATURES / wilds.creatureCount;
/** Creatures and food start short of the edge zone, so that is the land whose area counts for them. */
const halfSize = (terrain.halfSize - terrain.edgeZone) * Math.sqrt(factor) + terrain.edgeZone;
const areaFactor = (halfSize * halfSize) / (terrain.halfSize * terrain.halfSize);
const scattered = (kind: string): number =>
  Math.round(terrain.obstacles.filter((obstacle) => obstacle.kind === kind).length * areaFactor);
const names = Object.keys(species);

const world = createWorld({
  extends: 'wilds',
  terrain: { halfSize, scatter: { tree: scattered('tree'), rock: scattered('rock'), bush: scattered('bush') } },
  settings: { hunger: { foodCount: Math.round((settings.hunger!.foodCount as number) * factor) } },
  creatures: names.flatMap((name, n) => {
    const count = Math.floor((CREATURES + n) / names.length);
    // Without some that start tired, nobody would sleep for the first ten minutes.
    const tired = Math.floor(count / 5);
    return [
      { species: name, count: count - tired },
      { species: name, count: tired, energy: { level: 15 } },
    ];
  }),
});

console.error(`Warming up for ${WARM_UP_SECONDS} simulated seconds`);
world.step(WARM_UP_SECONDS * world.tickRate);
const times = Array.from({ length: TIMED_SECONDS * world.tickRate }, () => timed(() => world.step()));
const rate = (1000 * times.length) / times.reduce((sum, ms) => sum + ms);
const busy = world.creatures().filter(({ movement }) => movement.activity !== 'none');
const activities = new Set(busy.map(({ movement }) => movement.activity));

console.log(
  table(
    ['creatures', 'target', 'result', 'median tick', '99th percentile'],
    [
      [
        figure(CREATURES),
        `${TARGET_TICKS_A_SECOND} ticks/s`,
        verdict(`${figure(rate)} ticks/s`, rate >= TARGET_TICKS_A_SECOND),
        `${figure(median(times))} ms`,
        `${figure(percentile(times, 0.99))} ms`,
      ],
    ],
  ),
);
console.log(
  `\n\`wilds\` with all ten plugins, enlarged to a halfSize of ${figure(halfSize)} with ` +
    `${figure(world.scenario.terrain.obstacles.length)} obstacles and ${figure(world.things().length)} food plants, ` +
    `so that their densities stay the same. A fifth of the creatures start tired. ` +
    `${figure(times.length)} ticks are timed after ${WARM_UP_SECONDS} simulated seconds. At the end ` +
    `${figure(world.creatureCount)} creatures were alive, and ${figure(busy.length)} of them were busy with ` +
    `${activities.size} different activities.`,
);
