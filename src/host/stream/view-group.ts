import type { Change } from '../contract.ts';
import { HostError } from '../errors.ts';
import { forPlayer, playerEnded } from '../players/errors.ts';
import type { LiveWorld } from '../world/live-world.ts';
import type { FrameJob, FrameQueue } from './frame-queue.ts';
import { setupKeyOf, FrameSource, type Frame, type FrameEnvironment } from './frame-source.ts';
import { Pacer } from './pacer.ts';
import type { View } from './view.ts';
import type { Delivery, Viewer } from './viewer.ts';

/** Where a group's frames go. */
export interface Outlet extends FrameEnvironment {
  readonly frameQueue: FrameQueue;
  /** Resolves once the sockets have them. */
  deliver(deliveries: readonly Delivery[]): Promise<void>;
  /** Ends viewers whose frame could not be made. */
  end(viewers: readonly Viewer[], error: unknown): void;
  countSkips(count: number): void;
}

/** The sockets that have one view of one world, and the frames that they share. */
export class ViewGroup implements FrameJob {
  readonly #viewers = new Set<Viewer>();
  readonly #world: LiveWorld;
  readonly #view: View;
  readonly #outlet: Outlet;
  readonly #source: FrameSource;
  /** Undefined with `every`, where ticks set the pace. */
  readonly #pacer: Pacer | undefined;
  readonly #stopWatching: () => void;
  #setupKey: string;
  /** The source's latest frame, until the world changes. */
  #current: Frame | undefined;
  /** The present, for sockets that open between two frames. */
  #opening: Frame | undefined;
  /** Whether a frame is on its way to the sockets, and another is wanted behind it. */
  #delivery: 'none' | 'underWay' | 'awaited' = 'none';

  /** `lastFrameAt` is when its first viewer last had a frame. */
  constructor(world: LiveWorld, view: View, outlet: Outlet, lastFrameAt: number) {
    this.#world = world;
    this.#view = view;
    this.#outlet = outlet;
    this.#source = new FrameSource(world, view, outlet);
    this.#setupKey = setupKeyOf(world, view);
    this.#stopWatching = world.watchers.add(this.#hear);
    if ('rate' in view.frameRate)
      this.#pacer = new Pacer(view.frameRate.rate, lastFrameAt, () => outlet.frameQueue.add(this));
  }

  get viewers(): ReadonlySet<Viewer> {
    return this.#viewers;
  }

  /** A socket that has just opened gets a frame at once. One that comes from another view gets the next. */
  add(viewer: Viewer): void {
    this.#viewers.add(viewer);
    this.#world.watchers.caughtUp(this.#hear);
    if (viewer.hasHadFrame || !this.#world.isReadable) this.wake();
    else this.#show([viewer], () => this.#present());
  }

  remove(viewer: Viewer): void {
    this.#viewers.delete(viewer);
    if (this.#viewers.size > 0) return;
    this.#stopWatching();
    this.#pacer?.cancel();
    this.#source.release();
  }

  /** Asks for a frame, for whoever lacks the present one. */
  wake(): void {
    this.#pacer?.request();
  }

  make(): Delivery[] {
    this.#world.watchers.caughtUp(this.#hear);
    if (!this.#world.isReadable) return [];
    if (this.#delivery !== 'none') {
      this.#delivery = 'awaited';
      return [];
    }
    const waiting = [...this.#viewers].filter((viewer) => !viewer.has(this.#current) && !viewer.has(this.#opening));
    const ready = waiting.filter(({ isReady }) => isReady);
    for (const viewer of waiting) if (!viewer.isReady) viewer.skip();
    this.#outlet.countSkips(waiting.length - ready.length);

    const start = performance.now();
    const deliveries = this.#deliveriesFor(ready, () => {
      const frame = this.#next();
      // A view too large for its rate gets fewer frames, rather than all of the world's time.
      this.#pacer!.delay(2 * (performance.now() - start));
      return frame;
    });
    if (deliveries.length > 0) this.#delivery = 'underWay';
    return deliveries;
  }

  delivered(): void {
    if (this.#delivery === 'awaited' && this.#viewers.size > 0) this.wake();
    this.#delivery = 'none';
  }

  cutOff(error: unknown): void {
    this.#world.cutOff(error);
    this.#end([...this.#viewers], error);
  }

  #end(viewers: readonly Viewer[], error: unknown): void {
    this.#outlet.end(viewers, this.#view.player === undefined ? error : forPlayer(error));
  }

  readonly #hear = (change: Change): void => {
    const [{ id, players }, { player }] = [this.#world, this.#view];
    if (change === 'deleted') {
      this.#outlet.end([...this.#viewers], new HostError('world_not_found', `The world "${id}" was deleted.`));
    } else if (change !== 'tick' && player !== undefined && !players.find(player)) {
      this.#outlet.end([...this.#viewers], playerEnded());
    } else if (
      change !== 'players' ||
      (player !== undefined && setupKeyOf(this.#world, this.#view) !== this.#setupKey)
    ) {
      this.#changed(change);
    }
  };

  #changed(change: Change): void {
    this.#current = this.#opening = undefined;
    const { frameRate } = this.#view;
    if ('rate' in frameRate) {
      // A tick follows within the interval. Frames that start from ticks alone lie evenly many apart.
      if (change !== 'commands' || this.#world.ticksPerSecond < frameRate.rate) this.wake();
      return;
    }
    // Commands may be what ends its being unreadable.
    if (!this.#world.isReadable) return this.#world.watchers.caughtUp(this.#hear);
    const isDue =
      change === 'tick'
        ? this.#world.tick % frameRate.every === 0
        : setupKeyOf(this.#world, this.#view) !== this.#setupKey;
    if (isDue) return this.#show([...this.#viewers], () => this.#next());
    // Only those that opened while the world could not be read get a frame out of turn.
    const newcomers = change === 'tick' ? [] : [...this.#viewers].filter(({ hasHadFrame }) => !hasHadFrame);
    this.#show(newcomers, () => this.#present());
  }

  #next(): Frame {
    this.#setupKey = setupKeyOf(this.#world, this.#view);
    return (this.#current ??= this.#source.take());
  }

  /** Moving the shared source on out of turn would cost all the other viewers a keyframe. */
  #present(): Frame {
    if (this.#viewers.size === 1 || this.#current) return this.#next();
    if (this.#opening) return this.#opening;
    const source = new FrameSource(this.#world, this.#view, this.#outlet);
    try {
      return (this.#opening = source.take());
    } finally {
      source.release();
    }
  }

  #show(viewers: readonly Viewer[], take: () => Frame): void {
    const deliveries = this.#deliveriesFor(viewers, take);
    if (deliveries.length > 0) void this.#outlet.deliver(deliveries);
  }

  #deliveriesFor(viewers: readonly Viewer[], take: () => Frame): Delivery[] {
    if (viewers.length === 0) return [];
    this.#world.watchers.caughtUp(this.#hear);
    const deliveries: Delivery[] = [];
    const byFrame = new Map<Uint8Array, Delivery[]>();
    try {
      const frame = this.#world.guard(take);
      for (const viewer of viewers) {
        const { hello, frame: bytes } = viewer.advanceTo(frame);
        const alike = byFrame.get(bytes) ?? [];
        byFrame.set(bytes, alike);
        let shared = alike.find((delivery) => delivery.hello === hello);
        if (!shared) {
          shared = { viewers: [], hello, frame: bytes, isBinary: frame.isBinary, isExact: !this.#pacer };
          alike.push(shared);
          deliveries.push(shared);
        }
        shared.viewers.push(viewer.id);
      }
    } catch (error) {
      this.#end(viewers, error);
      return [];
    }
    return deliveries;
  }
}
