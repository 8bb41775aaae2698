import { signal } from '@preact/signals-core';
import { clamp } from '../art/paint.ts';
import type { Session } from '../world/session.ts';

/** Milliseconds between two steps, if the worlds have a tick that often. */
const SLICE_MS = { min: 50, max: 400 };

/** Keeps some worlds at one tick. They stay paused on the server, and the page steps them together. */
export class SharedClock {
  readonly isRunning = signal(false);
  readonly speed = signal(1);
  /** How long the present step is meant to last, in milliseconds. */
  stepMs = SLICE_MS.min;
  readonly #sessions: readonly Session[];
  /** Settles when the last run or step has ended. */
  #idle: Promise<unknown> = Promise.resolve();

  constructor(sessions: readonly Session[]) {
    this.#sessions = sessions;
  }

  /** Resolves when it is paused again, and rejects if a world cannot be stepped. */
  run(): Promise<void> {
    this.isRunning.value = true;
    return this.#inTurn(async (isCurrent) => {
      try {
        await this.#align();
        for (let due = performance.now(), sliceMs = SLICE_MS.min; this.isRunning.value && isCurrent();) {
          const ticksASecond = this.speed.value * (this.#sessions[0]!.config.value?.tickRate ?? 1);
          const ticks = Math.max(1, Math.round((ticksASecond * sliceMs) / 1000));
          const started = performance.now();
          this.stepMs = (1000 * ticks) / ticksASecond;
          if (!(await this.#advance(this.#sessions.map(() => ticks)))) break;
          // Over a slow connection the steps grow. Beyond that the clock slows, rather than running up a debt.
          sliceMs = clamp(performance.now() - started, SLICE_MS.min, SLICE_MS.max);
          due = Math.max(due + this.stepMs, performance.now());
          await new Promise((resolve) => setTimeout(resolve, due - performance.now()));
        }
      } finally {
        if (isCurrent()) this.isRunning.value = false;
      }
    });
  }

  /** Also stops a world that somebody has set running by the server's clock. */
  pause(): Promise<void> {
    this.isRunning.value = false;
    return this.#inTurn(() => this.#align());
  }

  step(): Promise<void> {
    this.isRunning.value = false;
    return this.#inTurn(async () => {
      await this.#align();
      await this.#advance(this.#sessions.map(() => 1));
    });
  }

  /** Work for streams that have since been replaced is dropped, and its failure is no news. */
  #inTurn(work: (isCurrent: () => boolean) => Promise<void>): Promise<void> {
    const streams = this.#sessions.map(({ stream }) => stream);
    const isCurrent = (): boolean => this.#sessions.every(({ stream }, n) => stream === streams[n]);
    const done = this.#idle
      .then(() => (isCurrent() ? work(isCurrent) : undefined))
      .catch((error: unknown) => {
        if (isCurrent()) throw error;
      });
    this.#idle = done.catch(() => {});
    return done;
  }

  /** Pauses each world, and brings those that are behind up to the foremost. */
  async #align(): Promise<void> {
    const streams = this.#sessions.map(({ stream }) => stream!);
    const infos = await Promise.all(
      this.#sessions.map(({ server, world }) => server.control(world.value!, { status: 'paused' })),
    );
    await Promise.all(streams.map((stream) => stream.until()));
    const foremost = Math.max(...infos.map(({ tick }) => tick));
    const behind = infos.map(({ tick }) => foremost - tick);
    if (behind.some((ticks) => ticks > 0)) await this.#advance(behind);
  }

  /** Waits for the frames too, so that none is skipped. False if a world stopped itself, or they are out of step. */
  async #advance(ticks: readonly number[]): Promise<boolean> {
    const results = await Promise.all(
      this.#sessions.map(async ({ stream }, n) => {
        const result = await stream!.step({ ticks: ticks[n]! });
        await stream!.until(
          ({ tick, epoch }) => epoch > result.epoch || (epoch === result.epoch && tick >= result.tick),
        );
        return result;
      }),
    );
    return results.every(({ tick, stopped }) => stopped === undefined && tick === results[0]!.tick);
  }
}
