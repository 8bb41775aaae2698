// A layer as hooks see it.
import type { Layer } from '../plugin/context.ts';
import type { LayerGrid } from '../scenario/layer-grids.ts';
import { along, type CellIndex } from '../spatial/cell-index.ts';
import { SlotList } from '../storage/slot-list.ts';
import type { Column } from '../storage/table.ts';

interface Neighbourhood {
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

export function layerContext(grid: LayerGrid, values: Column, halfSize: number, creatures: CellIndex): Layer {
  const { name, cell, columns, labels = [] } = grid;
  const inCell = new SlotList();
  const around = new SlotList();
  const checked = (index: number): number => {
    if (index >>> 0 === index && index < values.length) return index;
    throw new RangeError(`${index} is no index of the ${values.length} cells of ${name}. at(x, z) gives one.`);
  };
  return {
    values: values as Layer['values'],
    codes: Object.fromEntries(labels.map((label, code) => [label, code])),
    cell,
    columns,
    at: (x, z) => along(z, halfSize, cell, columns) * columns + along(x, halfSize, cell, columns),
    // The last cell of a row may reach past the edge.
    centre: (index) => ({
      x: Math.min(halfSize, ((checked(index) % columns) + 0.5) * cell - halfSize),
      z: Math.min(halfSize, (Math.floor(index / columns) + 0.5) * cell - halfSize),
    }),
    creaturesAt: (index) => creatures.at(cell, checked(index), inCell),
    neighbours(index, radius = 1, options) {
      if (!(radius >= 0)) throw new RangeError(`neighbours() takes a radius of at least 0, not ${radius}.`);
      return neighboursOf(columns, checked(index), radius, options, around);
    },
  };
}
