// Paths for bodies of any radius, among the barriers of the moment.
import type { Terrain } from '../../core/plugin-api.ts';
import { barrierSolids } from '../collision/barriers.ts';
import { nearestFree } from '../collision/nearest-free.ts';
import { fixedSolids, Solids, type Point, type Solid, type SolidTree } from '../collision/solids.ts';
import { aStar, type Outcome } from './a-star.ts';
import { distance, VisibilityGraph } from './visibility-graph.ts';

/** Queries may ask for any radius, so only the graphs of the last few are kept. */
const MAX_GRAPHS = 16;
/** What any search counts for, however soon it ends. */
const LEAST_WORK = 16;
/** A goal this near is first sought within a short way, which spares the look into the distance. */
const NEARBY = 64;

/** The length within which a way round counts as short. */
export function shortWay(from: Point, to: Point, radius: number): number {
  return 2 * distance(from, to) + 16 * radius;
}

/**
 * The way between two free points, of at most `limit`. A point that touches a solid lies within the polygon about it,
 * from where it may see no corner, so the search starts or ends a step away.
 */
export function findPath(graph: VisibilityGraph, from: Point, to: Point, limit = Infinity): Outcome {
  if (graph.isClear(from, to)) return { corners: [], work: 1 };
  const { solids, radius, slack } = graph;
  const stepOut = (point: Point): Point => {
    const roomy = nearestFree(solids, point, radius + slack, () => true, 4 * radius);
    return roomy && graph.isClear(point, roomy) ? roomy : point;
  };
  const [start, goal] = [stepOut(from), stepOut(to)];
  const isNearby = limit === Infinity && distance(start, goal) < NEARBY * radius;
  let corners: Point[] | undefined = graph.isClear(start, goal) ? [] : undefined;
  let work = LEAST_WORK;
  for (const most of isNearby ? [shortWay(start, goal, radius), limit] : [limit]) {
    if (corners) break;
    const outcome = aStar(graph, start, goal, most);
    corners = outcome.corners;
    work += outcome.work;
  }
  if (!corners) return { corners, work };
  if (!graph.isClear(from, corners[0] ?? goal)) corners.unshift(start);
  if (!graph.isClear(corners.at(-1) ?? from, to)) corners.push(goal);
  return { corners, work };
}

/** The graphs of one world. */
export class Graphs {
  readonly #terrain: Terrain;
  /** How far from ponds the centre of a body stays. */
  readonly #pondMargin: number;
  /** By how much the ponds in them are widened. */
  readonly #fixed = new Map<number, SolidTree>();
  readonly #graphs = new Map<number, VisibilityGraph>();
  /** By their numbers, so that one that stays as it is keeps its corners. */
  #barriers = new Map<string, Solid>();
  #barrierTree: SolidTree;
  #revision = -1;

  constructor(terrain: Terrain, pondMargin: number) {
    this.#terrain = terrain;
    this.#pondMargin = terrain.ponds.length > 0 ? pondMargin : 0;
    this.#barrierTree = terrain.tree([]);
  }

  /** The graph for a radius, among the barriers of collision's state. */
  of(radius: number, state: { readonly revision: number; readonly barriers: readonly number[] }): VisibilityGraph {
    if (state.revision !== this.#revision) this.#setBarriers(barrierSolids(state.barriers));
    this.#revision = state.revision;
    return this.#graphs.get(radius) ?? this.#add(radius);
  }

  #add(radius: number): VisibilityGraph {
    if (this.#graphs.size === MAX_GRAPHS) this.#graphs.delete(this.#graphs.keys().next().value!);
    if (this.#fixed.size === MAX_GRAPHS) this.#fixed.clear();
    const widening = Math.max(0, this.#pondMargin - radius);
    if (!this.#fixed.has(widening)) this.#fixed.set(widening, fixedSolids(this.#terrain, widening));
    const solids = new Solids(this.#terrain, this.#fixed.get(widening)!);
    solids.barriers = this.#barrierTree;
    const graph = new VisibilityGraph(solids, radius);
    this.#graphs.set(radius, graph);
    return graph;
  }

  #setBarriers(solids: readonly Solid[]): void {
    const before = this.#barriers;
    const after = new Map<string, Solid>();
    for (const solid of solids) {
      const key = `${solid.ax} ${solid.az} ${solid.bx} ${solid.bz} ${solid.radius}`;
      after.set(key, before.get(key) ?? solid);
    }
    const changed = [...before, ...after].filter(([key]) => before.has(key) !== after.has(key));
    this.#barriers = after;
    this.#barrierTree = this.#terrain.tree([...after.values()]);
    for (const graph of this.#graphs.values()) {
      graph.solids.barriers = this.#barrierTree;
      graph.forgetAround(changed.map(([, solid]) => solid));
    }
  }
}
