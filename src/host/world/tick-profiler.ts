import type { Stats } from '../contract.ts';

/** Running totals over all the worlds that a host has had. */
export class Totals {
  ticks = 0;
  lagMs = 0;
  readonly plugins = new Map<string, { ms: number }>();

  /** The one counter of a plugin. */
  counterOf(plugin: string): { ms: number } {
    const counter = this.plugins.get(plugin) ?? { ms: 0 };
    this.plugins.set(plugin, counter);
    return counter;
  }
}

/** Reading the clock would be a good part of a tick that is shorter than this. */
const SHORT_TICK_MS = 0.02;
/** Of short ticks, one in so many is timed. It is prime, so that work which comes at a round interval gets its share. */
const STRIDE = 7;

/** Times the ticks of one epoch, plugin by plugin. */
export class TickProfiler {
  readonly #totals: Totals;
  /** In the order of the turns. */
  readonly #turns: { readonly plugin: string; readonly total: { ms: number }; ms: number }[] = [];
  #ticks = 0;
  /** The last tick that was timed, and when it started. */
  #timedTick = 0;
  #start = 0;
  /** When the last turn that was timed ended. */
  #since = Infinity;
  /** How many ticks the present one stands for. */
  #weight = 0;
  #turn = 0;

  constructor(totals: Totals) {
    this.#totals = totals;
  }

  startTick(): void {
    this.#totals.ticks++;
    const untimed = ++this.#ticks - this.#timedTick;
    this.#weight = untimed < STRIDE && this.#since - this.#start < SHORT_TICK_MS ? 0 : untimed;
    if (this.#weight === 0) return;
    this.#timedTick = this.#ticks;
    this.#turn = 0;
    this.#start = this.#since = performance.now();
  }

  readonly afterTurn = (plugin: string): void => {
    if (this.#weight === 0) return;
    const now = performance.now();
    const turn = (this.#turns[this.#turn++] ??= { plugin, total: this.#totals.counterOf(plugin), ms: 0 });
    const ms = this.#weight * (now - this.#since);
    turn.ms += ms;
    turn.total.ms += ms;
    this.#since = now;
  };

  get timing(): Stats['timing'] {
    const means = this.#turns.map(({ plugin, ms }) => [plugin, ms / this.#timedTick] as const);
    const tickMs = means.reduce((sum, [, ms]) => sum + ms, 0);
    return { ticks: this.#ticks, tickMs, pluginMs: Object.fromEntries(means) };
  }
}
