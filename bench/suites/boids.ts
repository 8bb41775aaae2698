// The flocking example, which asks `near` for the neighbours of every boid in every tick.
import { createWorld, definePlugin, field } from 'wildtick';
import { flocking } from '../../examples/flocking.ts';
import { figure, median, percentile, table, timed, verdict } from '../measure.ts';

const TARGET = { boids: 10_000, ticksPerSecond: 60 };
const HALF_SIZE = 200;
/** Ten seconds, in which flocks form and the neighbours of a boid grow in number. */
const SETTLING_TICKS = 600;
const MEASURED_TICKS = 300;

function flockOf(count: number) {
  const halfSize = HALF_SIZE * Math.sqrt(count / TARGET.boids);
  return createWorld({ plugins: [flocking], terrain: { halfSize }, creatures: [{ species: 'voltik', count }] });
}

const flocks = [1000, TARGET.boids, 30_000].map(flockOf);
const rows = flocks.map((world) => {
  const boids = world.creatureCount;
  console.error(`${figure(boids)} boids`);
  world.step(SETTLING_TICKS);
  const times = Array.from({ length: MEASURED_TICKS }, () => timed(() => world.step()));
  const rate = (1000 * times.length) / times.reduce((a, b) => a + b);
  const neighbours = world.creatures().reduce((sum, boid) => sum + boid.flocking.neighbours, 0) / boids;
  const hasTarget = boids === TARGET.boids;
  return [
    figure(boids),
    figure(neighbours),
    figure((median(times) * 1e6) / boids),
    figure(percentile(times, 0.99)),
    hasTarget ? `at least ${TARGET.ticksPerSecond}` : '',
    verdict(figure(rate), !hasTarget || rate >= TARGET.ticksPerSecond),
  ];
});

const looking = definePlugin(
  { name: 'looking', fields: { seen: field.integer() } },
  {
    step({ count, x, z, near, fields: { seen } }) {
      for (let i = 0; i < count; i++) seen[i] = near(x[i]!, z[i]!, 2).length;
    },
  },
);

const FAR = 20_000;
/** An even spread over a square of 160 units, in no order of place. */
const inHerd = (n: number) => ({ x: 160 * ((n * 0.7548776662) % 1), z: 160 * ((n * 0.569840291) % 1) });
const LAYOUTS: Record<string, (n: number) => { x: number; z: number }> = {
  'One herd': inHerd,
  'One herd and a straggler far away': (n) => (n === 0 ? { x: FAR, z: FAR } : inHerd(n)),
  'Two herds far apart': (n) => ({ x: inHerd(n).x - (n % 2) * FAR, z: inHerd(n).z - (n % 2) * FAR }),
  'Single file': (n) => ({ x: n, z: 0 }),
};
const searches = Object.entries(LAYOUTS).map(([name, placeOf]) => {
  const world = createWorld({ plugins: [looking], terrain: { halfSize: FAR } });
  world.sendAll(
    Array.from({ length: TARGET.boids }, (_, n) => ({
      type: 'world.spawn' as const,
      species: 'voltik',
      ...placeOf(n),
    })),
  );
  const time = median(Array.from({ length: 30 }, () => timed(() => world.step())));
  const seen = world.creatures().reduce((sum, { looking }) => sum + looking.seen, 0);
  return [name, figure(seen / TARGET.boids), figure((time * 1e6) / TARGET.boids)];
});

console.log(`${table(['Boids', 'Neighbours each', 'ns a boid and tick', 'ms a tick, 99th percentile', 'Target', 'Ticks a second'], rows)}

\`examples/flocking.ts\` runs unchanged, at the same density in each world: 10,000 boids have a square of ${2 * HALF_SIZE} units.
${MEASURED_TICKS} ticks are timed, after ${SETTLING_TICKS} in which the flocks form.

${table(['`near` within 2 units, for each of 10,000 creatures', 'Found', 'ns a search'], searches)}`);
