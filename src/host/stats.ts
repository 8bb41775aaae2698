import { aggregate } from '../core/read/aggregate.ts';
import type { Simulation } from '../core/simulation.ts';
import type { Stats } from './contract.ts';

/** The figures of the creatures and things that pass some filters. */
export function aggregatesOf(
  simulation: Simulation,
  filters: unknown,
): Pick<Stats, 'tick' | 'creatureCount' | 'fields' | 'things'> {
  const query = simulation.select(filters);
  const creatures = query.creatures();
  return {
    tick: simulation.tick,
    creatureCount: creatures.columns[0]!.length,
    fields: aggregate(creatures),
    things: Object.fromEntries(query.things().map(({ type, batch }) => [type, batch.columns[0]!.length])),
  };
}
