import { median, timed } from '../measure.ts';
import type { Contender } from './engine.ts';

export interface Entry {
  readonly contender: Contender;
  /** The ticks of one turn. */
  readonly ticks: number;
}

export interface Laps {
  /** The mean time of a tick in each round. */
  readonly milliseconds: readonly number[];
  readonly shareMoving: number;
}

/** The first rounds are left out, because the compiler is still at work in them. */
const WARM_UP_SHARE = 0.2;

/** Runs the entries in turn, round after round, so that a slow spell of the machine hits them alike. */
export function race(entries: readonly Entry[], rounds: number, beforeTurn: () => unknown): Laps[] {
  const results = entries.map(() => ({ milliseconds: [] as number[], shareMoving: 0 }));
  for (let round = -Math.ceil(rounds * WARM_UP_SHARE); round < rounds; round++) {
    entries.forEach(({ contender, ticks }, n) => {
      beforeTurn();
      const time = timed(() => {
        for (let tick = 0; tick < ticks; tick++) contender.step();
      });
      if (round < 0) return;
      results[n]!.milliseconds.push(time / ticks);
      results[n]!.shareMoving += contender.shareMoving() / rounds;
    });
  }
  return results;
}

/** How many times as long `a` took as `b`: the median over the rounds. */
export function ratio(a: Laps, b: Laps): number {
  return median(a.milliseconds.map((time, round) => time / b.milliseconds[round]!));
}
