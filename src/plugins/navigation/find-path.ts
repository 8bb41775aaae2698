// One request for a path: the searches that it takes, cheapest first.
import { nearestFree } from '../collision/nearest-free.ts';
import { distance, type Point } from '../geometry.ts';
import { Search, type Bounds } from './a-star.ts';
import { isCutOff } from './enclosure.ts';
import type { VisibilityGraph } from './visibility-graph.ts';

export interface Outcome {
  /** The corners between the two points, or undefined if there is no way. */
  readonly corners: Point[] | undefined;
  /** A count of the work, that is the same whatever the graph had kept. */
  readonly work: number;
}

/**
 * A path is at most `greed` times as long as the shortest. A search that has taken much work gets greedier, and between
 * two stages it asks whether the goal is cut off.
 */
const STAGES = [
  { greed: 1.01, until: 2000 },
  { greed: 1.01, until: 8000 },
  { greed: 1.15, until: 32_000 },
  { greed: 1.5, until: 128_000 },
  { greed: 1.5, until: 512_000 },
  { greed: 1.5, until: Infinity },
];
/** What any search counts for, and what a quick refusal counts for at most, so that many are given in a second. */
const [LEAST_WORK, REFUSAL_WORK] = [16, 64];
/** A goal within this many radii is first sought within a short way, which spares the look into the distance. */
const NEARBY = 64;
/** Among more solids than this, a corner may see very many. So a path of short legs is tried first, and kept if it is nearly straight. */
const MANY_SOLIDS = 1000;
const HOPS = { solidsInReach: 60, detour: 1.02, greed: 1.1 };

/** The length within which a way round counts as short. */
export function shortWay(from: Point, to: Point, radius: number): number {
  return 2 * distance(from, to) + 16 * radius;
}

/** The way between two free points, of at most `limit`. */
export function findPath(graph: VisibilityGraph, from: Point, to: Point, limit = Infinity): Outcome {
  if (graph.isClear(from, to)) return { corners: [], work: 1 };
  const [start, goal] = [stepOut(graph, from), stepOut(graph, to)];
  const hasMoved = distance(from, start) + distance(to, goal) > 0;
  const { corners, work } =
    hasMoved && graph.isClear(start, goal) ? { corners: [], work: 0 } : search(graph, start, goal, limit);
  const isQuickRefusal = !corners && limit === Infinity && work < STAGES[1]!.until;
  if (!corners) return { corners, work: LEAST_WORK + (isQuickRefusal ? Math.min(work, REFUSAL_WORK) : work) };
  if (hasMoved && !graph.isClear(from, corners[0] ?? goal)) corners.unshift(start);
  if (hasMoved && !graph.isClear(corners.at(-1) ?? from, to)) corners.push(goal);
  return { corners, work: LEAST_WORK + work };
}

/** A point that touches a solid lies within the polygon about it, from where it may see no corner. */
function stepOut(graph: VisibilityGraph, point: Point): Point {
  const roomy = nearestFree(graph.solids, point, graph.radius + graph.slack, undefined, 4 * graph.radius);
  return roomy && distance(point, roomy) > 0 && graph.isClear(point, roomy) ? roomy : point;
}

function search(graph: VisibilityGraph, start: Point, goal: Point, limit: number): Outcome {
  const { solids, radius } = graph;
  const straight = distance(start, goal);
  const count = solids.fixed.items.length + solids.barriers.items.length;
  let spent = 0;
  const attempt = (bounds: Bounds, greed: number): Outcome => {
    const first = new Search(graph, start, goal, bounds);
    first.run(greed, first.work + STAGES[0]!.until);
    spent += first.work;
    return { corners: first.corners, work: spent };
  };
  if (limit < Infinity) return attempt({ length: limit, leg: Infinity }, STAGES[0]!.greed);
  if (straight < NEARBY * radius) {
    const short = attempt({ length: shortWay(start, goal, radius), leg: Infinity }, STAGES[0]!.greed);
    if (short.corners) return short;
  }
  if (count > MANY_SOLIDS) {
    if (isCutOff(solids, radius, start, goal, MANY_SOLIDS / 4)) return { corners: undefined, work: spent };
    const leg = 2 * solids.terrain.halfSize * Math.sqrt(HOPS.solidsInReach / (Math.PI * count));
    const hops = attempt({ length: HOPS.detour * straight, leg }, HOPS.greed);
    if (hops.corners) return hops;
  }

  const whole = new Search(graph, start, goal, { length: Infinity, leg: Infinity });
  for (const { greed, until } of STAGES) {
    if (whole.run(greed, until) || isCutOff(solids, radius, start, goal, until)) break;
  }
  return { corners: whole.corners, work: spent + whole.work };
}
