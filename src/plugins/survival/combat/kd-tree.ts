// In a dense crowd `near` lists nearly everyone for everyone. A k-d tree finds the same nearest one at far less cost.
import { NONE } from '../../../core/plugin-api.ts';
import { lengthOf } from '../../geometry.ts';

const LEAF_SIZE = 16;

interface Places {
  readonly x: Float64Array;
  readonly z: Float64Array;
}

/** A search from a point, with the best that it has found. Of two at one distance, the lower slot is the better. */
export interface Search {
  readonly x: number;
  readonly z: number;
  readonly accepts: (slot: number) => boolean;
  slot: number;
  distance: number;
}

/** Some creatures, and the box round them. It splits in two when a search first enters it. */
export class KdTree {
  readonly #places: Places;
  readonly #slots: readonly number[];
  readonly #box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  #halves: readonly KdTree[] | undefined;

  /** The slots must be in rising order. */
  constructor(places: Places, slots: readonly number[]) {
    const { x, z } = (this.#places = places);
    const box = this.#box;
    this.#slots = slots;
    for (const slot of slots) {
      if (x[slot]! < box.left) box.left = x[slot]!;
      if (x[slot]! > box.right) box.right = x[slot]!;
      if (z[slot]! < box.top) box.top = z[slot]!;
      if (z[slot]! > box.bottom) box.bottom = z[slot]!;
    }
  }

  /** Improves on a search, if somebody within `radius` is better than what it has. */
  improve(search: Search, radius: number): void {
    const gap = this.#gapTo(search);
    if (gap > radius || gap > search.distance) return;
    const [a, b] = (this.#halves ??= this.#split());
    if (a && b) {
      for (const half of a.#gapTo(search) <= b.#gapTo(search) ? [a, b] : [b, a]) half.improve(search, radius);
      return;
    }
    const { x, z } = this.#places;
    for (const slot of this.#slots) {
      if (gap === search.distance && slot > search.slot) return;
      const distance = lengthOf(x[slot]! - search.x, z[slot]! - search.z);
      const isBetter = search.slot === NONE || (distance - search.distance || slot - search.slot) < 0;
      if (isBetter && distance <= radius && search.accepts(slot)) [search.slot, search.distance] = [slot, distance];
    }
  }

  #gapTo({ x, z }: Search): number {
    const { left, right, top, bottom } = this.#box;
    return lengthOf(Math.max(0, left - x, x - right), Math.max(0, top - z, z - bottom));
  }

  /** Across its longer side. A few creatures stay together, and so do any number on one spot. */
  #split(): KdTree[] {
    const { left, right, top, bottom } = this.#box;
    const { x, z } = this.#places;
    const [along, least, most] = right - left > bottom - top ? [x, left, right] : [z, top, bottom];
    const middle = (least + most) / 2;
    if (this.#slots.length <= LEAF_SIZE || !(middle < most)) return [];
    const halves: [number[], number[]] = [[], []];
    for (const slot of this.#slots) halves[along[slot]! > middle ? 1 : 0].push(slot);
    return halves.map((slots) => new KdTree(this.#places, slots));
  }
}
