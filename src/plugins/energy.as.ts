// The loop of energy.ts, for two creatures at a time.
import { add, and, below, both, byteAt, div, either, kindAt, mul, pair, sub } from './simd.as';

export let count: i32, dt: f64, kind: usize, level: usize, drain: usize, drains: usize, costPerSpeed: usize;
export let speed: usize, moving: usize, activity: usize, speedFactor: usize;
export let movingCost: f64, fatigueBelow: f64, exhaustedSpeed: f64;

export function run(): void {
  const tick = both(dt);
  const tiredBelow = both(fatigueBelow > 0 ? fatigueBelow : -Infinity);
  const least = both(exhaustedSpeed);
  const span = both(1 - exhaustedSpeed);
  const base = both(movingCost);
  const one = both(1);
  for (let i = 0, end = count, levels = level, factors = speedFactor; i < end; i += 2, levels += 16, factors += 16) {
    const ki = kindAt(kind, i);
    const kj = kindAt(kind, i + 1);
    const isMoving = f64x2.convert_low_i32x4_s(i32x4.extend_low_i16x8_u(v128.load_ext<u8>(moving + i)));
    const effort = add(one, mul(isMoving, add(base, mul(v128.load(speed + (i << 3)), pair(costPerSpeed, ki, kj)))));
    const rate = mul(pair(drains, byteAt(activity, i), byteAt(activity, i + 1)), pair(drain, ki, kj));
    const left = sub(v128.load(levels), mul(mul(rate, effort), tick));
    const kept = and(left, below(both(0), left));
    const factor = v128.load(factors);
    const slowed = mul(factor, add(least, mul(div(kept, tiredBelow), span)));
    v128.store(levels, kept);
    v128.store(factors, either(below(left, tiredBelow), slowed, factor));
  }
}
