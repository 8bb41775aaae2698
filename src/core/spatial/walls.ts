// Walls and tiles, as the straight edges that bound them.
import { errorAt } from '../errors.ts';
import { CapsuleTree } from './capsule-tree.ts';
import { distanceTo, type Capsule } from './capsule.ts';
import type { Point } from './keep-out-zone.ts';
import { isOnSolidTile, traceTiles, type Tiles } from './tiles.ts';

export const WALL_KINDS = ['wall', 'water'] as const;
export const WALL_DEFAULTS = { kind: 'wall', filled: false, thickness: 0.5, height: 3 } as const;
/** What no terrain may exceed: tiles on a side, points of all walls, and straight edges of walls and tiles together. */
export const WALL_LIMITS = { tiles: 2048, points: 100_000, edges: 250_000 } as const;

/** A line through some points, with round ends, or the polygon within them. */
export interface Wall {
  readonly points: readonly Readonly<Point>[];
  /** Water stops walking, and not sight. */
  readonly kind: (typeof WALL_KINDS)[number];
  readonly filled: boolean;
  /** Of a line. */
  readonly thickness: number;
  readonly height: number;
}

/** A straight piece of a line, or of the outline of a polygon or of tiles. */
export interface WallEdge extends Capsule {
  readonly kind: Wall['kind'];
  /** 0 for water. */
  readonly height: number;
  /** The place in `walls` of the polygon that it bounds, or −1. */
  readonly polygon: number;
}

interface Drawing {
  readonly walls?: readonly Pick<Wall, 'points'>[] | undefined;
  readonly tiles?: Partial<Tiles> | undefined;
}

/** The most edges that a drawing comes to. It builds none, and refuses one that is too large. */
export function countEdges({ walls = [], tiles }: Drawing): number {
  const refuse = (key: string, count: number, what: 'points' | 'edges'): never => {
    const problem = `That makes ${count} ${what}, and a terrain takes ${WALL_LIMITS[what]}. Simplify the map, or split it.`;
    throw errorAt('invalid_scenario', ['terrain', key], problem);
  };
  let count = walls.reduce((sum, { points }) => sum + points.length, 0);
  if (count > WALL_LIMITS.points) refuse('walls', count, 'points');
  if (tiles?.rows) traceTiles(tiles.rows, () => count++);
  return count > WALL_LIMITS.edges ? refuse('tiles', count, 'edges') : count;
}

function edgeOf(a: Point, b: Point, radius: number, wall: Pick<Wall, 'kind' | 'height'>, polygon = -1): WallEdge {
  const { kind, height } = wall;
  return { ax: a.x, az: a.z, bx: b.x, bz: b.z, radius, kind, height: kind === 'water' ? 0 : height, polygon };
}

function edgesOfWall(wall: Wall, place: number): WallEdge[] {
  const differ = (a: Point, b: Point | undefined): boolean => a.x !== b?.x || a.z !== b.z;
  const chain = wall.filled ? [...wall.points, wall.points[0]!] : wall.points;
  const points = chain.filter((point, n) => differ(point, chain[n - 1]));
  const [a, b] = points as [Point, Point?];
  const refuse = (problem: string): never => {
    throw errorAt('invalid_scenario', ['terrain', 'walls', place, 'points'], problem);
  };
  if (!b) return refuse('They are all one point. Give at least two that differ.');
  if (wall.filled && points.every(({ x, z }) => (x - a.x) * (b.z - a.z) === (z - a.z) * (b.x - a.x)))
    refuse('They lie on one line, so there is nothing to fill. Add a point, or leave out "filled".');
  const [radius, polygon] = wall.filled ? [0, place] : [wall.thickness / 2, -1];
  return points.slice(1).map((point, n) => edgeOf(points[n]!, point, radius, wall, polygon));
}

/** The edges of all walls and tiles. */
export function edgesOf(walls: readonly Wall[], tiles: Tiles | undefined): WallEdge[] {
  const edges = walls.flatMap(edgesOfWall);
  if (!tiles) return edges;
  const corner = (column: number, row: number): Point => ({
    x: tiles.x + column * tiles.cell,
    z: tiles.z + row * tiles.cell,
  });
  traceTiles(tiles.rows, (isWater, column, row, toColumn, toRow) => {
    const look = { kind: isWater ? 'water' : 'wall', height: WALL_DEFAULTS.height } as const;
    edges.push(edgeOf(corner(column, row), corner(toColumn, toRow), 0, look));
  });
  return edges;
}

/** The ground that walls, water and tiles take. */
export class WalledArea {
  readonly edges: CapsuleTree<WallEdge>;
  readonly #tiles: Tiles | undefined;
  readonly #hasPolygons: boolean;

  constructor(walls: readonly Wall[], tiles: Tiles | undefined) {
    countEdges({ walls, tiles });
    this.edges = new CapsuleTree(edgesOf(walls, tiles));
    this.#tiles = tiles;
    this.#hasPolygons = walls.some(({ filled }) => filled);
  }

  /** Whether a point is in a wall or in water, or nearer to one than `margin`. */
  covers(x: number, z: number, margin = 0): boolean {
    if (this.#tiles && isOnSolidTile(this.#tiles, x, z)) return true;
    if (this.edges.items.length === 0) return false;
    const near = this.edges.overlapping(x - margin, z - margin, x + margin, z + margin);
    return near.some((edge) => distanceTo(edge, x, z) < margin) || (this.#hasPolygons && this.#isInPolygon(x, z));
  }

  /** By the nonzero rule: a ray toward +X crosses the edges of some polygon more often one way than the other. */
  #isInPolygon(x: number, z: number): boolean {
    const windings = new Map<number, number>();
    for (const { ax, az, bx, bz, polygon } of this.edges.overlapping(x, z, Infinity, z)) {
      if (polygon < 0 || az > z === bz > z || ax + ((z - az) / (bz - az)) * (bx - ax) <= x) continue;
      windings.set(polygon, (windings.get(polygon) ?? 0) + (az < bz ? 1 : -1));
    }
    for (const winding of windings.values()) if (winding !== 0) return true;
    return false;
  }
}
