// A* (Hart, Nilsson and Raphael 1968) on the visibility graph, with a weighted estimate (Pohl 1970).
import { distance, type Point } from '../geometry.ts';
import type { Corner } from './corners.ts';
import type { VisibilityGraph } from './visibility-graph.ts';

/** A link counts for this share of the work of a corner. */
const LINK_WORK = 0.25;

/** Which paths a search looks for. */
export interface Bounds {
  /** The longest path. */
  readonly length: number;
  /** The longest straight piece of it, but for the last. */
  readonly leg: number;
}

/** A search between two points that do not see each other, which can be run in stages. A graph has one at a time. */
export class Search {
  /** A count of what it has done, that is the same whatever the graph had kept. */
  work: number;
  /** The corners between the two points, once they are found. */
  corners: Point[] | undefined;
  private readonly graph: VisibilityGraph;
  private readonly start: Point;
  private readonly goal: Point;
  private readonly bounds: Bounds;
  private readonly mark: number;
  /** What the open list refers to. The first ones stand for a line from the start, which is tested if its turn comes. */
  private readonly entries: Corner[];
  private readonly firsts: number;
  private greed = 0;

  constructor(graph: VisibilityGraph, start: Point, goal: Point, bounds: Bounds) {
    graph.trim();
    graph.open.size = 0;
    this.graph = graph;
    this.start = start;
    this.goal = goal;
    this.bounds = bounds;
    this.mark = ++graph.searches;
    this.entries = graph
      .around(start, Math.min(bounds.length, bounds.leg))
      .filter((corner) => distance(start, corner) + distance(corner, goal) <= bounds.length);
    this.firsts = this.entries.length;
    this.work = LINK_WORK * this.firsts;
  }

  /** Goes on until it has an answer, which is when it returns true, or until its work has reached `most`. */
  run(greed: number, most: number): boolean {
    const { graph, start, goal, entries, mark } = this;
    const { open } = graph;
    if (greed !== this.greed) this.reweigh(greed);
    while (open.size > 0 && this.work < most) {
      const entry = open.pop();
      const corner = entries[entry]!;
      if (corner.expanded === mark) continue;
      if (entry < this.firsts) {
        if (!graph.isJoined(start, corner)) continue;
        corner.cost = distance(start, corner);
        corner.parent = undefined;
      }
      corner.expanded = mark;
      if (graph.mayBeInSight(corner, goal) && graph.isJoined(goal, corner)) {
        this.corners = trace(corner);
        return true;
      }
      this.expand(corner);
    }
    return open.size === 0;
  }

  private expand(corner: Corner): void {
    const { graph, goal, entries, mark, greed, bounds } = this;
    const longest = Math.min(bounds.leg, bounds.length - corner.cost);
    graph.link(corner, longest);
    const { links, lengths } = corner;
    let n = 0;
    for (; n < links.length && lengths[n]! <= longest; n++) {
      const next = links[n]!;
      const cost = corner.cost + lengths[n]!;
      if (next.expanded === mark || (next.reached === mark && next.cost <= cost)) continue;
      const rest = distance(next, goal);
      if (cost + rest > bounds.length) continue;
      next.reached = mark;
      next.cost = cost;
      next.parent = corner;
      graph.open.push(cost + greed * rest, entries.push(next) - 1);
    }
    this.work += 1 + LINK_WORK * n;
  }

  /** Fills the open list anew, with the estimate of the rest of the way multiplied by `greed`. */
  private reweigh(greed: number): void {
    const { open } = this.graph;
    this.greed = greed;
    open.size = 0;
    this.entries.forEach((corner, entry) => {
      if (corner.expanded === this.mark) return;
      const cost = entry < this.firsts ? distance(this.start, corner) : corner.cost;
      open.push(cost + greed * distance(corner, this.goal), entry);
    });
  }
}

function trace(last: Corner): Point[] {
  const points: Point[] = [];
  for (let corner: Corner | undefined = last; corner; corner = corner.parent) points.push({ x: corner.x, z: corner.z });
  return points.reverse();
}
