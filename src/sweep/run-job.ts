// What a thread of the pool does.
import { messageOf } from '../core/errors.ts';
import type { Catalog } from '../core/plugin/catalog.ts';
import { parseScenario } from '../core/scenario/parse.ts';
import { Simulation } from '../core/simulation.ts';
import type { Finished, Job, Outcome } from './job.ts';
import { MeasureCollector } from './measure-collector.ts';
import { applyOverrides } from './overrides.ts';
import { encodeSeries, isSampled } from './series.ts';
import { stopCheckOf } from './world-probe.ts';

export interface ThreadTask {
  readonly job: Job;
  /** Shared with the pool: -1 at first, then 0 while the world is made, then the tick that is being worked on. */
  readonly progress: Float64Array;
}

function measure(world: Simulation, job: Job, progress: Float64Array): Finished {
  const { ticks, warmupTicks, every } = job;
  const metCondition = stopCheckOf(job.until ?? [], world);
  let stopped: string | undefined;
  const goesOn = (lastTick: number): boolean => stopped === undefined && world.tick < lastTick;
  const advance = (): void => {
    progress[0] = world.tick + 1;
    stopped = world.advance() ?? metCondition();
  };
  while (goesOn(warmupTicks)) advance();

  const collector = new MeasureCollector(world, job);
  const samples = every === undefined ? [] : [world.tick, ...collector.sample()];
  while (goesOn(ticks)) {
    advance();
    collector.observe();
    if (every === undefined || (goesOn(ticks) && !isSampled(world.tick, warmupTicks, every))) continue;
    samples.push(world.tick, ...collector.sample());
  }
  return {
    hash: world.hash(),
    ...collector.results(),
    ...(stopped !== undefined && { stopped }),
    ...(every !== undefined && { series: encodeSeries(collector.columns, samples) }),
  };
}

/** Does one run. Whatever goes wrong becomes its outcome. */
export function runJob({ job, progress }: ThreadTask, catalog: Catalog): Outcome {
  try {
    progress[0] = 0;
    const { given } = applyOverrides(parseScenario(job.scenario, catalog), job.settings);
    const world = Simulation.create({ ...given, seed: job.seed }, catalog);
    return measure(world, job, progress);
  } catch (error) {
    return { error: messageOf(error) };
  }
}
