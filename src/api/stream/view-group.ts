import type { Change, WorldView } from '../../host/contract.ts';
import type { HostLimits } from '../../host/limits.ts';
import type { FrameSender } from './frame-sender.ts';
import { eraOf, FrameSource, type Frame } from './frame-source.ts';
import { Pacer } from './pacer.ts';
import type { View } from './view.ts';

/** The sockets that have one view of one world, and the frames that they share. */
export class ViewGroup {
  readonly #viewers = new Set<FrameSender>();
  readonly #world: WorldView;
  readonly #view: View;
  readonly #limits: HostLimits;
  readonly #reel: FrameSource;
  /** Undefined with `every`, where ticks set the pace. */
  readonly #pacer: Pacer | undefined;
  #era: string;
  /** The reel's latest shot, until the world changes. */
  #current: Frame | undefined;
  /** The present, for sockets that open between two frames. */
  #opening: Frame | undefined;

  /** `lastFrameAt` is when its first viewer last had a frame. */
  constructor(world: WorldView, view: View, limits: HostLimits, lastFrameAt: number) {
    this.#world = world;
    this.#view = view;
    this.#limits = limits;
    this.#reel = new FrameSource(world, view, limits);
    this.#era = eraOf(world.info());
    if ('rate' in view.pace) this.#pacer = new Pacer(view.pace.rate, lastFrameAt, () => this.#flush());
  }

  get viewers(): ReadonlySet<FrameSender> {
    return this.#viewers;
  }

  /** A socket that has just opened gets a frame at once. One that comes from another view gets the next. */
  add(viewer: FrameSender): void {
    this.#viewers.add(viewer);
    if (viewer.hasHadFrame || !this.#world.isReady) return this.wake();
    try {
      viewer.show(this.#present());
    } catch (error) {
      viewer.fail(error);
    }
  }

  remove(viewer: FrameSender): void {
    this.#viewers.delete(viewer);
    if (this.#viewers.size === 0) this.#pacer?.cancel();
  }

  /** Asks for a frame, for whoever lacks the present one. */
  wake(): void {
    this.#pacer?.request();
  }

  changed(change: Change): void {
    this.#current = this.#opening = undefined;
    const { pace } = this.#view;
    if ('rate' in pace) return this.wake();
    if (change === 'tick' ? this.#world.tick % pace.every === 0 : this.#needsOpening()) this.#flush();
  }

  #needsOpening(): boolean {
    return eraOf(this.#world.info()) !== this.#era || [...this.#viewers].some(({ hasHadFrame }) => !hasHadFrame);
  }

  /** Moving the shared reel on out of turn would cost all the other viewers a keyframe. */
  #present(): Frame {
    if (this.#viewers.size === 1) return (this.#current ??= this.#reel.take());
    return this.#current ?? (this.#opening ??= new FrameSource(this.#world, this.#view, this.#limits).take());
  }

  #flush(): void {
    if (!this.#world.isReady) return;
    const waiting = [...this.#viewers].filter((viewer) => !viewer.has(this.#current) && !viewer.has(this.#opening));
    const ready = waiting.filter((viewer) => (this.#pacer ? viewer.takesOrSkips() : viewer.takesOrCloses()));
    if (ready.length === 0) return;
    try {
      const start = performance.now();
      const shot = (this.#current ??= this.#reel.take());
      // A view too large for its rate gets fewer frames, rather than all of the world's time.
      this.#pacer?.rest(2 * (performance.now() - start));
      this.#era = eraOf(this.#world.info());
      for (const viewer of ready) viewer.show(shot);
    } catch (error) {
      for (const viewer of ready) viewer.fail(error);
    }
  }
}
