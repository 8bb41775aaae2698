// The cells around a cell of a square grid.
import { SlotList } from '../storage/slot-list.ts';

export interface Neighbourhood {
  readonly diagonal?: boolean;
  readonly wrap?: boolean;
}

function neighboursOf(
  columns: number,
  index: number,
  radius: number,
  options: Neighbourhood | undefined,
  list: SlotList,
): Int32Array {
  const isDiagonal = options?.diagonal ?? true;
  const wraps = options?.wrap ?? false;
  const row = (index / columns) | 0;
  const column = index - row * columns;
  // Around the edge, no cell is further than half the world, and none may come twice.
  const back = wraps ? (columns - 1) >> 1 : columns;
  const ahead = wraps ? columns >> 1 : columns;
  const top = Math.min(radius, wraps ? back : row) | 0;
  const bottom = Math.min(radius, wraps ? ahead : columns - 1 - row) | 0;
  let found = 0;
  for (let down = -top; down <= bottom; down++) {
    const reach = isDiagonal ? radius : radius - Math.abs(down);
    const left = Math.min(reach, wraps ? back : column) | 0;
    const right = Math.min(reach, wraps ? ahead : columns - 1 - column) | 0;
    const start = wrapped(row + down, columns) * columns;
    const cells = list.reserve(found + left + right + 1);
    for (let across = -left; across <= right; across++) {
      if (down !== 0 || across !== 0) cells[found++] = start + wrapped(column + across, columns);
    }
  }
  return list.view(found);
}

function wrapped(place: number, columns: number): number {
  return place < 0 ? place + columns : place >= columns ? place - columns : place;
}

/** Away from the edges every cell has its neighbours at the same offsets, so those of the last shape are kept. */
export class NeighbourFinder {
  /** What `offsets` last returned is to be added to this. */
  base = 0;
  readonly #columns: number;
  readonly #nearEdge = new SlotList();
  #inner = new Int32Array(0);
  #radius = 0;
  #isDiagonal = true;

  constructor(columns: number) {
    this.#columns = columns;
  }

  /** The neighbours of a cell, row by row, counted from `base`. The list is reused. */
  offsets(index: number, radius: number, options: Neighbourhood | undefined): Int32Array {
    const columns = this.#columns;
    const row = (index / columns) | 0;
    const column = index - row * columns;
    if (row < radius || column < radius || row + radius >= columns || column + radius >= columns) {
      this.base = 0;
      return neighboursOf(columns, index, radius, options, this.#nearEdge);
    }
    const isDiagonal = options?.diagonal ?? true;
    if (radius !== this.#radius || isDiagonal !== this.#isDiagonal) this.#reshape(index, radius, isDiagonal);
    this.base = index;
    return this.#inner;
  }

  #reshape(index: number, radius: number, diagonal: boolean): void {
    this.#inner = neighboursOf(this.#columns, index, radius, { diagonal }, this.#nearEdge).map((cell) => cell - index);
    this.#radius = radius;
    this.#isDiagonal = diagonal;
  }
}
