// `avoidRepellers` and then `avoidEdge` in index.ts. It lists, and leaves alone, whoever is outside the world.
import {
  add,
  and,
  atMost,
  below,
  both,
  byteAt,
  intAt,
  kindAt,
  lengthOf,
  div,
  mul,
  numberAt,
  pair,
  positive,
  sub,
} from '../simd.as';

export let pushed: usize, pushedCount: i32, halfSize: f64, edgeZone: f64, edgeForce: f64, weight: usize;
export let x: usize, z: usize, facingX: usize, facingZ: usize, kind: usize;
export let pushX: usize, pushZ: usize, controlled: usize;
export let starts: usize, items: usize, columns: i32, centreX: usize, centreZ: usize, fading: usize, force: usize;

const TINY = 1e-100;
/** Added to a whole number, it leaves that in the low 32 bits, for far less than a conversion costs. */
const TO_INTEGER = 6755399441055744.0;
/** As in `grid.pairs`, slots are first paired with circles: one for each bit of a mask at a time. */
const BATCH = 64;
const MAX_PAIRS = 2048;
/** In the first page: where the entries of each slot's cell start and end, and the two sides of the pairs. */
const RUNS: usize = 0;
const SLOTS: usize = 1024;
const CIRCLES: usize = 18432;

function push(i: i32, byX: f64, byZ: f64): void {
  const atX = pushX + (i << 3);
  const atZ = pushZ + (i << 3);
  const sumX = load<f64>(atX) + byX;
  const sumZ = load<f64>(atZ) + byZ;
  store<f64>(atX, sumX);
  store<f64>(atZ, sumZ);
}

function avoidRepellers(pairs: i32): void {
  for (let n = 0; n < pairs; n += 2) {
    const next = min(n + 1, pairs - 1);
    const i = intAt(SLOTS, n);
    const r = intAt(CIRCLES, n);
    const j = intAt(SLOTS, next);
    const s = intAt(CIRCLES, next);
    const dx = sub(pair(x, i, j), pair(centreX, r, s));
    const dz = sub(pair(z, i, j), pair(centreZ, r, s));
    const distance = lengthOf(dx, dz);
    const felt = mul(pair(force, r, s), pair(weight, kindAt(kind, i), kindAt(kind, j)));
    const scale = mul(felt, positive(sub(div(both(1), distance), pair(fading, r, s))));
    let byX = mul(dx, scale);
    let byZ = mul(dz, scale);
    const isApart = f64x2.gt(distance, both(TINY));
    if (!i64x2.all_true(isApart)) {
      byX = v128.bitselect(byX, mul(pair(facingX, i, j), felt), isApart);
      byZ = v128.bitselect(byZ, mul(pair(facingZ, i, j), felt), isApart);
    }
    push(i, f64x2.extract_lane(byX, 0), f64x2.extract_lane(byZ, 0));
    if (next > n) push(j, f64x2.extract_lane(byX, 1), f64x2.extract_lane(byZ, 1));
  }
}

function avoidEdge(i: i32, inner: f64): void {
  const at = f64x2(numberAt(x, i), numberAt(z, i));
  const felt = both((edgeForce / edgeZone) * numberAt(weight, kindAt(kind, i)));
  const by = mul(sub(positive(sub(both(-inner), at)), positive(sub(at, both(inner)))), felt);
  push(i, f64x2.extract_lane(by, 0), f64x2.extract_lane(by, 1));
}

export function run(out: usize): i32 {
  const inner = halfSize - edgeZone;
  const scale = both(<f64>columns / (2 * halfSize));
  const middle = both(<f64>columns * 0.5);
  const lastColumn = both(columns - 1);
  const width = both(columns);
  let listed = 0;
  for (let first = 0; first < pushedCount; first += BATCH) {
    const slots = pushed + (first << 2);
    const size = min(BATCH, pushedCount - first);
    let nearEdge: u64 = 0;
    let outside: u64 = 0;
    for (let n = 0; n < size; n += 2) {
      const i = intAt(slots, n);
      const j = intAt(slots, min(n + 1, size - 1));
      const atX = pair(x, i, j);
      const atZ = pair(z, i, j);
      const isInside = and(atMost(f64x2.abs(atX), both(halfSize)), atMost(f64x2.abs(atZ), both(halfSize)));
      outside |= (<u64>(i64x2.bitmask(isInside) ^ 3)) << n;
      nearEdge |= (<u64>i64x2.bitmask(below(both(inner), f64x2.pmax(f64x2.abs(atX), f64x2.abs(atZ))))) << n;
      const column = f64x2.pmin(f64x2.trunc(add(mul(atX, scale), middle)), lastColumn);
      const row = f64x2.pmin(f64x2.trunc(add(mul(atZ, scale), middle)), lastColumn);
      const cells = and(add(add(mul(row, width), column), both(TO_INTEGER)), isInside);
      store<u64>(RUNS + (n << 3), load<u64>(starts + (i32x4.extract_lane(cells, 0) << 2)));
      store<u64>(RUNS + (n << 3), load<u64>(starts + (i32x4.extract_lane(cells, 2) << 2)), 8);
    }
    const all = (<u64>-1) >> (64 - size);
    for (let left = outside & all; left != 0; left &= left - 1) {
      store<u64>(RUNS + ((<i32>ctz(left)) << 3), 0);
      store<i32>(out + (listed++ << 2), intAt(slots, <i32>ctz(left)));
    }
    let pairs = 0;
    for (let n = 0; n < size; n++) {
      const slot = i32x4.splat(intAt(slots, n));
      for (let entry = intAt(RUNS, 2 * n), end = intAt(RUNS, 2 * n + 1); ;) {
        // Four pairs are always written, and the next slot overwrites any surplus.
        v128.store(SLOTS + (pairs << 2), slot);
        v128.store(CIRCLES + (pairs << 2), v128.load(items + (entry << 2)));
        pairs += min(end - entry, 4);
        if ((entry += 4) >= end) break;
        if (pairs < MAX_PAIRS) continue;
        avoidRepellers(pairs);
        pairs = 0;
      }
    }
    avoidRepellers(pairs);
    for (let left = nearEdge & ~outside & all; left != 0; left &= left - 1) {
      const i = intAt(slots, <i32>ctz(left));
      if (byteAt(controlled, i) == 0) avoidEdge(i, inner);
    }
  }
  return listed;
}
