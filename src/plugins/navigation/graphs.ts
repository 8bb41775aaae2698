import type { Terrain } from '../../core/plugin-api.ts';
import { barrierSolids } from '../collision/barriers.ts';
import { fixedSolids, Solids, type Solid, type SolidTree } from '../collision/solids.ts';
import { VisibilityGraph } from './visibility-graph.ts';

/** Queries may ask for any radius, so only the graphs of the last few are kept. */
const MAX_GRAPHS = 16;

/** The graphs of one world, for bodies of any radius, among the barriers of the moment. */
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
