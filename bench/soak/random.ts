import { createHash } from 'node:crypto';

/** The same seed gives the same draws. */
export class SeededRandom {
  readonly #seed: number;
  #draws = 0;

  constructor(seed: number) {
    this.#seed = seed;
  }

  /** A whole number from `min` to `max`, both included. */
  between(min: number, max: number): number {
    const bits = createHash('sha256').update(`${this.#seed} ${this.#draws++}`).digest().readUInt32LE();
    return min + (bits % (max - min + 1));
  }

  oneIn(times: number): boolean {
    return this.between(1, times) === 1;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length - 1)]!;
  }
}
