import { errorAt } from '../errors.ts';
import { lerp } from '../math/math.ts';
import { randomStream, streamKey } from '../math/random.ts';
import { FARTHEST } from '../schema/builders.ts';
import { SlotList } from '../storage/slot-list.ts';
import { CapsuleTree } from './capsule-tree.ts';
import type { Capsule } from './capsule.ts';
import { CircleGrid, type Circle } from './circle-grid.ts';
import { KeepOutZone, type Point } from './keep-out-zone.ts';
import { reachOf, resolveTiles, type Tiles } from './tiles.ts';
import { WALL_DEFAULTS, WalledArea, type Wall, type WallEdge } from './walls.ts';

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
  /** Left out if there are none. */
  readonly walls?: readonly Wall[];
  readonly tiles?: Tiles;
}

/** Terrain as a scenario gives it. */
export interface TerrainPlan extends Partial<Omit<TerrainData, 'walls' | 'tiles'>> {
  readonly walls?: readonly (Pick<Wall, 'points'> & Partial<Wall>)[];
  readonly tiles?: Partial<Tiles>;
  /** How many more obstacles of each kind the seed places. */
  readonly scatter?: Readonly<Partial<Record<ObstacleKind, number>>>;
}

const DEFAULT_HALF_SIZE = 95;
const DEFAULT_EDGE_ZONE = 15;
/** Dry land starts this far from the water. */
const BANK = 2;
const MAX_TRIES = 200;
/** How far from a wall a spot lies that was put beside it. */
const BESIDE = 0.005;
/** Covers the rounding of the far corner of tiles. */
const TOLERANCE = 1e-9;

/** The land of a world, which never changes, and ways to search it. */
export class Terrain implements TerrainData {
  readonly halfSize: number;
  readonly edgeZone: number;
  readonly obstacles: readonly Obstacle[];
  readonly ponds: readonly Circle[];
  readonly ceilings: readonly Ceiling[];
  declare readonly walls?: readonly Wall[];
  declare readonly tiles?: Tiles;
  readonly #walled: WalledArea;
  readonly #shores = new Map<number, KeepOutZone>();
  readonly #found = new SlotList();
  #obstacleGrid: CircleGrid | undefined;
  #spotsBesideWalls: readonly Point[] | undefined;

  constructor(plan: TerrainPlan, seed: number) {
    this.halfSize = halfSizeOf(plan);
    this.edgeZone = plan.edgeZone ?? (plan.tiles ? 0 : Math.min(DEFAULT_EDGE_ZONE, this.halfSize / 2));
    this.ponds = plan.ponds ?? [];
    this.ceilings = plan.ceilings ?? [];
    if (this.edgeZone > this.halfSize) {
      const problem = `${this.edgeZone} is wider than halfSize, ${this.halfSize}. Lower it, or raise halfSize.`;
      throw errorAt('invalid_scenario', ['terrain', 'edgeZone'], problem);
    }
    if (!this.shore(BANK).hasDryLand()) {
      throw errorAt('invalid_scenario', ['terrain', 'ponds'], 'The ponds leave no dry land. Remove or shrink one.');
    }
    if (plan.walls?.length) this.walls = plan.walls.map((wall) => ({ ...WALL_DEFAULTS, ...wall }));
    if (plan.tiles) this.tiles = resolveTiles(plan.tiles);
    this.#walled = new WalledArea(this.walls ?? [], this.tiles);
    this.#checkOpenGround();
    const scattered = OBSTACLE_KINDS.map((kind) => this.#scatter(kind, plan.scatter?.[kind] ?? 0, seed));
    this.obstacles = (plan.obstacles ?? []).concat(...scattered);
  }

  /** As a scenario has it, with the scatter placed. @internal */
  get data(): TerrainData {
    const { halfSize, edgeZone, obstacles, ponds, ceilings, walls, tiles } = this;
    return { halfSize, edgeZone, obstacles, ponds, ceilings, ...(walls && { walls }), ...(tiles && { tiles }) };
  }

  /** The straight pieces of all walls, and of the outlines of polygons and tiles. */
  get edges(): CapsuleTree<WallEdge> {
    return this.#walled.edges;
  }

  /** Whether a point is in a wall or in water, drawn or tiled, or nearer to one than `margin`. Ponds do not count. */
  isWalled(x: number, z: number, margin = 0): boolean {
    return this.#walled.covers(x, z, margin);
  }

  /** Sorts capsules into a tree. */
  tree<Item extends Capsule>(capsules: readonly Item[]): CapsuleTree<Item> {
    return new CapsuleTree(capsules);
  }

  /** Sorts circles into a grid over this terrain. Build it in `prepare`. */
  grid(circles: readonly Circle[]): CircleGrid {
    return new CircleGrid(circles, this.halfSize);
  }

  /** The ponds, widened by a margin. Take it in `prepare`. */
  shore(margin: number): KeepOutZone {
    let shore = this.#shores.get(margin);
    if (!shore) this.#shores.set(margin, (shore = new KeepOutZone(this.ponds, margin, this.halfSize)));
    return shore;
  }

  /** The places in `obstacles` of those whose rim is within `radius` of a point, in order. The list is reused. */
  near(x: number, z: number, radius: number): Int32Array {
    this.#obstacleGrid ??= this.grid(this.obstacles);
    return this.#obstacleGrid.near(x, z, radius, this.#found);
  }

  /** A random spot on dry land outside walls, short of the edge zone if there is room. A coordinate in `fixed` is kept. */
  randomSpot(random: () => number, fixed: { x?: number | undefined; z?: number | undefined } = {}): Point {
    const shore = this.shore(BANK);
    const inner = this.halfSize - this.edgeZone;
    for (let tries = 1; ; tries++) {
      const x = fixed.x ?? lerp(-inner, inner, random());
      const z = fixed.z ?? lerp(-inner, inner, random());
      if (this.#isOpen(x, z, shore) || (fixed.x !== undefined && fixed.z !== undefined)) return { x, z };
      if (tries === MAX_TRIES) {
        const dry = shore.nearestDry(x, z, 0, 1);
        const spots = this.isWalled(dry.x, dry.z) ? (this.#spotsBesideWalls ??= [...this.#besideWalls()]) : [];
        const spot = spots.length > 0 ? spots[Math.floor(random() * spots.length)]! : dry;
        return { x: fixed.x ?? spot.x, z: fixed.z ?? spot.z };
      }
    }
  }

  #isOpen(x: number, z: number, shore = this.shore(BANK)): boolean {
    return !shore.covers(x, z) && !this.isWalled(x, z);
  }

  /** Open spots along the walls, for terrain that has too little open ground to hit by chance. */
  *#besideWalls(): Generator<Point, void> {
    for (const { ax, az, bx, bz, radius } of this.edges.items) {
      const scale = (radius + BESIDE) / Math.sqrt((bx - ax) * (bx - ax) + (bz - az) * (bz - az));
      for (const side of [scale, -scale]) {
        const x = (ax + bx) / 2 + (bz - az) * side;
        const z = (az + bz) / 2 - (bx - ax) * side;
        if (Math.max(Math.abs(x), Math.abs(z)) <= this.halfSize && this.#isOpen(x, z)) yield { x, z };
      }
    }
  }

  #checkOpenGround(): void {
    const { halfSize, tiles } = this;
    if (!this.isWalled(0, 0) || !this.#besideWalls().next().done) return;
    const steps = Array.from({ length: 33 }, (_, n) => lerp(-halfSize, halfSize, n / 32));
    if (steps.some((x) => steps.some((z) => this.#isOpen(x, z)))) return;
    const problem = 'They leave no open ground. Free some of it.';
    throw errorAt('invalid_scenario', ['terrain', tiles ? 'tiles' : 'walls'], problem);
  }

  /** Each obstacle has a random stream of its own, so that asking for more leaves the others where they are. */
  #scatter(kind: ObstacleKind, count: number, seed: number): Obstacle[] {
    const key = streamKey(seed, `world.${kind}`);
    const [smallest, largest] = SCATTER_RADII[kind];
    const shore = this.shore(largest);
    return new Array<null>(count).fill(null).map((_, n) => {
      const random = randomStream(key, n);
      const radius = lerp(smallest, largest, random());
      const limit = Math.max(0, this.halfSize - radius);
      for (let tries = 0; tries < MAX_TRIES; tries++) {
        const x = lerp(-limit, limit, random());
        const z = lerp(-limit, limit, random());
        if (!shore.covers(x, z) && !this.isWalled(x, z, radius)) return { kind, x, z, radius };
      }
      const [takers, fix] = this.edges.items.length > 0 ? ['walls and water', 'ask for 0'] : ['ponds', 'shrink a pond'];
      const problem = `The ${takers} leave too little room to scatter these. List them under obstacles, or ${fix}.`;
      throw errorAt('invalid_scenario', ['terrain', 'scatter', kind], problem);
    });
  }
}

/** Tiles make a world as large as they need. */
export function halfSizeOf({ halfSize, tiles }: TerrainPlan = {}): number {
  if (!tiles) return halfSize ?? DEFAULT_HALF_SIZE;
  const reach = reachOf(resolveTiles(tiles));
  const most = halfSize ?? FARTHEST;
  if (reach <= most + TOLERANCE) return halfSize ?? Math.min(most, Math.max(1, reach));
  const problem = `They reach ${reach} from the centre, past a halfSize of ${most}. Move them, or give a halfSize that fits.`;
  throw errorAt('invalid_scenario', ['terrain', 'tiles'], problem);
}
