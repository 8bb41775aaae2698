import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exp, log, pow } from 'wildtick';

const between = (min, max) => fc.double({ min, max, noNaN: true });
const evenly = (min, max) => fc.integer({ min: 0, max: 2 ** 30 }).map((n) => min + ((max - min) * n) / 2 ** 30);
const agrees = (actual, expected, tolerance) => Math.abs(actual - expected) <= tolerance * Math.abs(expected);
const RUNS = { seed: 1, numRuns: 3000 };

test("exp, log and pow agree with the platform's to a few rounding errors", () => {
  fc.assert(
    fc.property(evenly(-700, 700), (x) => agrees(exp(x), Math.exp(x), 5e-16)),
    RUNS,
  );
  fc.assert(
    fc.property(fc.oneof(between(Number.MIN_VALUE, Number.MAX_VALUE), evenly(0.01, 3)), (x) =>
      agrees(log(x), Math.log(x), 5e-16),
    ),
    RUNS,
  );
  fc.assert(
    fc.property(evenly(0.01, 100), evenly(-10, 10), (x, y) => agrees(pow(x, y), x ** y, 2e-14)),
    RUNS,
  );
});

test('they take the ends of their ranges as the platform does', () => {
  expect([0, 710, -746, Infinity, -Infinity, NaN].map(exp)).toEqual([1, Infinity, 0, Infinity, 0, NaN]);
  expect([1, 0, -1, Infinity, NaN].map(log)).toEqual([0, -Infinity, NaN, Infinity, NaN]);
  expect([pow(2, 10), pow(-3, 3), pow(2, -2), pow(0, 0), pow(0, 1.5), pow(9, 0.5), pow(-8, 0.3), pow(-1, 101)]).toEqual(
    [1024, -27, 0.25, 1, 0, 3, NaN, -1],
  );
});
