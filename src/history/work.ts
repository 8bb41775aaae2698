import type { CommandResult } from '../core/plugin/context.ts';
import { leaveTogether, type AnyCommand } from '../core/runtime/command-registry.ts';
import type { Simulation } from '../core/simulation.ts';

/** Work that yields wherever it may be interrupted, as between two ticks. */
export type Work<Result> = Generator<void, Result, void>;

/** Gives the bits of `simulation.apply`. Removals that follow each other leave together, so it never yields among them. */
export function* applying(simulation: Simulation, commands: readonly AnyCommand[]): Work<CommandResult[]> {
  const results: CommandResult[] = [];
  for (let from = 0, to = 1; from < commands.length; from = to++) {
    if (from > 0) yield;
    while (leaveTogether(commands[from]!, commands[to])) to++;
    for (const result of simulation.apply(commands.slice(from, to))) results.push(result);
  }
  return results;
}
