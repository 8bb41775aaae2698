import type { Simulation } from '../core/simulation.ts';
import { DEFAULT_HISTORY_LIMITS, History, segmentOf, type HistoryLimits, type Segment } from './history.ts';
import { writeRecording } from './recording-codec.ts';

/** Records a headless run from its first tick to its last, however long it is. */
export class Recorder {
  readonly #simulation: Simulation;
  #limits: HistoryLimits;
  #history: History;

  constructor(simulation: Simulation, limits = DEFAULT_HISTORY_LIMITS) {
    this.#limits = limits;
    this.#simulation = simulation;
    this.#history = new History([segmentOf(simulation, 'tick')], this.#limits);
  }

  /** One tick of the simulation. */
  advance(): void {
    this.#simulation.advance();
    this.#history.noteTick(this.#simulation);
    const { segments, newest } = this.#history;
    if (segments.length > 2 && segments.length * newest.snapshot.length > this.#limits.maxHistoryBytes) {
      this.#limits = { ...this.#limits, checkpointTicks: 2 * this.#limits.checkpointTicks };
      this.#history = new History(thinned(segments), this.#limits);
    }
  }

  /** The bytes of the recording. */
  finish(): Promise<Uint8Array> {
    return writeRecording(this.#history.sealed(this.#simulation));
  }
}

/** Without every other checkpoint. Checkpoints only make seeking quick, so a long run gives them up, not its start. */
function thinned(segments: readonly Segment[]): Segment[] {
  return segments.flatMap((segment, n) => {
    const next = segments[n + 1];
    if (n % 2 === 1) return [];
    if (!next) return [segment];
    return [{ ...segment, log: [...segment.log, { tick: next.tick, hash: next.hash }, ...next.log], end: next.end }];
  });
}
