import { CircleGrid, type Circle } from './circle-grid.ts';
import type { Points } from './spatial-hash.ts';

export interface Point {
  x: number;
  z: number;
}

/** A point that was computed to lie on a rim counts as dry, whichever way it was rounded. */
const TOLERANCE = 1e-7;
/** A distance this short gives no direction: its square may have lost digits. */
const TINY = 1e-100;
/** A look at each of so many ponds costs no more than a look at a grid, which then need not be built. */
const FEW_PONDS = 4;

/** The ponds of a terrain, each widened by a margin, and the dry land that is left. */
export class KeepOutZone {
  private readonly rims: readonly Circle[];
  private readonly halfSize: number;
  /** The rims, less the tolerance. */
  private readonly circles: readonly Circle[];
  private builtGrid: CircleGrid | undefined;
  private readonly nearest: Point = { x: 0, z: 0 };
  private corners: readonly Point[] | undefined;

  constructor(ponds: readonly Circle[], margin: number, halfSize: number) {
    this.rims = ponds.map(({ x, z, radius }) => ({ x, z, radius: radius + margin }));
    this.halfSize = halfSize;
    this.circles = this.rims.map(({ x, z, radius }) => ({ x, z, radius: Math.max(0, radius - TOLERANCE) }));
  }

  private get grid(): CircleGrid {
    return (this.builtGrid ??= new CircleGrid(this.circles, this.halfSize));
  }

  /** Whether a point is in a pond or its margin. */
  covers(x: number, z: number): boolean {
    const { circles } = this;
    if (circles.length > FEW_PONDS) return this.grid.covers(x, z);
    for (let n = 0; n < circles.length; n++) {
      const dx = x - circles[n]!.x;
      const dz = z - circles[n]!.z;
      if (dx * dx + dz * dz < circles[n]!.radius * circles[n]!.radius) return true;
    }
    return false;
  }

  /** The slots of all creatures or things that it covers, in id order. The list is reused by the next call. */
  covered(rows: Points): Int32Array {
    return this.grid.covered(rows);
  }

  hasDryLand(): boolean {
    return this.isDry(this.halfSize, this.halfSize) || this.dryCorners().length > 0 || this.hasDryRim();
  }

  /**
   * The dry point of the world that is nearest to a covered one, or the same point if there is no dry land. From a
   * pond's very centre, the way out is along the facing. The next call reuses the result.
   */
  nearestDry(x: number, z: number, facingX: number, facingZ: number): Readonly<Point> {
    const { nearest, rims } = this;
    const { starts, items } = this.grid;
    const cell = this.grid.cellAt(x, z);
    // Any way out crosses the rim of each pond that holds the point, so a dry point straight out is the nearest.
    for (let entry = starts[cell]!; entry < starts[cell + 1]!; entry++) {
      const rim = rims[items[entry]!]!;
      const distance = Math.sqrt((x - rim.x) * (x - rim.x) + (z - rim.z) * (z - rim.z));
      if (distance >= rim.radius) continue;
      nearest.x = rim.x + (distance > TINY ? (x - rim.x) / distance : facingX) * rim.radius;
      nearest.z = rim.z + (distance > TINY ? (z - rim.z) / distance : facingZ) * rim.radius;
      if (this.isDry(nearest.x, nearest.z)) return nearest;
    }
    nearest.x = x;
    nearest.z = z;
    let least = Infinity;
    for (const corner of this.dryCorners()) {
      const squared = (corner.x - x) * (corner.x - x) + (corner.z - z) * (corner.z - z);
      if (squared >= least) continue;
      least = squared;
      nearest.x = corner.x;
      nearest.z = corner.z;
    }
    return nearest;
  }

  private isDry(x: number, z: number): boolean {
    return Math.abs(x) <= this.halfSize && Math.abs(z) <= this.halfSize && !this.covers(x, z);
  }

  private hasDryRim(): boolean {
    return this.rims.some(({ x, z, radius }) => this.isDry(x + radius, z));
  }

  /** The dry points at which a rim meets another rim or the world's edge. */
  private dryCorners(): readonly Point[] {
    const dry = (points: Point[]): Point[] => points.filter(({ x, z }) => this.isDry(x, z));
    this.corners ??= this.rims.flatMap((rim, n) => [
      ...dry(edgeCrossings(rim, this.halfSize)),
      ...this.rims.slice(n + 1).flatMap((other) => dry(rimCrossings(rim, other))),
    ]);
    return this.corners;
  }
}

/** @deprecated Use {@link KeepOutZone}. */
export type Shore = KeepOutZone;

function edgeCrossings({ x, z, radius }: Circle, halfSize: number): Point[] {
  const halfChords = (distance: number): number[] => {
    const half = Math.sqrt(radius * radius - distance * distance);
    return Math.abs(distance) <= radius ? [-half, half] : [];
  };
  return [-halfSize, halfSize].flatMap((edge) => [
    ...halfChords(edge - x).map((offset) => ({ x: edge, z: z + offset })),
    ...halfChords(edge - z).map((offset) => ({ x: x + offset, z: edge })),
  ]);
}

function rimCrossings(a: Circle, b: Circle): Point[] {
  const dx = b.x - a.x;
  const dz = b.z - a.z;
  const distance = Math.sqrt(dx * dx + dz * dz);
  if (distance <= TINY || distance > a.radius + b.radius || distance < Math.abs(a.radius - b.radius)) return [];
  // Both crossings lie on a line across the one between the centres: `along` it from a, and `aside` to either hand.
  const along = (distance * distance + a.radius * a.radius - b.radius * b.radius) / (2 * distance);
  const aside = Math.sqrt(Math.max(0, a.radius * a.radius - along * along));
  return [aside, -aside].map((side) => ({
    x: a.x + (dx * along - dz * side) / distance,
    z: a.z + (dz * along + dx * side) / distance,
  }));
}
