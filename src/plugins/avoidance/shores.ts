// The way round ponds: A* on a visibility graph, whose corners stand in a ring round each pond. A pond joins the graph
// only when it has been in the way, so the work follows the ponds between start and goal.
import { cos, NONE, sin, type Circle, type Terrain } from '../../core/plugin-api.ts';
import { lengthOf, type Point } from '../geometry.ts';

/** A way keeps this far outside a pond's margin, and its corners twice as far. */
const ROOM = 0.25;
/** Bounds the work of one search. */
const MAX_CORNERS = 2048;

interface Corner extends Point {
  /** The length of the best way to it so far, and the first corner of that way. */
  cost: number;
  first: Corner | undefined;
  /** Straight to the goal. */
  readonly rest: number;
  isDone: boolean;
}

/** The ponds of a terrain, as obstacles to a walk. */
export class Shores {
  readonly #rims: readonly Circle[];
  readonly #halfSize: number;

  constructor({ ponds, halfSize }: Terrain, margin: number) {
    this.#rims = ponds.map(({ x, z, radius }) => ({ x, z, radius: radius + margin + ROOM }));
    this.#halfSize = halfSize;
  }

  /**
   * A pond whose rim a line cuts by more than `slack`, or `NONE`. One that the line only leads out of, or ends in, does
   * not count.
   */
  pondAcross(fromX: number, fromZ: number, toX: number, toZ: number, slack = 0): number {
    const rims = this.#rims;
    const dx = toX - fromX;
    const dz = toZ - fromZ;
    const squared = dx * dx + dz * dz;
    for (let pond = 0; pond < rims.length; pond++) {
      const { x, z } = rims[pond]!;
      const radius = rims[pond]!.radius - slack;
      // Both are scaled by the line's length.
      const along = (x - fromX) * dx + (z - fromZ) * dz;
      const aside = (x - fromX) * dz - (z - fromZ) * dx;
      if (along > 0 && along < squared && aside * aside < radius * radius * squared) return pond;
    }
    return NONE;
  }

  /** The first corner of a short way, with the length that lies beyond it. Nothing if there is no way. */
  firstCorner(from: Point, to: Point): (Point & { readonly beyond: number }) | undefined {
    const cornerAt = ({ x, z }: Point): Corner => {
      return { x, z, cost: Infinity, first: undefined, rest: lengthOf(to.x - x, to.z - z), isDone: false };
    };
    const goal = cornerAt(to);
    const corners = [goal];
    const joined = new Set<number>();
    let at: Corner | undefined = { ...cornerAt(from), cost: 0 };
    for (; at && at !== goal; at = mostPromising(corners)) {
      at.isDone = true;
      for (const next of corners) {
        const cost = at.cost + lengthOf(next.x - at.x, next.z - at.z);
        if (next.isDone || cost >= next.cost || cost === 0) continue;
        const pond = this.pondAcross(at.x, at.z, next.x, next.z);
        if (pond === NONE) [next.cost, next.first] = [cost, at.first ?? next];
        else if (!joined.has(pond)) corners.push(...this.#cornersOfLake(pond, joined).map(cornerAt));
        if (corners.length > MAX_CORNERS) return undefined;
      }
    }
    const { first } = goal;
    return first && { x: first.x, z: first.z, beyond: goal.cost - first.cost };
  }

  /** The dry corners round a pond and round all that run into it, which are noted in `joined`. */
  #cornersOfLake(first: number, joined: Set<number>): Point[] {
    const rims = this.#rims;
    const lake = [first];
    const corners: Point[] = [];
    joined.add(first);
    for (const pond of lake) {
      for (const corner of ringRound(rims[pond]!)) {
        if (Math.abs(corner.x) > this.#halfSize || Math.abs(corner.z) > this.#halfSize) continue;
        const under = rims.findIndex(({ x, z, radius }) => lengthOf(corner.x - x, corner.z - z) < radius);
        if (under < 0 && corners.push(corner) > MAX_CORNERS) return corners;
        if (under < 0 || joined.has(under)) continue;
        joined.add(under);
        lake.push(under);
      }
    }
    return corners;
  }
}

/** So many points that the line between two neighbours clears the rim. */
function ringRound({ x, z, radius: rim }: Circle): Point[] {
  const radius = rim + ROOM;
  const length = Math.ceil(Math.PI * Math.sqrt(radius / (2 * ROOM))) + 1;
  return Array.from({ length }, (_, n) => {
    const angle = (2 * Math.PI * n) / length;
    return { x: x + radius * sin(angle), z: z + radius * cos(angle) };
  });
}

function mostPromising(corners: readonly Corner[]): Corner | undefined {
  let best: Corner | undefined;
  for (const corner of corners) {
    if (!corner.isDone && corner.cost + corner.rest < (best ? best.cost + best.rest : Infinity)) best = corner;
  }
  return best;
}
