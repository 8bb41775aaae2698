import { capsule } from '../../core/plugin-api.ts';
import { lengthOf } from '../geometry.ts';
import { overlaps, type Solids } from './solids.ts';

/** The widest that a clearing is, and how far a body goes before it looks for a new one, in its radii. */
const [WIDEST, RENEWAL] = [6, 0.5];
/** Keeps rounding out of it: a move within a clearing is one that a sweep would let through unchanged. */
const MARGIN = 1e-4;

/**
 * For each slot, a circle with no solid in it, within which moves need no sweep. That is a fact about the ground, so it
 * holds whoever has the slot by now.
 */
export class Clearings {
  /** x, z and radius. */
  private circles = new Float64Array(0);
  private revision = -1;

  /** Makes room for some slots, and forgets the clearings that a barrier has come into. */
  refresh({ barriers }: Solids, count: number, revision: number): void {
    if (this.circles.length < 3 * count) this.circles = new Float64Array(6 * count);
    const { circles } = this;
    for (let at = 0; revision !== this.revision && at < circles.length; at += 3) {
      const room = circles[at + 2]!;
      if (room > 0 && overlaps(barriers, circles[at]!, circles[at + 1]!, room + MARGIN / 2)) circles[at + 2] = 0;
    }
    this.revision = revision;
  }

  /** Whether no solid is within `reach` of a point, as far as the slot's clearing tells. */
  holds(i: number, x: number, z: number, reach: number): boolean {
    const { circles } = this;
    return lengthOf(x - circles[3 * i]!, z - circles[3 * i + 1]!) + reach < circles[3 * i + 2]!;
  }

  /** Finds a new clearing round a body that has left the centre of its last. */
  renew(solids: Solids, i: number, x: number, z: number, radius: number): void {
    const { circles } = this;
    if (circles[3 * i + 2] !== 0 && lengthOf(x - circles[3 * i]!, z - circles[3 * i + 1]!) < RENEWAL * radius) return;
    const { halfSize } = solids.terrain;
    let room = Math.min(WIDEST * radius, halfSize - Math.abs(x), halfSize - Math.abs(z));
    for (const solid of solids.around(x, z, room)) room = Math.min(room, capsule.distanceTo(solid, x, z));
    circles[3 * i] = x;
    circles[3 * i + 1] = z;
    circles[3 * i + 2] = room - MARGIN;
  }
}
