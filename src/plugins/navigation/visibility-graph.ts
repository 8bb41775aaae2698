// The reduced visibility graph (Lozano-Pérez and Wesley 1979; Liu and Arimoto 1992) for bodies of one radius.
// Corners and links are worked out when a search first needs them. They follow from the solids alone, and come in a
// fixed order, so no result depends on what has been kept.
import { capsule } from '../../core/plugin-api.ts';
import { overlaps, type Solid, type Solids } from '../collision/solids.ts';
import { distance, type Point } from '../geometry.ts';
import { cornersOf, slackFor, type Corner } from './corners.ts';
import { DepthBuffer } from './depth-buffer.ts';
import { Heap } from './heap.ts';

/** A tangent that runs along a side of the polygon is one, whichever way it was rounded. */
const TOLERANCE = 1e-6;
/** Bounds the memory: past this many corners and links, all are forgotten. */
const MAX_KEPT = 1_000_000;
/** A corner that has missed more changes than this forgets its links. */
const MAX_CHANGES = 256;
/** How much wider than its tangents the view from a corner is, as a slope. */
const WIDENING = 0.02;
const QUADRANTS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const;

function byPlace(a: Corner, b: Corner): number {
  return a.x - b.x || a.z - b.z || a.normalX - b.normalX || a.normalZ - b.normalZ || a.spread - b.spread;
}

/** Whether the line from a corner to a point touches the corner's polygon without entering it. */
function isTangent(corner: Corner, to: Point, slack: number): boolean {
  const dx = to.x - corner.x;
  const dz = to.z - corner.z;
  const outward = Math.abs(dx * corner.normalX + dz * corner.normalZ) - slack;
  return outward <= 0 || outward * outward <= corner.spread * corner.spread * (dx * dx + dz * dz);
}

export class VisibilityGraph {
  readonly solids: Solids;
  readonly radius: number;
  readonly slack: number;
  /** Numbers the searches. */
  searches = 0;
  /** How many corners and links it holds. */
  kept = 0;
  /** The open list, which all searches share. */
  readonly open = new Heap();
  private readonly corners = new Map<Solid, readonly Corner[]>();
  /** How many barriers have come or gone, and the last of them. */
  private changes = 0;
  private recentChanges: readonly Solid[] = [];
  private readonly view = new DepthBuffer();

  constructor(solids: Solids, radius: number) {
    this.solids = solids;
    this.radius = radius;
    this.slack = slackFor(radius);
  }

  isClear(from: Point, to: Point): boolean {
    return this.solids.isClear(from.x, from.z, to.x, to.z, this.radius);
  }

  /** Whether a path that starts or ends at a point can have this corner next to it. */
  isJoined(point: Point, corner: Corner): boolean {
    return isTangent(corner, point, this.slack) && this.isClear(point, corner) && this.isOpen(corner);
  }

  /** False if what a corner is known to see rules out that it is joined to a point. */
  mayBeInSight(corner: Corner, point: Point): boolean {
    if (corner.changes !== this.changes) this.review(corner);
    // Beyond that distance, the view takes in the slack that a point's tangent is allowed.
    const far = Math.max(corner.horizon, (2 * this.slack) / WIDENING);
    const [dx, dz] = [point.x - corner.x, point.z - corner.z];
    return corner.reach < Infinity || dx * dx + dz * dz <= far * far;
  }

  /** The corners within `reach` that may be joined to a point: all that are, and a few more. */
  around(point: Point, reach: number): Corner[] {
    const found: Corner[] = [];
    for (const [aheadX, aheadZ] of QUADRANTS) {
      this.view.reset(point.x, point.z, aheadX, aheadZ, 1, reach);
      this.scan(point, (corner) => isTangent(corner, point, this.slack), found);
    }
    return found;
  }

  /** Makes sure that a corner has all its links up to a length. */
  link(corner: Corner, length: number): void {
    if (corner.changes !== this.changes) this.review(corner);
    if (corner.reach >= length) return;
    const reach = Math.max(length, 2 * corner.reach);
    const { x, z, normalX, normalZ, spread } = corner;
    const isShared = (other: Corner): boolean =>
      isTangent(other, corner, TOLERANCE) && isTangent(corner, other, TOLERANCE);
    const seen: Corner[] = [];
    corner.horizon = 0;
    for (const side of [1, -1]) {
      this.view.reset(x, z, normalZ * side, -normalX * side, WIDENING + spread / Math.sqrt(1 - spread * spread), reach);
      this.scan(corner, isShared, seen);
      corner.horizon = Math.max(corner.horizon, this.view.horizon);
    }
    // Both ends test a link in the same direction, so they agree on it.
    const isClear = (other: Corner): boolean =>
      byPlace(corner, other) < 0 ? this.isClear(corner, other) : this.isClear(other, corner);
    const links = seen.filter((other) => other !== corner && isClear(other) && this.isOpen(other));
    this.kept += links.length - corner.links.length;
    corner.links = links.sort((a, b) => distance(corner, a) - distance(corner, b) || byPlace(a, b));
    corner.lengths = links.map((other) => distance(corner, other));
    corner.reach = reach;
  }

  /** Takes note that these barriers have come or gone. Each corner looks at them when it is next needed. */
  noteChanges(barriers: readonly Solid[]): void {
    for (const barrier of barriers) this.corners.delete(barrier);
    this.recentChanges = [...this.recentChanges, ...barriers].slice(-MAX_CHANGES);
    this.changes += barriers.length;
  }

  /** Forgets a corner's links if a barrier within its horizon has changed since they were found. */
  private review(corner: Corner): void {
    const unseen = this.changes - corner.changes;
    const { x, z, horizon } = corner;
    const isNear = (barrier: Solid): boolean =>
      capsule.distanceTo(barrier, x, z) <= horizon + this.radius + 2 * this.slack;
    corner.changes = this.changes;
    if (corner.reach === 0 || (unseen <= MAX_CHANGES && !this.recentChanges.slice(-unseen).some(isNear))) return;
    this.kept -= corner.links.length;
    corner.reach = 0;
    corner.links = corner.lengths = [];
  }

  /** Call it between searches. */
  trim(): void {
    if (this.kept < MAX_KEPT) return;
    this.corners.clear();
    this.kept = 0;
  }

  private isOpen({ x, z }: Corner): boolean {
    return !overlaps(this.solids.barriers, x, z, this.radius);
  }

  /** Adds to `found` the corners in the present view that pass a test. */
  private scan(eye: Point, passes: (corner: Corner) => boolean, found: Corner[]): void {
    const { view, solids, radius } = this;
    const pad = radius + 2 * this.slack;
    const met: Solid[] = [];
    const enters = (boxes: Float64Array, at: number): boolean => view.showsBox(boxes, at, pad);
    const meet = (solid: Solid): void => {
      view.draw(solid, radius);
      met.push(solid);
    };
    solids.barriers.outward(eye.x, eye.z, enters, meet);
    solids.fixed.outward(eye.x, eye.z, enters, meet);
    for (const solid of met) {
      const corners = this.corners.get(solid) ?? (view.showsSolid(solid, pad) ? this.addCorners(solid) : []);
      for (const corner of corners) if (passes(corner) && view.showsPoint(corner.x, corner.z)) found.push(corner);
    }
  }

  /** Barriers play no part in it, so the corners of a fixed solid never change. */
  private addCorners(solid: Solid): readonly Corner[] {
    const { fixed, terrain } = this.solids;
    const corners = cornersOf(solid, this.radius, solid.kind === 'barrier' ? undefined : fixed).filter(
      ({ x, z }) => Math.max(Math.abs(x), Math.abs(z)) <= terrain.halfSize && !overlaps(fixed, x, z, this.radius),
    );
    this.corners.set(solid, corners);
    this.kept += corners.length;
    return corners;
  }
}
