import { errorAt } from '../core/errors.ts';
import { quote } from '../core/schema/messages.ts';
import { Simulation } from '../core/simulation.ts';

/** A world of any plugins. */
export interface AnyWorld {
  readonly tick: number;
  hash(): string;
}

/** The simulation behind the argument called `name`. */
export function simulationOf(world: AnyWorld, name: string): Simulation {
  if (world instanceof Simulation) return world;
  throw errorAt('invalid_argument', [name], `Expected a world from createWorld or testWorld, got ${quote(world)}.`);
}
