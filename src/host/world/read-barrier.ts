// A batch of commands as work that can be interrupted, and what keeps readers from seeing half of one.
import type { CommandResult } from '../../core/plugin/context.ts';
import type { AnyCommand } from '../../core/runtime/command-registry.ts';
import type { Simulation } from '../../core/simulation.ts';
import type { Work } from './clock.ts';

/** Batches that are done within this time are never interrupted. */
const PIECE_MS = 1;

/** Gives the bits of `simulation.apply`. Removals that follow each other leave together, so it never yields among them. */
export function* applying(simulation: Simulation, commands: readonly AnyCommand[]): Work<CommandResult[]> {
  const results: CommandResult[] = [];
  for (let from = 0, to = 1; from < commands.length; from = to++) {
    if (from > 0) yield;
    while (commands[from]!.type === 'world.remove' && commands[to]?.type === 'world.remove') to++;
    for (const result of simulation.apply(commands.slice(from, to))) results.push(result);
  }
  return results;
}

/** Keeps a world's readers out while it stands between two commands, in a state that its history does not have. */
export class ReadBarrier {
  /** While it is closed. It rejects if the work is cut off. */
  opening: Promise<void> | undefined;
  #settle: ((error?: Error) => void) | undefined;

  /** Does some work, and closes only if that takes long enough to give way to others. */
  *around<Result>(work: Work<Result>): Work<Result> {
    let until = performance.now() + PIECE_MS;
    try {
      for (let next = work.next(); ; next = work.next()) {
        if (next.done) return next.value;
        if (performance.now() < until) continue;
        this.#close();
        yield;
        until = performance.now() + PIECE_MS;
      }
    } finally {
      this.open();
    }
  }

  open(): void {
    this.#settle?.();
    this.opening = this.#settle = undefined;
  }

  /** If it is closed, it stays so, and readers get this error. */
  cutOff(error: Error): void {
    this.#settle?.(error);
  }

  #close(): void {
    if (this.opening) return;
    this.opening = new Promise((resolve, reject) => (this.#settle = (error) => (error ? reject(error) : resolve())));
    // There may be no reader to hear of it.
    this.opening.catch(() => {});
  }
}
