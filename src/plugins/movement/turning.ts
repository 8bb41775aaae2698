import { clamp, cos, sin } from '../../core/plugin-api.ts';
import { TINY } from '../settings.ts';

/** Turns headings, which are unit vectors, by at most some angle. */
export class Turning {
  private limit = 0;
  private cos = 1;
  private sin = 0;

  /** Nearly everyone has the same limit, so its cosine and sine are worked out only when it changes. */
  setLimit(limit: number): void {
    if (limit !== this.limit) this.changeLimit(limit);
  }

  /** A creature faces its aim, or if that is too far round, turns toward it by the limit. */
  turn(facingX: Float64Array, facingZ: Float64Array, i: number, aimX: number, aimZ: number): void {
    const { cos, sin } = this;
    const length = Math.sqrt(aimX * aimX + aimZ * aimZ);
    if (!(length > TINY)) return;
    const x = facingX[i]!;
    const z = facingZ[i]!;
    // Which way it goes cannot be predicted, and a branch that is mispredicted costs more than this arithmetic.
    const side = (2 * Number(aimX * z >= aimZ * x) - 1) * sin;
    const isTooFar = Number(aimX * x + aimZ * z < cos * length);
    // One of these weights is 0. The first is a step of Newton's method, which keeps rounding errors from stretching
    // the vector over many turns.
    const ofTurned = isTooFar * (1.5 - 0.5 * (x * x + z * z));
    const ofAim = (1 - isTooFar) / length;
    facingX[i] = (x * cos + z * side) * ofTurned + aimX * ofAim;
    facingZ[i] = (z * cos - x * side) * ofTurned + aimZ * ofAim;
  }

  private changeLimit(limit: number): void {
    this.limit = limit;
    this.cos = cos(clamp(limit, 0, Math.PI));
    this.sin = sin(clamp(limit, 0, Math.PI));
  }
}
