// The global of this name is a getter, which would be called for every plugin in every tick.
import { performance } from 'node:perf_hooks';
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

/** Times the ticks of one epoch, plugin by plugin. */
export class TickProfiler {
  readonly #totals: Totals;
  /** In the order of the turns. */
  readonly #turns: { readonly plugin: string; readonly total: { ms: number }; ms: number }[] = [];
  #ticks = 0;
  #turn = 0;
  #since = 0;

  constructor(totals: Totals) {
    this.#totals = totals;
  }

  startTick(): void {
    this.#ticks++;
    this.#totals.ticks++;
    this.#turn = 0;
    this.#since = performance.now();
  }

  readonly afterTurn = (plugin: string): void => {
    const now = performance.now();
    const turn = (this.#turns[this.#turn++] ??= { plugin, total: this.#totals.counterOf(plugin), ms: 0 });
    turn.ms += now - this.#since;
    turn.total.ms += now - this.#since;
    this.#since = now;
  };

  get timing(): Stats['timing'] {
    const means = this.#turns.map(({ plugin, ms }) => [plugin, ms / this.#ticks] as const);
    const tickMs = means.reduce((sum, [, ms]) => sum + ms, 0);
    return { ticks: this.#ticks, tickMs, pluginMs: Object.fromEntries(means) };
  }
}
