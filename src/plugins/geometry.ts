export interface Point {
  readonly x: number;
  readonly z: number;
}

/** Like `Math.hypot`, whose bits differ between engines. */
export function lengthOf(x: number, z: number): number {
  return Math.sqrt(x * x + z * z);
}

export function distance(a: Point, b: Point): number {
  return lengthOf(b.x - a.x, b.z - a.z);
}
