// The points at which a shortest path can bend. Widened by a body's radius, a solid is round at each end, and the
// corners are those of a polygon drawn closely about that arc.
import { atan2, cos, sin } from '../../core/plugin-api.ts';
import type { Solid, SolidTree } from '../collision/solids.ts';

const FULL_TURN = 2 * Math.PI;

/** A node of the visibility graph, with the marks that searches leave on it. */
export class Corner {
  readonly x: number;
  readonly z: number;
  /** The unit vector out of the solid. */
  readonly normalX: number;
  readonly normalZ: number;
  /** The sine of half the polygon's bend here. A tangent leaves the corner within that angle of the arc's own. */
  readonly spread: number;

  /** The corners that it sees along a tangent of both, nearest first, and how far each is. */
  links: readonly Corner[] = [];
  lengths: readonly number[] = [];
  /** How far the links were looked for. 0 while they are unknown. */
  reach = 0;
  /** No solid beyond this distance has a bearing on them. */
  horizon = 0;
  /** How many changes of barriers they take into account. */
  changes = 0;

  /** The search that last reached it, the one that last expanded it, and what they found. */
  reached = 0;
  expanded = 0;
  cost = Infinity;
  parent: Corner | undefined;

  constructor(x: number, z: number, normalX: number, normalZ: number, spread: number) {
    this.x = x;
    this.z = z;
    this.normalX = normalX;
    this.normalZ = normalZ;
    this.spread = spread;
  }
}

/** How far corners may stand out from their arc. A gap is sure to be found if it leaves this much on both sides. */
export function slackFor(radius: number): number {
  return Math.max(radius / 10, 0.005);
}

function cornersOnArc(x: number, z: number, reach: number, slack: number, from: number, angle: number): Corner[] {
  const widest = 2 * atan2(Math.sqrt(slack * (2 * reach + slack)), reach);
  const count = Math.ceil(angle / Math.min(widest, Math.PI / 4) - 1e-9);
  const half = angle / count / 2;
  const [distance, spread] = [reach / cos(half), sin(half)];
  return Array.from({ length: count }, (_, n) => {
    const [normalX, normalZ] = [cos(from + (2 * n + 1) * half), sin(from + (2 * n + 1) * half)];
    return new Corner(x + normalX * distance, z + normalZ * distance, normalX, normalZ, spread);
  });
}

/** The angle from an edge that leaves a point, round to the next edge as thick that leaves the same point. */
function openingAt(x: number, z: number, direction: number, thickness: number, joined: SolidTree | undefined): number {
  let opening = FULL_TURN;
  for (const { ax, az, bx, bz, radius } of joined?.overlapping(x, z, x, z) ?? []) {
    const [startsHere, endsHere] = [ax === x && az === z, bx === x && bz === z];
    if (radius !== thickness || startsHere === endsHere) continue;
    const turn = (startsHere ? atan2(bz - z, bx - x) : atan2(az - z, ax - x)) - direction;
    if (turn !== 0) opening = Math.min(opening, turn < 0 ? turn + FULL_TURN : turn);
  }
  return opening;
}

/** The corners round both ends of a solid, but for the sides on which one of `joined` carries on from it. */
export function cornersOf(solid: Solid, radius: number, joined?: SolidTree): Corner[] {
  const { ax, az, bx, bz } = solid;
  const [reach, slack] = [solid.radius + radius, slackFor(radius)];
  if (ax === bx && az === bz) return cornersOnArc(ax, az, reach, slack, 0, FULL_TURN);
  const roundEnd = (x: number, z: number, direction: number): Corner[] => {
    const angle = openingAt(x, z, direction, solid.radius, joined) - Math.PI;
    return angle > 1e-9 ? cornersOnArc(x, z, reach, slack, direction + Math.PI / 2, angle) : [];
  };
  return [...roundEnd(ax, az, atan2(bz - az, bx - ax)), ...roundEnd(bx, bz, atan2(az - bz, ax - bx))];
}
