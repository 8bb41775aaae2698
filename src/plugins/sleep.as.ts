// Lists the creatures that are awake with less energy than their threshold, for `dozeOff` in sleep.ts.
import { atMost, kindAt, pair } from './simd.as';

export let count: i32, kind: usize, level: usize, threshold: usize, asleep: usize;

/** A bit for each of two creatures that has enough energy. */
function isRested(i: i32): i32 {
  return i64x2.bitmask(atMost(pair(threshold, kindAt(kind, i), kindAt(kind, i + 1)), v128.load(level + (i << 3))));
}

export function run(out: usize): i32 {
  let listed = 0;
  for (let i = 0; i < count; i += 8) {
    const rested = isRested(i) | (isRested(i + 2) << 2) | (isRested(i + 4) << 4) | (isRested(i + 6) << 6);
    const awake = i8x16.bitmask(i8x16.eq(v128.load(asleep + i), i8x16.splat(0))) & 0xff;
    for (let tired = awake & ~rested; tired != 0; tired &= tired - 1) store<i32>(out + (listed++ << 2), i + ctz(tired));
  }
  return listed;
}
