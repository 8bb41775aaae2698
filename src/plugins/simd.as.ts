// Words for the kernels. A `v128` is a pair of numbers, or of masks that are all ones where something is true.
// Each operation rounds as its twin in JavaScript does, so the same operations in the same order give the same bits.

export function add(a: v128, b: v128): v128 {
  return f64x2.add(a, b);
}

export function sub(a: v128, b: v128): v128 {
  return f64x2.sub(a, b);
}

export function mul(a: v128, b: v128): v128 {
  return f64x2.mul(a, b);
}

export function div(a: v128, b: v128): v128 {
  return f64x2.div(a, b);
}

export function below(a: v128, b: v128): v128 {
  return f64x2.lt(a, b);
}

export function atMost(a: v128, b: v128): v128 {
  return f64x2.le(a, b);
}

export function and(a: v128, b: v128): v128 {
  return v128.and(a, b);
}

export function or(a: v128, b: v128): v128 {
  return v128.or(a, b);
}

export function both(value: f64): v128 {
  return f64x2.splat(value);
}

export function either(mask: v128, yes: v128, no: v128): v128 {
  return v128.bitselect(yes, no, mask);
}

export function positive(value: v128): v128 {
  return mul(add(value, f64x2.abs(value)), both(0.5));
}

export function lengthOf(x: v128, z: v128): v128 {
  return f64x2.sqrt(add(mul(x, x), mul(z, z)));
}

/** The numbers at two places of a column. */
export function pair(column: usize, i: i32, j: i32): v128 {
  return v128.load_lane<f64>(column + (j << 3), v128.load_zero<f64>(column + (i << 3)), 1);
}

export function byteAt(column: usize, i: i32): i32 {
  return load<u8>(column + i);
}

export function intAt(column: usize, i: i32): i32 {
  return load<i32>(column + (i << 2));
}

export function kindAt(column: usize, i: i32): i32 {
  return load<u16>(column + (i << 1));
}

export function numberAt(column: usize, i: i32): f64 {
  return load<f64>(column + (i << 3));
}

export function setPair(column: usize, i: i32, j: i32, values: v128): void {
  v128.store_lane<f64>(column + (i << 3), values, 0);
  v128.store_lane<f64>(column + (j << 3), values, 1);
}

/** One step of Horner's rule. */
function term(coefficient: f64, s: v128, rest: v128): v128 {
  return add(both(coefficient), mul(s, rest));
}

/** The core's `sin` of an angle plus some quarter turns. */
export function sinShifted(angle: v128, quarterTurns: f64): v128 {
  const nearest = f64x2.floor(add(div(angle, both(Math.PI / 2)), both(0.5)));
  const r = sub(sub(angle, mul(nearest, both(1.5707963267341256))), mul(nearest, both(6.077100506506192e-11)));
  const s = mul(r, r);
  let sin = term(1.0 / 362880, s, term(-1.0 / 39916800, s, term(1.0 / 6227020800, s, both(-1.0 / 1307674368000))));
  sin = add(r, mul(mul(r, s), term(-1.0 / 6, s, term(1.0 / 120, s, term(-1.0 / 5040, s, sin)))));
  let cos = term(-1.0 / 3628800, s, term(1.0 / 479001600, s, term(-1.0 / 87178291200, s, both(1.0 / 20922789888000))));
  cos = term(1, s, term(-1.0 / 2, s, term(1.0 / 24, s, term(-1.0 / 720, s, term(1.0 / 40320, s, cos)))));
  const turns = add(nearest, both(quarterTurns));
  const quadrant = sub(turns, mul(both(4), f64x2.floor(mul(turns, both(0.25)))));
  const value = either(or(f64x2.eq(quadrant, both(1)), f64x2.eq(quadrant, both(3))), cos, sin);
  return either(atMost(both(2), quadrant), sub(both(0), value), value);
}
