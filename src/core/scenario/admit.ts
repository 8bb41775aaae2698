import { layerBytesOf, layerGridsOf } from './layer-grids.ts';
import type { ParsedScenario } from './parse.ts';
import type { GivenScenario } from './types.ts';

export interface Rows {
  readonly creatures: number;
  readonly things: number;
}

/** What a world will hold. */
export interface Demand extends Rows {
  readonly scenario: GivenScenario;
  /** The bytes of all its layers. */
  readonly layerBytes?: number;
}

/** May throw to turn a world down. It is asked before the terrain, the columns and the layers are built. */
export type Admit = (demand: Demand) => void;

/** The rows that a scenario starts with. */
function rowsIn({ creatures = [], things = [], commands = [] }: GivenScenario): Rows {
  const spawns = [...creatures, ...commands.filter(({ type }) => type === 'world.spawn')];
  const added = commands.map((command) =>
    command.type === 'world.addThings' && Array.isArray(command.things) ? command.things.length : 0,
  );
  return {
    creatures: spawns.reduce((sum, { count }) => sum + (typeof count === 'number' && count > 0 ? count : 1), 0),
    things: added.reduce((sum, count) => sum + count, things.length),
  };
}

export function demandOf(source: ParsedScenario, rows = rowsIn(source.given)): Demand {
  return { scenario: source.given, ...rows, layerBytes: layerBytesOf(layerGridsOf(source)) };
}
