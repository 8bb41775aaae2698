// A* (Hart, Nilsson and Raphael 1968) on the visibility graph.
import type { Point } from '../collision/solids.ts';
import type { Corner } from './corners.ts';
import { Heap } from './heap.ts';
import { areApart, Flood, joinedTo, markIsland } from './islands.ts';
import { distance, type VisibilityGraph } from './visibility-graph.ts';

/** The weight of the estimate. Among scattered trees, a path 1% over the shortest takes a fraction of the search. */
const GREED = 1.01;
/** After so many corners it asks whether the goal is on a known island, and after so many it starts to flood from there. */
const [ISLANDS_AFTER, FLOOD_AFTER] = [32, 512];
const CORNERS_PER_FLOOD_STEP = 4;

export interface Outcome {
  /** The corners between the two points, or undefined if there is no way. */
  readonly corners: Point[] | undefined;
  /** A count of its work that is the same whatever the graph had kept. */
  readonly work: number;
}

/** Searches for a path of at most `limit` between two points that do not see each other. */
export function aStar(graph: VisibilityGraph, start: Point, goal: Point, limit: number): Outcome {
  graph.trim();
  const search = ++graph.marks;
  const open = new Heap();
  // The first entries stand for a straight line from the start, which is tested only if their turn comes.
  const entries = graph.around(start, limit);
  const firsts = entries.length;
  entries.forEach((corner, n) => {
    const [cost, rest] = [distance(start, corner), distance(corner, goal)];
    if (cost + rest <= limit) open.push(cost + GREED * rest, n);
  });
  const expanded: Corner[] = [];
  const isCutOff = limit === Infinity ? watchForIslands(graph, start, goal, entries.slice()) : undefined;

  while (open.size > 0) {
    const entry = open.pop();
    const corner = entries[entry]!;
    if (corner.expanded === search) continue;
    if (entry < firsts) {
      if (!graph.isJoined(start, corner)) continue;
      corner.cost = distance(start, corner);
      corner.parent = undefined;
    }
    corner.expanded = search;
    expanded.push(corner);
    if (graph.isJoined(goal, corner)) return { corners: trace(corner), work: expanded.length + firsts / 4 };
    if (isCutOff?.(expanded.length)) return { corners: undefined, work: 0 };

    graph.link(corner, limit - corner.cost);
    const { links, lengths, cost: sofar } = corner;
    for (let n = 0; n < links.length; n++) {
      const next = links[n]!;
      const cost = sofar + lengths[n]!;
      if (next.expanded === search || (next.reached === search && next.cost <= cost)) continue;
      const rest = distance(next, goal);
      if (cost + rest > limit) continue;
      next.reached = search;
      next.cost = cost;
      next.parent = corner;
      open.push(cost + GREED * rest, entries.push(next) - 1);
    }
  }
  if (limit < Infinity) return { corners: undefined, work: expanded.length + firsts / 4 };
  markIsland(graph, expanded);
  // How soon it finds that out depends on the islands that are known, so it is not counted.
  return { corners: undefined, work: 0 };
}

/** A test, for each count of expanded corners, of whether the search can no longer succeed. */
function watchForIslands(
  graph: VisibilityGraph,
  start: Point,
  goal: Point,
  near: Corner[],
): (count: number) => boolean {
  let ends: Corner[] | undefined;
  let flood: Flood | undefined;
  const endsOf = (): Corner[] => (ends ??= joinedTo(graph, goal));
  const isApart = (): boolean => areApart(graph, joinedTo(graph, start, near), endsOf());
  return (count) => {
    if (count === ISLANDS_AFTER) return graph.lastIsland > graph.staleIslands && isApart();
    if (count < FLOOD_AFTER || count % CORNERS_PER_FLOOD_STEP !== 0) return false;
    flood ??= new Flood(graph, endsOf());
    if (endsOf().length === 0) markIsland(graph, []);
    return endsOf().length === 0 || (flood.advance() && isApart());
  };
}

function trace(last: Corner): Point[] {
  const points: Point[] = [];
  for (let corner: Corner | undefined = last; corner; corner = corner.parent) points.push({ x: corner.x, z: corner.z });
  return points.reverse();
}
