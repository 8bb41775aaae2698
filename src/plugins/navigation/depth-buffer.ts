import type { Solid } from '../collision/solids.ts';

const COLUMNS = 64;
/** Nothing nearer than this is projected. */
const NEAR = 1e-4;
/** Keeps rounding from hiding what is in sight. */
const MARGIN = 1e-4;

/**
 * Occlusion culling, as a renderer does it, in one dimension. A wedge of view is cut into columns, and each holds the
 * depth beyond which all of it is hidden. It errs only toward calling something visible.
 */
export class DepthBuffer {
  /** 1 / depth, which is linear across a straight edge. */
  private readonly nearness = new Float64Array(COLUMNS);
  private readonly box = new Float64Array(4);
  private x = 0.5;
  private z = 0.5;
  private aheadX = 0.5;
  private aheadZ = 0.5;
  /** Columns for each unit of slope. */
  private scale = 0.5;
  /** The tangent of half the wedge's angle. */
  private slope = 0.5;

  /** Looks from a point along a unit vector, as far as `depth`. */
  reset(x: number, z: number, aheadX: number, aheadZ: number, slope: number, depth: number): void {
    this.x = x;
    this.z = z;
    this.aheadX = aheadX;
    this.aheadZ = aheadZ;
    this.slope = slope + MARGIN;
    this.scale = COLUMNS / (2 * this.slope);
    this.nearness.fill(1 / (depth + MARGIN));
  }

  /** No point in sight is farther than this. */
  get horizon(): number {
    let least = Infinity;
    for (let column = 0; column < COLUMNS; column++) least = Math.min(least, this.nearness[column]!);
    return Math.sqrt(1 + this.slope * this.slope) / least;
  }

  showsPoint(x: number, z: number): boolean {
    const depth = (x - this.x) * this.aheadX + (z - this.z) * this.aheadZ;
    const side = (x - this.x) * this.aheadZ - (z - this.z) * this.aheadX;
    if (depth < NEAR) return depth > -NEAR && Math.abs(side) < 2 * NEAR;
    const column = (side / depth) * this.scale + COLUMNS / 2;
    return column >= 0 && column < COLUMNS && this.nearness[column | 0]! * depth <= 1;
  }

  showsSolid({ ax, az, bx, bz, radius }: Solid, pad: number): boolean {
    this.box.set([Math.min(ax, bx), Math.min(az, bz), Math.max(ax, bx), Math.max(az, bz)]);
    return this.showsBox(this.box, 0, radius + pad);
  }

  /** Whether any of a box, widened by `pad`, may be in sight. */
  showsBox(boxes: Float64Array, at: number, pad: number): boolean {
    const { aheadX, aheadZ, nearness, scale, slope } = this;
    const halfX = (boxes[at + 2]! - boxes[at]!) / 2 + pad;
    const halfZ = (boxes[at + 3]! - boxes[at + 1]!) / 2 + pad;
    const dx = boxes[at]! - pad + halfX - this.x;
    const dz = boxes[at + 1]! - pad + halfZ - this.z;
    // The box round it that is square to the view.
    const depth = dx * aheadX + dz * aheadZ;
    const side = dx * aheadZ - dz * aheadX;
    const halfDepth = halfX * Math.abs(aheadX) + halfZ * Math.abs(aheadZ);
    const halfSide = halfX * Math.abs(aheadZ) + halfZ * Math.abs(aheadX);
    const near = depth - halfDepth;
    const far = depth + halfDepth;
    if (far < 0 || Math.abs(side) - halfSide > slope * far) return false;
    if (near < NEAR) return true;
    const left = side - halfSide;
    const right = side + halfSide;
    const first = Math.max(0, (left / (left < 0 ? near : far)) * scale + COLUMNS / 2) | 0;
    const last = Math.min(COLUMNS - 1, (right / (right > 0 ? near : far)) * scale + COLUMNS / 2) | 0;
    for (let column = first; column <= last; column++) if (nearness[column]! * near <= 1) return true;
    return false;
  }

  /** Hides what a body of this radius cannot reach in a straight line because of a solid. */
  draw({ ax, az, bx, bz, radius }: Solid, bodyRadius: number): void {
    const { x, z, aheadX, aheadZ } = this;
    const reach = radius + bodyRadius - MARGIN;
    const length = Math.sqrt((bx - ax) * (bx - ax) + (bz - az) * (bz - az));
    // A segment within the widened solid: its axis from tip to tip, or for a circle the diameter across the view.
    const tipX = (length > 0 ? (bx - ax) / length : aheadZ) * reach;
    const tipZ = (length > 0 ? (bz - az) / length : -aheadX) * reach;
    const [fromX, fromZ, toX, toZ] = [ax - tipX - x, az - tipZ - z, bx + tipX - x, bz + tipZ - z];
    const fromDepth = fromX * aheadX + fromZ * aheadZ;
    const toDepth = toX * aheadX + toZ * aheadZ;
    if (fromDepth < NEAR && toDepth < NEAR) return;
    const fromSide = fromX * aheadZ - fromZ * aheadX;
    const toSide = toX * aheadZ - toZ * aheadX;
    const cross = fromDepth * toSide - toDepth * fromSide;
    if (Math.abs(cross) < MARGIN) return;
    // An end behind the eye is out of the wedge, on the side that the segment passes.
    const fromSlope = fromDepth < NEAR ? this.slopeAtNear(toDepth, toSide, fromDepth, fromSide) : fromSide / fromDepth;
    const toSlope = toDepth < NEAR ? this.slopeAtNear(fromDepth, fromSide, toDepth, toSide) : toSide / toDepth;
    const { nearness, scale } = this;
    const first = Math.ceil(Math.min(COLUMNS, Math.max(0, Math.min(fromSlope, toSlope) * scale + COLUMNS / 2))) | 0;
    const end = Math.max(0, Math.min(COLUMNS, Math.max(fromSlope, toSlope) * scale + COLUMNS / 2)) | 0;
    // At the slope s, 1 / depth is (Δside − s × Δdepth) / cross. Each column takes the farther of its two borders.
    const rate = (fromDepth - toDepth) / (cross * scale);
    const base = (toSide - fromSide) / cross - (rate * COLUMNS) / 2 + Math.min(0, rate);
    for (let column = first; column < end; column++) {
      const value = base + rate * column;
      if (value > nearness[column]!) nearness[column] = value;
    }
  }

  private slopeAtNear(depth: number, side: number, behindDepth: number, behindSide: number): number {
    return (side + ((behindSide - side) * (depth - NEAR)) / (depth - behindDepth)) / NEAR;
  }
}
