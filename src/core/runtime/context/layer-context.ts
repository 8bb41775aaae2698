// A layer as hooks see it.
import type { Layer } from '../../plugin/context.ts';
import type { LayerGrid } from '../../scenario/layer-grids.ts';
import { along, type CellIndex } from '../../spatial/cell-index.ts';
import { NeighbourFinder } from '../../spatial/neighbourhood.ts';
import { SlotList } from '../../storage/slot-list.ts';
import type { Column } from '../../storage/table.ts';

/** After so many occupied cells, it is quicker to count the empty ones. */
const MAX_GUESSES = 64;

function refuseIndex(index: number, { name, columns }: LayerGrid): never {
  throw new RangeError(`${index} is no index of the ${columns * columns} cells of ${name}. at(x, z) gives one.`);
}

function refuseRadius(radius: number): never {
  throw new RangeError(`A neighbourhood has a radius of at least 0, not ${radius}.`);
}

export function layerContext(grid: LayerGrid, values: Column, halfSize: number, creatures: CellIndex): Layer {
  const { cell, columns, labels = [] } = grid;
  const inCell = new SlotList();
  const around = new SlotList();
  const inCells = new SlotList();
  const finder = new NeighbourFinder(columns);
  // The last cell of a row may reach past the edge.
  const centres = new Float64Array(columns).map((_, n) => Math.min(halfSize, (n + 0.5) * cell - halfSize));
  // The errors are made elsewhere, so that the checks are small enough to be inlined.
  const checked = (index: number): number =>
    index >>> 0 === index && index < values.length ? index : refuseIndex(index, grid);
  const checkedRadius = (radius: number): number => (radius >= 0 ? radius : refuseRadius(radius));
  return {
    values: values as Layer['values'],
    codes: Object.fromEntries(labels.map((label, code) => [label, code])),
    cell,
    columns,
    at: (x, z) => along(z, halfSize, cell, columns) * columns + along(x, halfSize, cell, columns),
    centre: (index) => ({ x: centres[checked(index) % columns]!, z: centres[(index / columns) | 0]! }),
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
