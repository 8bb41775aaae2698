// OccupancyMask.candidates, four slots at a time.
export let count: i32;
export let x: usize;
export let z: usize;
export let marks: usize;
export let scale: f64;
export let bits: i32;

/** Added to a whole number, it leaves that in the low 32 bits, for far less than a conversion costs. */
const TO_INTEGER = 6755399441055744.0;

/** The rows or columns of the table for four coordinates. */
function along(coordinates: usize, scale: v128, shift: v128): v128 {
  const low = f64x2.add(f64x2.trunc(f64x2.mul(v128.load(coordinates), scale)), shift);
  const high = f64x2.add(f64x2.trunc(f64x2.mul(v128.load(coordinates, 16), scale)), shift);
  return i32x4.shuffle(low, high, 0, 2, 4, 6);
}

export function run(out: usize): i32 {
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
