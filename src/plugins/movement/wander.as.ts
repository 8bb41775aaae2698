// `rest` in wander.ts, four slots at a time. It counts down the pauses of those who stand still, and lists the others
// that have no target: who still moves, is outside the world, or may be due for a walk.
import { atMost, both, byteAt, and } from '../simd.as';

export let count: i32, halfSize: f64, x: usize, z: usize;
export let moving: usize, speed: usize, busy: usize, controlled: usize, pauseTicks: usize;
export let activity: usize, modeOf: usize;

const FREE = 0;

/** A mask for each of four flags that is not set. */
function isClear(flags: usize): v128 {
  const words = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load_zero<i32>(flags)));
  return i32x4.eq(words, i32x4.splat(0));
}

/** A mask for each of two creatures that stands still inside the world. */
function stands(offset: usize, limit: v128): v128 {
  const isInside = and(
    atMost(f64x2.abs(v128.load(x + offset)), limit),
    atMost(f64x2.abs(v128.load(z + offset)), limit),
  );
  return and(isInside, atMost(v128.load(speed + offset), both(0)));
}

export function run(out: usize): i32 {
  const limit = both(halfSize);
  let listed = 0;
  for (let i = 0; i < count; i += 4) {
    const isResting = isClear(moving + i);
    const isStill = i32x4.shuffle(stands(i << 3, limit), stands((i << 3) + 16, limit), 0, 2, 4, 6);
    const isIdle = and(and(isResting, isStill), isClear(busy + i));
    const ticks = v128.load(pauseTicks + (i << 2));
    const pauses = and(isIdle, i32x4.gt_s(ticks, i32x4.splat(1)));
    // A mask is −1.
    v128.store(pauseTicks + (i << 2), i32x4.add(ticks, pauses));
    const isDone = v128.or(pauses, v128.andnot(isIdle, isClear(controlled + i)));
    for (let left = i32x4.bitmask(v128.andnot(isResting, isDone)); left != 0; left &= left - 1) {
      const slot = i + ctz(left);
      const isHeld = byteAt(busy, slot) != 0 && byteAt(modeOf, byteAt(activity, slot)) != FREE;
      if (!isHeld || !((i32x4.bitmask(isStill) >> ctz(left)) & 1)) store<i32>(out + (listed++ << 2), slot);
    }
  }
  return listed;
}
