// A layer as hooks see it.
import type { Layer } from '../plugin/context.ts';
import type { LayerGrid } from '../scenario/layer-grids.ts';
import { along, type CellIndex } from '../spatial/cell-index.ts';
import { NeighbourFinder } from '../spatial/neighbourhood.ts';
import { SlotList } from '../storage/slot-list.ts';
import type { Column } from '../storage/table.ts';

/** After so many occupied cells, it is quicker to count the empty ones. */
const MAX_GUESSES = 64;

export function layerContext(grid: LayerGrid, values: Column, halfSize: number, creatures: CellIndex): Layer {
  const { name, cell, columns, labels = [] } = grid;
  const inCell = new SlotList();
  const around = new SlotList();
  const inCells = new SlotList();
  const finder = new NeighbourFinder(columns);
  const checked = (index: number): number => {
    if (index >>> 0 === index && index < values.length) return index;
    throw new RangeError(`${index} is no index of the ${values.length} cells of ${name}. at(x, z) gives one.`);
  };
  const checkedRadius = (radius: number): number => {
    if (radius >= 0) return radius;
    throw new RangeError(`A neighbourhood has a radius of at least 0, not ${radius}.`);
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
      const offsets = finder.offsets(checked(index), checkedRadius(radius), options);
      const { base } = finder;
      const cells = around.reserve(offsets.length);
      for (let n = 0; n < offsets.length; n++) cells[n] = base + offsets[n]!;
      return around.view(offsets.length);
    },
    creaturesAround(index, radius = 1, options) {
      const offsets = finder.offsets(checked(index), checkedRadius(radius), options);
      return creatures.inCells(cell, finder.base, offsets, inCells);
    },
    emptyCell(random) {
      for (let guesses = 0; guesses < MAX_GUESSES; guesses++) {
        const index = Math.floor(random() * values.length);
        if (creatures.isEmpty(cell, index)) return index;
      }
      let found = 0;
      for (let index = 0; index < values.length; index++) found += Number(creatures.isEmpty(cell, index));
      let left = Math.floor(random() * found);
      return values.findIndex((_, index) => creatures.isEmpty(cell, index) && left-- === 0);
    },
  };
}
