// Exponentials and logarithms from + − × ÷ alone, so that they give the same bits on every engine.

/** ln 2 in two parts. The first has 32 bits, so its product with an exponent is exact. */
const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;
/** 2 to the power of 1, 2, 4, … 512. */
const SQUARES = [
  2, 4, 16, 256, 65536, 4294967296, 18446744073709552000, 3.402823669209385e38, 1.157920892373162e77,
  1.3407807929942597e154,
];
/** Up to this exponent, repeated squaring is more exact than the way through a logarithm. */
const MAX_WHOLE_EXPONENT = 64;

/** `base` to a whole power of at least 0, by repeated squaring. */
function wholePower(base: number, exponent: number): number {
  let result = 1;
  for (let square = base, left = exponent; left > 0; square *= square, left >>= 1) if (left & 1) result *= square;
  return result;
}

/** e to the power of `x`, with the same bits on every platform. */
export function exp(x: number): number {
  if (!(Math.abs(x) < 746)) return x < 0 ? 0 : x * Infinity;
  // x = k ln 2 + r, with |r| ≤ 0.35, where 14 terms of the Taylor series are enough.
  const k = Math.floor(x * Math.LOG2E + 0.5);
  const r = x - k * LN2_HIGH - k * LN2_LOW;
  let series = 1;
  for (let n = 14; n > 0; n--) series = 1 + (series * r) / n;
  // In two steps, because 2ᵏ alone may be out of range.
  const base = k < 0 ? 0.5 : 2;
  const half = Math.abs(k) >> 1;
  return series * wholePower(base, half) * wholePower(base, Math.abs(k) - half);
}

/** The natural logarithm, with the same bits on every platform. */
export function log(x: number): number {
  if (!(x > 0 && x < Infinity)) return x === 0 ? -Infinity : x > 0 ? x : NaN;
  // x = 2ᵏ m, with m from √½ to √2.
  let m = x;
  let k = 0;
  for (let n = SQUARES.length - 1; n >= 0; n--) {
    const factor = SQUARES[n]!;
    for (; m >= factor * Math.SQRT1_2; k += 1 << n) m /= factor;
    for (; m * factor < Math.SQRT2; k -= 1 << n) m *= factor;
  }
  // ln m = 2 (s + s³/3 + s⁵/5 + …), with |s| ≤ 0.172.
  const s = (m - 1) / (m + 1);
  let series = 0;
  for (let n = 23; n > 1; n -= 2) series = (series + 1 / n) * s * s;
  return k * LN2_HIGH + (2 * s + (2 * s * series + k * LN2_LOW));
}

/** `base` to the power of `exponent`, with the same bits on every platform. */
export function pow(base: number, exponent: number): number {
  const isWhole = Number.isInteger(exponent);
  if (isWhole && Math.abs(exponent) <= MAX_WHOLE_EXPONENT) {
    return exponent < 0 ? 1 / wholePower(base, -exponent) : wholePower(base, exponent);
  }
  if (base < 0 && isWhole) return (exponent % 2 === 0 ? 1 : -1) * pow(-base, exponent);
  return exponent === 0.5 ? Math.sqrt(base) : exp(exponent * log(base));
}
