import fc from 'fast-check';
import { expect, test } from 'vitest';
import { atan2, cos, createWorld, definePlugin, sin } from 'wildtick';

test("sin and cos agree with the platform's to 15 places", () => {
  const property = fc.property(fc.integer({ min: -1e9, max: 1e9 }), (micro) => {
    const angle = micro / 1e6;
    expect(Math.abs(sin(angle) - Math.sin(angle)) + Math.abs(cos(angle) - Math.cos(angle))).toBeLessThan(1e-15);
  });
  fc.assert(property, { seed: 7, numRuns: 2000 });
});

test("atan2 agrees with the platform's, and is blind to the sign of zero", () => {
  const side = fc.integer({ min: -1000, max: 1000 });
  fc.assert(
    fc.property(side, side, (y, x) => Math.abs(atan2(y, x) - Math.atan2(y, x)) < 2e-15),
    { seed: 8, numRuns: 2000 },
  );
  expect([atan2(-0, -1), atan2(0, -0), atan2(-1e-300, -1)]).toEqual([Math.PI, 0, Math.PI]);
});

test('pairs of draws are spread evenly, for one creature and for neighbours', () => {
  const [inTurn, sideBySide] = [new Array(100).fill(0), new Array(100).fill(0)];
  const cell = (a, b) => 10 * Math.floor(10 * a) + Math.floor(10 * b);
  const dice = definePlugin(
    { name: 'dice' },
    {
      step({ count, random }) {
        for (let i = 0; i < count; i += 2) {
          sideBySide[cell(random(i), random(i + 1))]++;
          inTurn[cell(random(i), random(i))]++;
          [0, 1].forEach(() => random(i + 1));
        }
      },
    },
  );
  createWorld({ plugins: [dice], creatures: [{ species: 'embrix', count: 1000 }] }).step(200);
  for (const counts of [inTurn, sideBySide]) {
    // Chi-squared with 99 degrees of freedom exceeds 149 once in a thousand times.
    expect(counts.reduce((sum, count) => sum + (count - 1000) ** 2 / 1000, 0)).toBeLessThan(149);
  }
});
