import { computed, effect, signal, untracked } from '@preact/signals-core';
import { interpolate, type Interpolation } from 'wildtick/client';
import { fetchMoment } from '../world/moment.ts';
import { Session, type Scene } from '../world/session.ts';
import { differingIds, firstDifference, type Difference } from './differences.ts';
import { SharedClock } from './shared-clock.ts';

/** The two worlds at one tick. */
interface Pair {
  readonly copy: Scene;
  readonly original: Scene;
  /** When it was complete, by `performance.now()`. */
  readonly at: number;
}

/** A second world beside the page's own: the original on the left, and on the right the copy that the user changes. */
export class Comparison {
  readonly copy: Session;
  readonly original: Session;
  readonly clock: SharedClock;
  readonly isOn = computed(() => this.original.world.value !== undefined);
  /** The latest tick that both worlds have shown. */
  readonly pair = signal<Pair | undefined>(undefined);
  /** The ids of the creatures that differ at that tick. */
  readonly differing = computed(() => {
    const pair = this.pair.value;
    return pair ? differingIds(pair.original.frame.creatures, pair.copy.frame.creatures) : [];
  });
  readonly first = signal<Difference | 'searching' | undefined>(undefined);
  /** Of the page's world, which also runs while the shared clock does. */
  readonly status = computed(() => (this.clock.isRunning.value ? 'running' : this.copy.frame.value?.status));
  #before: Pair | undefined;
  /** Rises whenever a search for the first difference is no longer wanted. */
  #search = 0;

  constructor(copy: Session) {
    this.copy = copy;
    const original = (this.original = new Session(copy.server));
    this.clock = new SharedClock([copy, original]);
    effect(() => {
      const left = original.sceneOf(original.frame.value);
      const right = left && copy.sceneOf(copy.frame.value);
      if (right && left.frame.tick === right.frame.tick) {
        untracked(() => this.#accept({ original: left, copy: right, at: performance.now() }));
      }
    });
  }

  /** The page's world, and then the original if there is one. */
  get sessions(): Session[] {
    return this.isOn.value ? [this.copy, this.original] : [this.copy];
  }

  /** Without a world, it ends the comparison. */
  open(world: string | undefined): void {
    this.clock.isRunning.value = false;
    this.#forget();
    this.pair.value = this.#before = undefined;
    if (world === undefined) this.original.close();
    else this.original.open(world);
  }

  /** What to draw now for each of `sessions`. While the clock runs, both glide from one shared tick to the next. */
  sample(now: number, options: Interpolation): (Scene | undefined)[] {
    const [from, to] = [this.#before, this.pair.value];
    if (!this.clock.isRunning.value || !from || !to) {
      return this.sessions.map((session) => session.sceneOf(session.stream?.sample(now, options)));
    }
    const share = (now - to.at) / this.clock.stepMs;
    return (['copy', 'original'] as const).map((side) => ({
      config: to[side].config,
      frame: interpolate(from[side].frame, to[side].frame, share, options),
    }));
  }

  #accept(pair: Pair): void {
    const last = this.pair.value;
    const { tick } = pair.copy.frame;
    const first = this.first.value;
    const isNewTick = tick !== last?.copy.frame.tick;
    if (isNewTick) this.#before = last;
    // After a rewind, what had parted them may not have happened yet.
    if (last && tick < last.copy.frame.tick && !(typeof first === 'object' && first.tick < tick)) this.#forget();
    this.pair.value = isNewTick ? pair : { ...pair, at: last.at };
    const seen = this.first.value === undefined && firstDifference(pair.original, pair.copy);
    if (seen) void this.#findFirst(seen);
  }

  #forget(): void {
    this.#search++;
    this.first.value = undefined;
  }

  /** Frames skip ticks and round values, so it bisects the kept history, on exact values. */
  async #findFirst(seen: Difference): Promise<void> {
    const search = ++this.#search;
    this.first.value = 'searching';
    let found = seen;
    try {
      await this.copy.server.listWorlds();
      let same = Math.max(...this.sessions.map(({ info }) => info.value?.oldestTick ?? 0));
      // A view token cannot look into the past.
      for (let differentAt = seen.tick + 1; differentAt - same > 1 && search === this.#search && this.copy.mayWrite;) {
        const tick = Math.floor((same + differentAt) / 2);
        const [left, right] = await Promise.all(
          [this.original, this.copy].map((side) => fetchMoment(side, tick, 'json')),
        );
        const difference = firstDifference(left!, right!);
        if (difference) [found, differentAt] = [difference, tick];
        else same = tick;
      }
    } catch {
      // The history has moved on, or the server has no room for a copy. The earliest that was seen stands.
    }
    if (search === this.#search) this.first.value = found;
  }
}
