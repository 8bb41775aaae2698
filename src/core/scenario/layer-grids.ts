import { errorAt } from '../errors.ts';
import type { JsonSchema } from '../schema/builders.ts';
import { own } from '../schema/json.ts';
import { quote } from '../schema/messages.ts';
import type { LayerSpec } from '../storage/layout.ts';
import { ARRAYS } from '../storage/table.ts';
import type { ParsedScenario } from './parse.ts';
import { LIMITS } from './types.ts';

/** A layer in a world of a known size. */
export interface LayerGrid extends LayerSpec {
  readonly cell: number;
  readonly columns: number;
}

/** How many cells of a size span a world. The margin keeps 0.6 / 0.2 from becoming 4. */
export function columnsFor(halfSize: number, cell: number): number {
  return Math.max(1, Math.ceil((2 * halfSize) / cell - 1e-9));
}

/** Throws `invalid_scenario` if a layer would have too many cells. It allocates none. */
export function layerGridsOf({ layout, plugins, given, vocabulary }: ParsedScenario): LayerGrid[] {
  return layout.layers.map((spec) => {
    const { settings = {} } = plugins.find(({ name }) => name === spec.plugin)!.declaration;
    const [cell, place] =
      typeof spec.cell === 'number'
        ? [spec.cell, ['terrain', 'halfSize']]
        : [
            own(own(given.settings, spec.plugin), spec.cell) ?? (settings[spec.cell] as JsonSchema).default,
            ['settings', spec.plugin, spec.cell],
          ];
    if (typeof cell !== 'number' || !(cell > 0)) {
      throw errorAt('invalid_scenario', place, `The cells of ${spec.name} need a side above 0, not ${quote(cell)}.`);
    }
    const columns = columnsFor(vocabulary.halfSize, cell);
    if (columns * columns > LIMITS.cells) {
      const problem = `${spec.name} would have ${columns} × ${columns} cells, and a layer has at most ${LIMITS.cells}.`;
      throw errorAt('invalid_scenario', place, `${problem} Use larger cells, or a smaller world.`);
    }
    return { ...spec, cell, columns };
  });
}

export function layerBytesOf(grids: readonly LayerGrid[]): number {
  return grids.reduce((sum, { columns, storage }) => sum + columns * columns * ARRAYS[storage].BYTES_PER_ELEMENT, 0);
}
