import Type from 'typebox';
import { errorAt } from '../core/errors.ts';
import { Simulation } from '../core/simulation.ts';
import { quote } from '../core/suggest.ts';
import { validator } from '../core/validate.ts';

/** A world of any plugins. */
export interface AnyWorld {
  readonly tick: number;
  hash(): string;
}

export const checkTicks = validator<number>(Type.Integer({ minimum: 0 }), { code: 'invalid_argument' });

/** The simulation behind the argument called `name`. */
export function simulationOf(world: AnyWorld, name: string): Simulation {
  if (world instanceof Simulation) return world;
  throw errorAt('invalid_argument', [name], `Expected a world from createWorld or testWorld, got ${quote(world)}.`);
}
