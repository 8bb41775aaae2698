// Engines may round Math.sin and its kin as they like, but + − × ÷ and sqrt are exact to the bit everywhere.
// These functions use nothing else.

const HALF_PI = Math.PI / 2;
/** π/2 in two parts. The first has 33 bits, so its product with a quadrant number is exact. */
const HALF_PI_HIGH = 1.5707963267341256;
const HALF_PI_LOW = 6.077100506506192e-11;

/** Taylor series, within a rounding error for |r| ≤ π/4. */
function sinNearZero(r: number): number {
  const s = r * r;
  const tail = 1 / 362880 + s * (-1 / 39916800 + s * (1 / 6227020800 + s * (-1 / 1307674368000)));
  return r + r * s * (-1 / 6 + s * (1 / 120 + s * (-1 / 5040 + s * tail)));
}

function cosNearZero(r: number): number {
  const s = r * r;
  const tail = -1 / 3628800 + s * (1 / 479001600 + s * (-1 / 87178291200 + s * (1 / 20922789888000)));
  return 1 + s * (-1 / 2 + s * (1 / 24 + s * (-1 / 720 + s * (1 / 40320 + s * tail))));
}

/** The sine of `angle` plus some quarter turns. */
function sinShifted(angle: number, quarterTurns: number): number {
  const nearest = Math.floor(angle / HALF_PI + 0.5);
  const rest = angle - nearest * HALF_PI_HIGH - nearest * HALF_PI_LOW;
  const quadrant = (nearest + quarterTurns) & 3;
  const value = quadrant & 1 ? cosNearZero(rest) : sinNearZero(rest);
  // The sign is as good as random, so it gets no branch. Adding 0 turns −0 into 0.
  return (1 - (quadrant & 2)) * value + 0;
}

/** The sine of an angle in radians, with the same bits on every platform. */
export function sin(angle: number): number {
  return sinShifted(angle, 0);
}

/** The cosine of an angle in radians, with the same bits on every platform. */
export function cos(angle: number): number {
  return sinShifted(angle, 1);
}

/** For 0 ≤ t ≤ 1. Halving the angle twice makes twelve terms of the series enough. */
function atanUpToOne(t: number): number {
  const half = t / (1 + Math.sqrt(1 + t * t));
  const quarter = half / (1 + Math.sqrt(1 + half * half));
  const s = quarter * quarter;
  const tail = 1 / 13 - s * (1 / 15 - s * (1 / 17 - s * (1 / 19 - s * (1 / 21 - s * (1 / 23)))));
  return 4 * quarter * (1 - s * (1 / 3 - s * (1 / 5 - s * (1 / 7 - s * (1 / 9 - s * (1 / 11 - s * tail))))));
}

/** Like `Math.atan2`, but in (−π, π], blind to the sign of zero, and with the same bits on every platform. */
export function atan2(y: number, x: number): number {
  const rise = Math.abs(y);
  const run = Math.abs(x);
  if (rise === 0) return x < 0 ? Math.PI : 0;
  const acute = rise <= run ? atanUpToOne(rise / run) : HALF_PI - atanUpToOne(run / rise);
  const angle = x < 0 ? Math.PI - acute : acute;
  return y < 0 && angle < Math.PI ? -angle : angle;
}

/** Keeps a value from `min` to `max`. */
export function clamp(value: number, min: number, max: number): number {
  // With `?:`, V8 would allocate the result whenever a limit comes straight from an object.
  return Math.min(max, Math.max(min, value));
}

/** The value that lies `fraction` of the way from `from` to `to`. */
export function lerp(from: number, to: number, fraction: number): number {
  return from + (to - from) * fraction;
}

/** The heading of a facing vector. One that was set as a short decimal reads back as that decimal. */
export function headingOf(facingX: number, facingZ: number): number {
  const angle = atan2(facingX, facingZ);
  const short = Math.floor(angle * 1e9 + 0.5) / 1e9;
  return Math.abs(short - angle) < 2e-15 ? short : angle;
}

/** More than a year at 60 Hz, and still an `integer` field's value. */
const LONGEST_TIMER = 0x7fffffff;

/** The whole ticks after which a timer has run out. The margin keeps 0.1 × 30 from becoming 4. */
export function ticksFor(seconds: number, tickRate: number): number {
  return Math.min(LONGEST_TIMER, Math.max(0, Math.ceil(seconds * tickRate - 1e-9)));
}
