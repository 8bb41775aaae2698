// What a thread of the pool does.
import { messageOf } from '../core/errors.ts';
import type { Catalog } from '../core/plugin/catalog.ts';
import { parseScenario } from '../core/scenario/parse.ts';
import { Simulation } from '../core/simulation.ts';
import type { Job, Outcome } from './job.ts';
import { MeasureCollector } from './measure-collector.ts';
import { applyOverrides } from './overrides.ts';

export interface ThreadTask {
  readonly job: Job;
  /** Shared with the pool: -1 at first, then 0 while the world is made, then the tick that is being worked on. */
  readonly pulse: Float64Array;
}

/** Does one run. Whatever goes wrong becomes its outcome. */
export function runJob({ job, pulse }: ThreadTask, catalog: Catalog): Outcome {
  try {
    pulse[0] = 0;
    const { given } = applyOverrides(parseScenario(job.scenario, catalog), job.settings);
    const world = Simulation.create({ ...given, seed: job.seed }, catalog);
    const advance = (): void => {
      pulse[0] = world.tick + 1;
      world.advance();
    };
    while (world.tick < job.warmupTicks) advance();
    const collector = new MeasureCollector(world, job);
    while (world.tick < job.ticks) {
      advance();
      collector.sample();
    }
    return { hash: world.hash(), ...collector.results() };
  } catch (error) {
    return { error: messageOf(error) };
  }
}
