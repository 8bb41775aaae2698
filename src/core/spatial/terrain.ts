import { errorAt } from '../errors.ts';
import { lerp } from '../math/math.ts';
import { randomStream, streamKey } from '../math/random.ts';
import { SlotList } from '../storage/slot-list.ts';
import { CircleGrid, type Circle } from './circle-grid.ts';
import { KeepOutZone, type Point } from './keep-out-zone.ts';

/** The smallest and largest radius of each kind of scattered obstacle. */
const SCATTER_RADII = { tree: [1.1, 3.5], rock: [0.7, 2], bush: [0.6, 1.3] } as const;

export type ObstacleKind = keyof typeof SCATTER_RADII;
export const OBSTACLE_KINDS = Object.keys(SCATTER_RADII) as readonly ObstacleKind[];

export interface Obstacle extends Circle {
  readonly kind: ObstacleKind;
}

export interface Ceiling extends Circle {
  /** The height of the room beneath it. */
  readonly clearance: number;
}

/** A square of land from −halfSize to halfSize on X and Z, with all that is on it. */
export interface TerrainData {
  readonly halfSize: number;
  /** The width of the band along the edge that creatures avoid. */
  readonly edgeZone: number;
  readonly obstacles: readonly Obstacle[];
  readonly ponds: readonly Circle[];
  readonly ceilings: readonly Ceiling[];
}

/** Terrain as a scenario gives it. */
export interface TerrainPlan extends Partial<TerrainData> {
  /** How many more obstacles of each kind the seed places. */
  readonly scatter?: Readonly<Partial<Record<ObstacleKind, number>>>;
}

const DEFAULT_HALF_SIZE = 95;
const DEFAULT_EDGE_ZONE = 15;
/** Dry land starts this far from the water. */
const BANK = 2;
const MAX_TRIES = 200;

/** The land of a world, which never changes, and ways to search it. */
export class Terrain implements TerrainData {
  readonly halfSize: number;
  readonly edgeZone: number;
  readonly obstacles: readonly Obstacle[];
  readonly ponds: readonly Circle[];
  readonly ceilings: readonly Ceiling[];
  readonly #shores = new Map<number, KeepOutZone>();
  readonly #found = new SlotList();
  #obstacleGrid: CircleGrid | undefined;

  constructor(plan: TerrainPlan, seed: number) {
    this.halfSize = halfSizeOf(plan);
    this.edgeZone = plan.edgeZone ?? Math.min(DEFAULT_EDGE_ZONE, this.halfSize / 2);
    this.ponds = plan.ponds ?? [];
    this.ceilings = plan.ceilings ?? [];
    if (this.edgeZone > this.halfSize) {
      const problem = `${this.edgeZone} is wider than halfSize, ${this.halfSize}. Lower it, or raise halfSize.`;
      throw errorAt('invalid_scenario', ['terrain', 'edgeZone'], problem);
    }
    if (!this.shore(BANK).hasDryLand()) {
      throw errorAt('invalid_scenario', ['terrain', 'ponds'], 'The ponds leave no dry land. Remove or shrink one.');
    }
    const scattered = OBSTACLE_KINDS.flatMap((kind) => this.#scatter(kind, plan.scatter?.[kind] ?? 0, seed));
    this.obstacles = [...(plan.obstacles ?? []), ...scattered];
  }

  /** Sorts circles into a grid over this terrain. Build it in `prepare`. */
  grid(circles: readonly Circle[]): CircleGrid {
    return new CircleGrid(circles, this.halfSize);
  }

  /** The ponds, widened by a margin. Take it in `prepare`. */
  shore(margin: number): KeepOutZone {
    const shore = this.#shores.get(margin) ?? new KeepOutZone(this.ponds, margin, this.halfSize);
    this.#shores.set(margin, shore);
    return shore;
  }

  /** The places in `obstacles` of those whose rim is within `radius` of a point, in order. The list is reused. */
  near(x: number, z: number, radius: number): Int32Array {
    this.#obstacleGrid ??= this.grid(this.obstacles);
    return this.#obstacleGrid.near(x, z, radius, this.#found);
  }

  /** A random spot on dry land, short of the edge zone if there is room. A coordinate in `fixed` is kept. */
  randomSpot(random: () => number, fixed: { x?: number | undefined; z?: number | undefined } = {}): Point {
    const shore = this.shore(BANK);
    const inner = this.halfSize - this.edgeZone;
    for (let tries = 1; ; tries++) {
      const x = fixed.x ?? lerp(-inner, inner, random());
      const z = fixed.z ?? lerp(-inner, inner, random());
      if (!shore.covers(x, z) || (fixed.x !== undefined && fixed.z !== undefined)) return { x, z };
      if (tries === MAX_TRIES) {
        const dry = shore.nearestDry(x, z, 0, 1);
        return { x: fixed.x ?? dry.x, z: fixed.z ?? dry.z };
      }
    }
  }

  /** Each obstacle has a random stream of its own, so that asking for more leaves the others where they are. */
  #scatter(kind: ObstacleKind, count: number, seed: number): Obstacle[] {
    const key = streamKey(seed, `world.${kind}`);
    const [smallest, largest] = SCATTER_RADII[kind];
    return Array.from({ length: count }, (_, n) => {
      const random = randomStream(key, n);
      const radius = lerp(smallest, largest, random());
      const limit = Math.max(0, this.halfSize - radius);
      for (let tries = 0; tries < MAX_TRIES; tries++) {
        const x = lerp(-limit, limit, random());
        const z = lerp(-limit, limit, random());
        if (!this.shore(largest).covers(x, z)) return { kind, x, z, radius };
      }
      const problem = 'The ponds leave too little room to scatter these. List them under obstacles, or shrink a pond.';
      throw errorAt('invalid_scenario', ['terrain', 'scatter', kind], problem);
    });
  }
}

export function halfSizeOf(plan: TerrainPlan | undefined): number {
  return plan?.halfSize ?? DEFAULT_HALF_SIZE;
}
