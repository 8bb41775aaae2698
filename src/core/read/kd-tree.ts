// The k nearest of some points or circles, by a k-d tree (Bentley 1975) that is split only where searches go.

/** `radius` makes them circles, whose distance is to the rim. */
export interface Sites {
  readonly count: number;
  readonly x: ArrayLike<number>;
  readonly z: ArrayLike<number>;
  readonly radius?: ArrayLike<number>;
}

/** A site by its index, seen from a point. */
export interface Neighbour {
  readonly index: number;
  readonly dx: number;
  readonly dz: number;
  readonly distance: number;
}

interface Search {
  readonly x: number;
  readonly z: number;
  readonly reach: number;
  readonly limit: number;
  readonly except: number;
  readonly found: Neighbour[];
}

/** The sites in a stretch of the tree's order, with their bounds along x, z and radius. */
interface Node {
  readonly from: number;
  readonly to: number;
  readonly bounds: readonly { readonly min: number; readonly max: number; readonly mean: number }[];
  readonly lowestIndex: number;
  /** `alike` if its sites are all the same, and in rising order. None until a search comes by. */
  children?: readonly [Node, Node] | 'alike';
}

const LEAF_SIZE = 32;

export class KdTree {
  readonly #sites: Sites;
  readonly #axes: readonly ArrayLike<number>[];
  readonly #order: Int32Array;
  readonly #root: Node;

  constructor(sites: Sites) {
    const { count, x, z, radius } = sites;
    const order = new Int32Array(count);
    let size = 0;
    for (let index = 0; index < count; index++) if (Number.isFinite(x[index]! + z[index]!)) order[size++] = index;
    this.#sites = sites;
    this.#axes = radius ? [x, z, radius] : [x, z];
    this.#order = order;
    this.#root = this.#nodeOf(0, size);
  }

  /** At most `limit` sites within `reach`, nearest first. Ties go to the lower index. */
  nearest(x: number, z: number, reach: number, limit: number, except = -1): Neighbour[] {
    const search = { x, z, reach, limit, except, found: [] };
    const waiting = [this.#root];
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      if (!isWanted(search, gapTo(node, search), node.lowestIndex)) continue;
      const children = node.to - node.from > LEAF_SIZE ? (node.children ??= this.#split(node)) : undefined;
      if (typeof children === 'object') {
        const [near, far] = gapTo(children[0], search) <= gapTo(children[1], search) ? children : children.toReversed();
        waiting.push(far, near);
      } else this.#scan(search, node.from, children ? Math.min(node.to, node.from + limit + 1) : node.to);
    }
    return search.found;
  }

  #scan(search: Search, from: number, to: number): void {
    const { x, z, radius } = this.#sites;
    const { found, limit } = search;
    for (let place = from; place < to; place++) {
      const index = this.#order[place]!;
      const dx = x[index]! - search.x;
      const dz = z[index]! - search.z;
      const distance = Math.sqrt(dx * dx + dz * dz) - (radius ? radius[index]! : 0);
      if (index === search.except || !isWanted(search, distance, index)) continue;
      let rank = Math.min(found.length, limit - 1);
      for (; rank > 0 && isBefore(distance, index, found[rank - 1]!); rank--) found[rank] = found[rank - 1]!;
      found[rank] = { index, dx, dz, distance };
    }
  }

  /** Cuts its widest axis at the mean. */
  #split({ from, to, bounds }: Node): NonNullable<Node['children']> {
    const order = this.#order;
    const widths = bounds.map(({ min, max }) => max - min);
    const axis = widths.indexOf(Math.max(...widths));
    const { min, max, mean } = bounds[axis]!;
    if (min === max) {
      order.subarray(from, to).sort();
      return 'alike';
    }
    // Rounding may put the mean on the edge.
    const cut = mean >= min && mean < max ? mean : min;
    const values = this.#axes[axis]!;
    let middle = from;
    for (let place = from; place < to; place++) {
      const index = order[place]!;
      if (values[index]! > cut) continue;
      order[place] = order[middle]!;
      order[middle++] = index;
    }
    return [this.#nodeOf(from, middle), this.#nodeOf(middle, to)];
  }

  #nodeOf(from: number, to: number): Node {
    const order = this.#order;
    let lowestIndex = Infinity;
    for (let place = from; place < to; place++) lowestIndex = Math.min(lowestIndex, order[place]!);
    const bounds = this.#axes.map((values) => {
      let min = Infinity;
      let max = -Infinity;
      let sum = 0;
      for (let place = from; place < to; place++) {
        const value = values[order[place]!]!;
        if (value < min) min = value;
        if (value > max) max = value;
        sum += value;
      }
      return { min, max, mean: sum / (to - from) };
    });
    return { from, to, bounds, lowestIndex };
  }
}

/** No site of the node is nearer than this. */
function gapTo({ bounds }: Node, { x, z }: Search): number {
  const dx = Math.max(bounds[0]!.min - x, 0, x - bounds[0]!.max);
  const dz = Math.max(bounds[1]!.min - z, 0, z - bounds[1]!.max);
  return Math.sqrt(dx * dx + dz * dz) - (bounds[2]?.max ?? 0);
}

function isBefore(distance: number, index: number, other: Neighbour): boolean {
  return distance < other.distance || (distance === other.distance && index < other.index);
}

function isWanted({ found, limit, reach }: Search, distance: number, index: number): boolean {
  return distance <= reach && (found.length < limit || isBefore(distance, index, found[limit - 1]!));
}
