// Many rays from one point. The solids round them are found once, and most then fail a quick test for each ray.
import { solidsOf } from './barriers.ts';
import type { ReadCollision } from './declaration.ts';
import { TOLERANCE, type Solid } from './solids.ts';

/** Trying so many solids for each ray is still faster than searching their tree for it. */
const FEW = 48;
/** A solid's middle as seen from the eye, the way from there to one end, and its radius. */
const STRIDE = 5;

export class Lookout {
  readonly #context: ReadCollision;
  readonly #shapes = new Float64Array(STRIDE * FEW);

  constructor(context: ReadCollision) {
    this.#context = context;
  }

  inSight(
    eyeX: number,
    eyeZ: number,
    height: number,
    slots: readonly number[],
    topOf: (slot: number) => number,
  ): number[] {
    const { x, z } = this.#context;
    const solids = solidsOf(this.#context);
    const few = slots.length > 1 ? this.#gather(eyeX, eyeZ, slots) : undefined;
    if (!few)
      return slots.filter((j) => !solids.castRay(eyeX, eyeZ, x[j]! - eyeX, z[j]! - eyeZ, height, topOf(j) - height));
    const shapes = this.#shapes;
    const seen: number[] = [];
    for (const j of slots) {
      const dx = x[j]! - eyeX;
      const dz = z[j]! - eyeZ;
      const length = Math.sqrt(dx * dx + dz * dz);
      let n = 0;
      for (; n < few.length; n++) {
        const middleX = shapes[STRIDE * n]!;
        const middleZ = shapes[STRIDE * n + 1]!;
        const halfX = shapes[STRIDE * n + 2]!;
        const halfZ = shapes[STRIDE * n + 3]!;
        const reach = shapes[STRIDE * n + 4]! * length;
        // The gaps between the two, across the ray and along it, times its length.
        const across = Math.abs(middleX * dz - middleZ * dx) - Math.abs(halfX * dz - halfZ * dx);
        if (across > reach) continue;
        const along = Math.abs((middleX - dx / 2) * dx + (middleZ - dz / 2) * dz) - Math.abs(halfX * dx + halfZ * dz);
        if (along - (length * length) / 2 > reach) continue;
        if (solids.stops(few[n]!, eyeX, eyeZ, dx, dz, height, topOf(j) - height)) break;
      }
      if (n === few.length) seen.push(j);
    }
    return seen;
  }

  /** The solids in the box round all the rays, if they are few. It notes their shapes. */
  #gather(eyeX: number, eyeZ: number, slots: readonly number[]): Solid[] | undefined {
    const { x, z } = this.#context;
    let left = eyeX;
    let top = eyeZ;
    let right = eyeX;
    let bottom = eyeZ;
    for (const j of slots) {
      left = Math.min(left, x[j]!);
      top = Math.min(top, z[j]!);
      right = Math.max(right, x[j]!);
      bottom = Math.max(bottom, z[j]!);
    }
    const few = solidsOf(this.#context).within(left, top, right, bottom, FEW);
    const shapes = this.#shapes;
    for (let n = 0; few && n < few.length; n++) {
      const { ax, az, bx, bz, radius } = few[n]!;
      shapes[STRIDE * n] = (ax + bx) / 2 - eyeX;
      shapes[STRIDE * n + 1] = (az + bz) / 2 - eyeZ;
      shapes[STRIDE * n + 2] = (bx - ax) / 2;
      shapes[STRIDE * n + 3] = (bz - az) / 2;
      shapes[STRIDE * n + 4] = radius + 10 * TOLERANCE;
    }
    return few;
  }
}
