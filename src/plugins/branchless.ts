// A branch that goes one way for some creatures and the other way for the rest is often mispredicted, which costs as
// much as dozens of multiplications. Math.min and Math.max compile to such branches. These take finite numbers only.

/** The value, or 0 if it is negative. */
export function positive(value: number): number {
  return (value + Math.abs(value)) * 0.5;
}

/** `yes` if the flag is 1, and `no` if it is 0. */
export function pick(flag: number, yes: number, no: number): number {
  return flag * yes + (1 - flag) * no;
}

/** Like `clamp`. */
export function within(value: number, min: number, max: number): number {
  const isBelow = Number(value < min);
  const isAbove = Number(value > max);
  return isBelow * min + isAbove * max + (1 - isBelow - isAbove) * value;
}
