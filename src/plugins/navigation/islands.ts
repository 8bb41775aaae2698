// Telling quickly that there is no way. A search that fails has covered an island: a set of corners that no link leaves.
// Islands only cut short searches that would fail anyway.
import type { Point } from '../collision/solids.ts';
import type { Corner } from './corners.ts';
import type { VisibilityGraph } from './visibility-graph.ts';

export function markIsland(graph: VisibilityGraph, corners: readonly Corner[]): void {
  graph.lastIsland = ++graph.marks;
  for (const corner of corners) corner.island = graph.lastIsland;
}

export function joinedTo(graph: VisibilityGraph, point: Point, near = graph.around(point, Infinity)): Corner[] {
  return near.filter((corner) => graph.isJoined(point, corner));
}

/** Whether all corners of one list are on known islands, and none of the other is on one of those. */
export function areApart(
  { staleIslands }: VisibilityGraph,
  some: readonly Corner[],
  others: readonly Corner[],
): boolean {
  const isKnown = ({ island }: Corner): boolean => island > staleIslands;
  const islands = new Set(some.filter(isKnown).map(({ island }) => island));
  return (some.every(isKnown) || others.every(isKnown)) && !others.some(({ island }) => islands.has(island));
}

/** A flood fill from the goal, which runs beside a long search: it soon runs dry if the goal is shut in. */
export class Flood {
  private readonly graph: VisibilityGraph;
  private readonly corners: Corner[];
  private readonly mark: number;
  private next = 0;

  constructor(graph: VisibilityGraph, sources: readonly Corner[]) {
    this.graph = graph;
    this.corners = [...sources];
    this.mark = ++graph.marks;
    for (const corner of sources) corner.flooded = this.mark;
  }

  /** Floods from one more corner. Returns true once, when it has just covered an island. */
  advance(): boolean {
    const { graph, corners, mark } = this;
    const corner = corners[this.next++];
    if (!corner) return false;
    graph.link(corner, Infinity);
    for (const other of corner.links) {
      if (other.flooded !== mark) corners.push(other);
      other.flooded = mark;
    }
    if (this.next === corners.length) markIsland(graph, corners);
    return this.next === corners.length;
  }
}
