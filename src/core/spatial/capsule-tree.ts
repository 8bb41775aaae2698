import type { Capsule } from './capsule.ts';

const LEAF_SIZE = 2;
/** Below this depth the tree is split by count, which bounds its height however the capsules lie. */
const DEEPEST_BY_PLACE = 40;
/** Covers the rounding of a point on a box's side. */
const MARGIN = 1e-6;

/**
 * Fixed capsules in a bounding volume hierarchy: a binary tree of boxes, each split at the middle of its longer side.
 * A search costs the logarithm of their number, however long they are and however unevenly they lie.
 */
export class CapsuleTree<Item extends Capsule = Capsule> {
  /** In the order of the leaves. */
  readonly items: readonly Item[];
  /** The least x and z and the greatest x and z of each node in turn. Node 0 is the root. */
  private readonly boxes: Float64Array;
  /** Two numbers a node. A leaf has the start and end of its items; any other its second child, and −1. */
  private readonly links: Int32Array;
  private readonly stack = new Int32Array(DEEPEST_BY_PLACE + 34);

  constructor(capsules: readonly Item[]) {
    const items = [...capsules];
    const boxes: number[] = [];
    const links: number[] = [];
    const build = (start: number, end: number, depth: number): void => {
      const node = links.length;
      const box = boxOf(items, start, end);
      boxes.push(...box);
      links.push(start, end);
      if (end - start <= LEAF_SIZE) return;
      const byPlace = depth < DEEPEST_BY_PLACE ? partition(items, start, end) : start;
      const middle = byPlace > start && byPlace < end ? byPlace : (start + end) >> 1;
      build(start, middle, depth + 1);
      links[node] = links.length / 2;
      links[node + 1] = -1;
      build(middle, end, depth + 1);
    };
    build(0, items.length, 0);
    this.items = items;
    this.boxes = Float64Array.from(boxes);
    this.links = Int32Array.from(links);
  }

  /** Adds to `found` the capsules that reach into a box, and a few more that are close to it. It stops once `found` is longer than `most`. */
  overlapping(left: number, top: number, right: number, bottom: number, found: Item[] = [], most = Infinity): Item[] {
    const { items, boxes, links, stack } = this;
    stack[0] = 0;
    for (let size = 1; size > 0 && found.length <= most;) {
      const node = stack[--size]!;
      const at = 4 * node;
      if (boxes[at]! > right || boxes[at + 2]! < left || boxes[at + 1]! > bottom || boxes[at + 3]! < top) continue;
      const end = links[2 * node + 1]!;
      for (let n = links[2 * node]!; n < end; n++) found.push(items[n]!);
      if (end >= 0) continue;
      stack[size++] = links[2 * node]!;
      stack[size++] = node + 1;
    }
    return found;
  }

  /**
   * Offers `meet` the capsules that a circle may touch as it moves by (dx, dz), roughly in that order. `meet` returns
   * the share of the move that still matters, so the search narrows with each hit, and ends at a negative one.
   */
  sweep(x: number, z: number, dx: number, dz: number, radius: number, meet: (item: Item) => number): void {
    const { items, boxes, links, stack } = this;
    const scaleX = 1 / (dx || 1e-200);
    const scaleZ = 1 / (dz || 1e-200);
    // The sides by which the move enters a box; it leaves by the opposite ones.
    const sideX = dx < 0 ? 2 : 0;
    const sideZ = dz < 0 ? 3 : 1;
    const padX = dx < 0 ? radius : -radius;
    const padZ = dz < 0 ? radius : -radius;
    let limit = 1;
    stack[0] = 0;
    for (let size = 1; size > 0 && limit >= 0;) {
      const node = stack[--size]!;
      const at = 4 * node;
      const enterX = (boxes[at + sideX]! + padX - x) * scaleX;
      const enterZ = (boxes[at + sideZ]! + padZ - z) * scaleZ;
      const leaveX = (boxes[at + (sideX ^ 2)]! - padX - x) * scaleX;
      const leaveZ = (boxes[at + (sideZ ^ 2)]! - padZ - z) * scaleZ;
      if (enterX > leaveZ || enterZ > leaveX || leaveX < 0 || leaveZ < 0 || enterX > limit || enterZ > limit) continue;
      const second = links[2 * node]!;
      const end = links[2 * node + 1]!;
      for (let n = second; n < end && limit >= 0; n++) limit = meet(items[n]!);
      if (end >= 0) continue;
      const ahead =
        (boxes[4 * second + sideX]! - boxes[at + 4 + sideX]!) * dx +
        (boxes[4 * second + sideZ]! - boxes[at + 4 + sideZ]!) * dz;
      stack[size++] = ahead < 0 ? node + 1 : second;
      stack[size++] = ahead < 0 ? second : node + 1;
    }
  }

  /**
   * Offers `meet` the capsules of all boxes that `enters` lets in, roughly nearest to a point first. `enters` finds
   * the box's least x and z and greatest x and z in `boxes`, from `at` on. Both may search this tree in other ways.
   */
  outward(
    x: number,
    z: number,
    enters: (boxes: Float64Array, at: number) => boolean,
    meet: (item: Item) => void,
  ): void {
    const { items, boxes, links } = this;
    for (const stack = items.length > 0 ? [0] : []; stack.length > 0;) {
      const node = stack.pop()!;
      if (!enters(boxes, 4 * node)) continue;
      const second = links[2 * node]!;
      const end = links[2 * node + 1]!;
      for (let n = second; n < end; n++) meet(items[n]!);
      if (end >= 0) continue;
      const isSecondNearer = squaredGap(boxes, 4 * second, x, z) < squaredGap(boxes, 4 * node + 4, x, z);
      stack.push(isSecondNearer ? node + 1 : second, isSecondNearer ? second : node + 1);
    }
  }
}

function squaredGap(boxes: Float64Array, at: number, x: number, z: number): number {
  const dx = Math.max(0, boxes[at]! - x, x - boxes[at + 2]!);
  const dz = Math.max(0, boxes[at + 1]! - z, z - boxes[at + 3]!);
  return dx * dx + dz * dz;
}

function boxOf(items: readonly Capsule[], start: number, end: number): number[] {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let n = start; n < end; n++) {
    const { ax, az, bx, bz, radius } = items[n]!;
    left = Math.min(left, ax - radius, bx - radius);
    top = Math.min(top, az - radius, bz - radius);
    right = Math.max(right, ax + radius, bx + radius);
    bottom = Math.max(bottom, az + radius, bz + radius);
  }
  return [left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN];
}

/** Moves to the front the items whose centres lie in the lower half of their longer span, and returns where they end. */
function partition(items: Capsule[], start: number, end: number): number {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let n = start; n < end; n++) {
    const { ax, az, bx, bz } = items[n]!;
    left = Math.min(left, ax + bx);
    top = Math.min(top, az + bz);
    right = Math.max(right, ax + bx);
    bottom = Math.max(bottom, az + bz);
  }
  const isWide = right - left > bottom - top;
  const middle = isWide ? (left + right) / 2 : (top + bottom) / 2;
  let front = start;
  for (let n = start; n < end; n++) {
    const item = items[n]!;
    if ((isWide ? item.ax + item.bx : item.az + item.bz) >= middle) continue;
    items[n] = items[front]!;
    items[front++] = item;
  }
  return front;
}
