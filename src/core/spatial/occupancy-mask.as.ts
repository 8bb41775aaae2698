// OccupancyMask.candidates, four slots at a time. A few circles are tested one by one, which rules out more in less time.
export let count: i32;
export let x: usize;
export let z: usize;
export let marks: usize;
export let scale: f64;
export let bits: i32;
export let shapes: usize;
export let circles: i32;

const FEW_CIRCLES = 4;
/** Covers the rounding to 32 bits, in which twice as many points are tested at once. */
const ROUNDING = 1e-6;
/** Added to a whole number, it leaves that in the low 32 bits, for far less than a conversion costs. */
const TO_INTEGER = 6755399441055744.0;

/** The rows or columns of the table for four coordinates. */
function along(coordinates: usize, scale: v128, shift: v128): v128 {
  const low = f64x2.add(f64x2.trunc(f64x2.mul(v128.load(coordinates), scale)), shift);
  const high = f64x2.add(f64x2.trunc(f64x2.mul(v128.load(coordinates, 16), scale)), shift);
  return i32x4.shuffle(low, high, 0, 2, 4, 6);
}

function narrowed(coordinates: usize): v128 {
  const low = f32x4.demote_f64x2_zero(v128.load(coordinates));
  return i64x2.shuffle(low, f32x4.demote_f64x2_zero(v128.load(coordinates, 16)), 0, 2);
}

/** A mask of four points, for the circle at `at` in the first page. */
function isNear(x: v128, z: v128, at: usize): v128 {
  const dx = f32x4.sub(x, v128.load(at));
  const dz = f32x4.sub(z, v128.load(at, 16));
  return f32x4.le(f32x4.add(f32x4.mul(dx, dx), f32x4.mul(dz, dz)), v128.load(at, 32));
}

function testEach(out: usize): i32 {
  for (let n = 0; n < FEW_CIRCLES; n++) {
    const shape = shapes + 24 * min(n, circles - 1);
    const radius = abs(load<f64>(shape, 16));
    const reach = radius + ROUNDING * (abs(load<f64>(shape)) + abs(load<f64>(shape, 8)) + radius);
    v128.store(48 * n, f32x4.splat(<f32>load<f64>(shape)));
    v128.store(48 * n, f32x4.splat(<f32>load<f64>(shape, 8)), 16);
    v128.store(48 * n, f32x4.splat(<f32>(reach * reach)), 32);
  }
  const hasMore = circles > 2;
  let listed = 0;
  for (let first = 0; first < count; first += 64) {
    let found: u64 = 0;
    for (let xs = x + (first << 3), zs = z + (first << 3), n: u64 = 0; n < 64; n += 4, xs += 32, zs += 32) {
      const atX = narrowed(xs);
      const atZ = narrowed(zs);
      let near = v128.or(isNear(atX, atZ, 0), isNear(atX, atZ, 48));
      if (hasMore) near = v128.or(near, v128.or(isNear(atX, atZ, 96), isNear(atX, atZ, 144)));
      found |= (<u64>i32x4.bitmask(near)) << n;
    }
    for (; found != 0; found &= found - 1) store<i32>(out + (listed++ << 2), first + <i32>ctz(found));
  }
  return listed;
}

export function run(out: usize): i32 {
  if (circles <= FEW_CIRCLES) return testEach(out);
  const scales = f64x2.splat(scale);
  const shift = f64x2.splat(TO_INTEGER);
  const mask = i32x4.splat((1 << bits) - 1);
  const stride = i32x4.splat(1 << bits);
  const table = i32x4.splat(<i32>marks);
  let listed = 0;
  for (let first = 0; first < count; first += 64) {
    let found: u64 = 0;
    for (let i = first + 60; i >= first; i -= 4) {
      const rows = i32x4.mul(v128.and(along(z + (i << 3), scales, shift), mask), stride);
      const places = i32x4.add(i32x4.add(table, rows), v128.and(along(x + (i << 3), scales, shift), mask));
      const a = <u64>load<u8>(i32x4.extract_lane(places, 0));
      const b = <u64>load<u8>(i32x4.extract_lane(places, 1));
      const c = <u64>load<u8>(i32x4.extract_lane(places, 2));
      const d = <u64>load<u8>(i32x4.extract_lane(places, 3));
      found = (found << 4) + (a + (b << 1) + ((c + (d << 1)) << 2));
    }
    for (; found != 0; found &= found - 1) store<i32>(out + (listed++ << 2), first + <i32>ctz(found));
  }
  return listed;
}
