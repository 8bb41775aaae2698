import { median, timed } from '../measure.ts';
import type { Engine } from './engine.ts';

export interface Entry {
  readonly engine: Engine;
  /** The ticks of one turn. */
  readonly ticks: number;
}

export interface Timings {
  /** The mean time of a tick in each round. */
  readonly milliseconds: readonly number[];
  readonly shareMoving: number;
}

/** The first rounds are left out, because the compiler is still at work in them. */
const WARM_UP_SHARE = 0.2;

/** Runs the entries in turn, round after round, so that a slow spell of the machine hits them alike. */
export function timeInTurn(entries: readonly Entry[], rounds: number, beforeTurn: () => unknown): Timings[] {
  const results = entries.map(() => ({ milliseconds: [] as number[], shareMoving: 0 }));
  for (let round = -Math.ceil(rounds * WARM_UP_SHARE); round < rounds; round++) {
    entries.forEach(({ engine, ticks }, n) => {
      beforeTurn();
      const time = timed(() => {
        for (let tick = 0; tick < ticks; tick++) engine.step();
      });
      if (round < 0) return;
      results[n]!.milliseconds.push(time / ticks);
      results[n]!.shareMoving += engine.shareMoving() / rounds;
    });
  }
  return results;
}

/** How many times as long `a` took as `b`: the median over the rounds. */
export function ratio(a: Timings, b: Timings): number {
  return median(a.milliseconds.map((time, round) => time / b.milliseconds[round]!));
}
