import type { Terrain } from '../../core/plugin-api.ts';
import { barrierSolids } from '../collision/barriers.ts';
import { fixedSolids, Solids, type Solid, type SolidTree } from '../collision/solids.ts';
import { VisibilityGraph } from './visibility-graph.ts';

/** Queries may ask for any radius, so only this many graphs are kept beyond one for each radius that creatures have. */
const SPARE_GRAPHS = 8;
/** On a large map each takes many megabytes. Past so many corners and links together, only two of them stay. */
const SPARE_KEPT = 100_000;

/** The graphs of one world, for bodies of any radius, among the barriers of the moment. */
export class Graphs {
  readonly #terrain: Terrain;
  /** How far from ponds the centre of a body stays. */
  readonly #pondMargin: number;
  readonly #radii: ReadonlySet<number>;
  readonly #graphs = new Map<number, VisibilityGraph>();
  #fixed: SolidTree | undefined;
  /** The ponds of each graph, with their margin. They differ by radius, so they stand among its barriers. */
  readonly #shores = new WeakMap<VisibilityGraph, readonly Solid[]>();
  /** By their numbers, so that one that stays as it is keeps its corners. */
  #barriers = new Map<string, Solid>();
  #revision = -1;

  constructor(terrain: Terrain, pondMargin: number, radii: Iterable<number>) {
    this.#terrain = terrain;
    this.#pondMargin = pondMargin;
    this.#radii = new Set(radii);
  }

  /** The graph for a radius, among the barriers of collision's state. */
  of(radius: number, state: { readonly revision: number; readonly barriers: readonly number[] }): VisibilityGraph {
    if (state.revision !== this.#revision) this.#setBarriers(barrierSolids(state.barriers));
    this.#revision = state.revision;
    if (!this.#radii.has(radius)) this.#dropSparesBeside(radius);
    return this.#graphs.get(radius) ?? this.#add(radius);
  }

  #dropSparesBeside(radius: number): void {
    const others = [...this.#graphs.values()].filter(
      (graph) => graph.radius !== radius && !this.#radii.has(graph.radius),
    );
    const kept = (): number => others.reduce((sum, graph) => sum + graph.kept, 0);
    while (others.length >= SPARE_GRAPHS || (others.length > 1 && kept() > SPARE_KEPT)) {
      this.#graphs.delete(others.shift()!.radius);
    }
  }

  #add(radius: number): VisibilityGraph {
    this.#fixed ??= fixedSolids(this.#terrain);
    const graph = new VisibilityGraph(new Solids(this.#terrain, this.#fixed), radius);
    const widening = this.#pondMargin - radius;
    const ponds = widening > 0 ? this.#fixed.items.filter(({ kind }) => kind === 'pond') : [];
    this.#shores.set(
      graph,
      ponds.map((pond) => ({ ...pond, radius: pond.radius + widening })),
    );
    this.#graphs.set(radius, graph);
    this.#giveBarriers(graph);
    return graph;
  }

  #giveBarriers(graph: VisibilityGraph): void {
    graph.solids.barriers = this.#terrain.tree([...this.#barriers.values(), ...this.#shores.get(graph)!]);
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
    for (const graph of this.#graphs.values()) {
      this.#giveBarriers(graph);
      graph.noteChanges(changed.map(([, solid]) => solid));
    }
  }
}
