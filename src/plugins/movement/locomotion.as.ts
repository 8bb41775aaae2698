// `walk` in locomotion.ts, for two creatures at a time. It leaves alone, and lists, each pair in which a step is not plain:
// one has a way, waits, is careful, has an odd input, arrives, gets stuck, or would leave the world.
// prettier-ignore
import {
  add, and, atMost, below, both, byteAt, div, either, intAt, kindAt, lengthOf, mul, or, pair,
  setPair, sinShifted, sub,
} from '../simd.as';

export let walking: usize, walkers: i32, patience: i32, slowing: f64, dt: f64, halfSize: f64, isUrgent: usize;
export let x: usize, z: usize, facingX: usize, facingZ: usize, kind: usize;
export let speed: usize, activity: usize, targetX: usize, targetZ: usize, stuckTicks: usize, stuckDistance: usize;
export let speedFactor: usize, turnFactor: usize, pushX: usize, pushZ: usize, slip: usize;
export let wayLength: usize, lastWayLength: usize, waiting: usize, careful: usize;
export let speedStat: usize, turnRate: usize, acceleration: usize, deceleration: usize;
export let speedScale: f64, pushWeight: f64, approachDistance: f64;
export let arrivalDistance: f64, arrivalSpeed: f64, stuckProgress: f64;

const TINY = 1e-100;
const LARGEST_INPUT = 1e30;

/** Each step is a short loop over a batch of pairs, which lets the processor work on several pairs at once. */
const BATCH = 64;

/** What the steps hand on about a pair, in the first page. */
@unmanaged
class Pair {
  i: i32;
  j: i32;
  /** A mask of those whose step is plain so far. */
  isPlain: v128;
  distance: v128;
  aimX: v128;
  aimZ: v128;
  length: v128;
  pace: v128;
  aheadX: v128;
  aheadZ: v128;
}

const STRIDE: usize = 144;

/** A bound on each value that keeps their sum below the one at which `walk` repairs them. NaN fails it. */
function isModest(size: v128): v128 {
  return below(size, both(LARGEST_INPUT / 4));
}

function takeAim(first: i32, end: usize): void {
  const weight = both(pushWeight);
  for (let at: usize = 0, n = first; at < end; at += STRIDE, n += 2) {
    const two = changetype<Pair>(at);
    const i = intAt(walking, n);
    const j = intAt(walking, min(n + 1, walkers - 1));
    const dx = sub(pair(targetX, i, j), pair(x, i, j));
    const dz = sub(pair(targetZ, i, j), pair(z, i, j));
    const shoveX = pair(pushX, i, j);
    const shoveZ = pair(pushZ, i, j);
    const isStraight = f64x2.eq(or(pair(wayLength, i, j), pair(lastWayLength, i, j)), both(0));
    const distance = lengthOf(dx, dz);
    two.i = i;
    two.j = j;
    two.isPlain = and(isStraight, isModest(add(f64x2.abs(shoveX), f64x2.abs(shoveZ))));
    two.distance = distance;
    two.aimX = add(dx, mul(mul(shoveX, weight), distance));
    two.aimZ = add(dz, mul(mul(shoveZ, weight), distance));
  }
}

function choosePace(end: usize): void {
  const zero = both(0);
  const tick = both(dt);
  for (let at: usize = 0; at < end; at += STRIDE) {
    const two = changetype<Pair>(at);
    const i = two.i;
    const j = two.j;
    const ki = kindAt(kind, i);
    const kj = kindAt(kind, j);
    const distance = two.distance;
    const haste = pair(speedFactor, i, j);
    const slipped = pair(slip, i, j);
    const braking = pair(deceleration, ki, kj);
    const approach = sub(both(1), mul(f64x2.pmax(sub(both(approachDistance), distance), zero), both(slowing)));
    let wanted = mul(mul(mul(pair(speedStat, ki, kj), both(speedScale)), haste), approach);
    wanted = and(wanted, below(zero, wanted));
    const stoppable = mul(add(braking, braking), distance);
    const isCalm = f64x2.eq(pair(isUrgent, byteAt(activity, i), byteAt(activity, j)), zero);
    wanted = either(and(isCalm, below(stoppable, mul(wanted, wanted))), f64x2.sqrt(stoppable), wanted);
    const last = add(pair(speed, i, j), slipped);
    const fastest = add(last, mul(pair(acceleration, ki, kj), tick));
    const pace = f64x2.pmin(f64x2.pmax(wanted, sub(last, mul(braking, tick))), fastest);
    const arrives = and(below(distance, both(arrivalDistance)), below(pace, both(arrivalSpeed)));
    const size = add(add(f64x2.abs(haste), f64x2.abs(slipped)), add(distance, f64x2.abs(last)));
    two.isPlain = v128.andnot(and(two.isPlain, isModest(size)), arrives);
    two.pace = pace;
    two.length = lengthOf(two.aimX, two.aimZ);
  }
}

/** The last limits, with their cosines and sines. */
let limit = f64x2(0, 0);
let cosLimit = f64x2(1, 1);
let sinLimit = f64x2(0, 0);

function turn(end: usize): void {
  for (let at: usize = 0; at < end; at += STRIDE) {
    const two = changetype<Pair>(at);
    const i = two.i;
    const j = two.j;
    const agility = pair(turnFactor, i, j);
    const ownLimit = mul(mul(pair(turnRate, kindAt(kind, i), kindAt(kind, j)), agility), both(dt));
    if (v128.any_true(f64x2.ne(ownLimit, limit))) {
      const angle = f64x2.min(both(Math.PI), f64x2.max(both(0), ownLimit));
      limit = ownLimit;
      cosLimit = sinShifted(angle, 1);
      sinLimit = sinShifted(angle, 0);
    }
    const aimX = two.aimX;
    const aimZ = two.aimZ;
    const length = two.length;
    const oldX = pair(facingX, i, j);
    const oldZ = pair(facingZ, i, j);
    const side = either(atMost(mul(aimZ, oldX), mul(aimX, oldZ)), sinLimit, f64x2.neg(sinLimit));
    const turnedX = add(mul(oldX, cosLimit), mul(oldZ, side));
    const turnedZ = sub(mul(oldZ, cosLimit), mul(oldX, side));
    const isLimited = below(add(mul(aimX, oldX), mul(aimZ, oldZ)), mul(cosLimit, length));
    const ofTurned = mul(
      and(both(1), isLimited),
      sub(both(1.5), mul(both(0.5), add(mul(oldX, oldX), mul(oldZ, oldZ)))),
    );
    const ofAim = v128.andnot(div(both(1), length), isLimited);
    two.isPlain = and(two.isPlain, and(isModest(f64x2.abs(agility)), below(both(TINY), length)));
    two.aheadX = add(mul(turnedX, ofTurned), mul(aimX, ofAim));
    two.aheadZ = add(mul(turnedZ, ofTurned), mul(aimZ, ofAim));
  }
}

function isStuck(waited: i32): bool {
  return waited >= patience && waited % patience == 0;
}

/** Writes the plain steps, and lists the others from `out` on. Returns where that list ends. */
function advance(end: usize, out: usize): usize {
  const tick = both(dt);
  const edge = both(halfSize);
  for (let at: usize = 0; at < end; at += STRIDE) {
    const two = changetype<Pair>(at);
    const i = two.i;
    const j = two.j;
    const pace = two.pace;
    const aheadX = two.aheadX;
    const aheadZ = two.aheadZ;
    const toX = add(pair(x, i, j), mul(mul(aheadX, pace), tick));
    const toZ = add(pair(z, i, j), mul(mul(aheadZ, pace), tick));
    const distance = two.distance;
    const best = pair(stuckDistance, i, j);
    const isNearer = below(distance, sub(best, both(stuckProgress)));
    const waitedI = (intAt(stuckTicks, i) + 1) & ~i32x4.extract_lane(isNearer, 0);
    const waitedJ = (intAt(stuckTicks, j) + 1) & ~i32x4.extract_lane(isNearer, 2);
    const isInside = and(atMost(f64x2.abs(toX), edge), atMost(f64x2.abs(toZ), edge));
    const isPlain = i64x2.bitmask(and(and(two.isPlain, isInside), isModest(best))) == 3;
    const flags = byteAt(waiting, i) | byteAt(careful, i) | byteAt(waiting, j) | byteAt(careful, j);
    if (!isPlain || flags != 0 || isStuck(waitedI) || isStuck(waitedJ)) {
      store<i32>(out, i);
      store<i32>(out, j, 4);
      out += i == j ? 4 : 8;
      continue;
    }
    setPair(x, i, j, toX);
    setPair(z, i, j, toZ);
    setPair(stuckDistance, i, j, either(isNearer, distance, best));
    store<i32>(stuckTicks + (i << 2), waitedI);
    store<i32>(stuckTicks + (j << 2), waitedJ);
    setPair(speed, i, j, pace);
    setPair(facingX, i, j, aheadX);
    setPair(facingZ, i, j, aheadZ);
  }
  return out;
}

export function run(out: usize): i32 {
  let listEnd = out;
  for (let first = 0; first < walkers; first += 2 * BATCH) {
    const end = STRIDE * min(BATCH, (walkers - first + 1) >> 1);
    takeAim(first, end);
    choosePace(end);
    turn(end);
    listEnd = advance(end, listEnd);
  }
  return (<i32>(listEnd - out)) >> 2;
}
