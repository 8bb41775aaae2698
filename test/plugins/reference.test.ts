// Long-run statistics catch what a test of one rule at a time cannot.
// These were not taken from this code. They are figures of the original game, whose design documents give the rules of
// the six default plugins, and came with their tolerances. Each test repeats their method, on an empty plain at 60 Hz:
// - 100 creatures start at the origin, and the means are over all creatures and ticks of the first hour;
// - 2,000 creatures at rest at the origin are scared from (-1, 0), and the mean is of their distance from there.
import { expect, test } from 'vitest';
import { createWorld, definePlugin, energy, movement, sleep } from 'wildtick';

const HOUR = 216_000;

function expectNear(measured, reference, tolerance) {
  expect(Math.abs(measured / reference - 1), `${measured} against ${reference}`).toBeLessThan(tolerance);
}

test.each([
  ['embrix', 0.038678, 0.56594, 65.47, 53.618],
  ['aqualis', 0.02432, 0.43587, 25.781, 54.164],
])(
  'in its first hour a curious %s sleeps, moves and tires as much as it should',
  (species, asleep, moving, perMinute, level) => {
    const count = 100;
    const sums = new Float64Array(4);
    const [lastX, lastZ] = [new Float64Array(count), new Float64Array(count)];
    const census = definePlugin(
      { name: 'census', uses: { movement, energy, sleep } },
      {
        step({ x, z, uses }) {
          for (let i = 0; i < count; i++) {
            sums[0] += uses.sleep.fields.asleep[i];
            sums[1] += uses.movement.fields.moving[i];
            sums[2] += Math.sqrt((x[i] - lastX[i]) * (x[i] - lastX[i]) + (z[i] - lastZ[i]) * (z[i] - lastZ[i]));
            sums[3] += uses.energy.fields.level[i];
            lastX[i] = x[i];
            lastZ[i] = z[i];
          }
        },
      },
    );
    createWorld({ addPlugins: [census], creatures: [{ species, personality: 'curious', count, x: 0, z: 0 }] }).step(
      HOUR,
    );
    expectNear(sums[0] / count / HOUR, asleep, 0.07);
    expectNear(sums[1] / count / HOUR, moving, 0.025);
    expectNear(sums[2] / count / 60, perMinute, 0.03);
    expectNear(sums[3] / count / HOUR, level, 0.025);
  },
);

test.each([
  ['embrix', 3.9076, 17.014],
  ['aqualis', 3.8206, 11.574],
])('a scared %s is %d from the threat after 2 s, and %d after 5 s', (species, after2, after5) => {
  const world = createWorld({ creatures: [{ species, count: 2000, x: 0, z: 0 }] });
  const meanDistance = () => world.creatures().reduce((sum, { x, z }) => sum + Math.hypot(x + 1, z), 0) / 2000;
  world.send({ type: 'flee.alarm', x: -1, z: 0, radius: 2 });
  world.step(120);
  expectNear(meanDistance(), after2, 0.015);
  world.step(180);
  expectNear(meanDistance(), after5, 0.015);
});
