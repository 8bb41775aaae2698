import type { Change, WorldView } from '../../host/contract.ts';
import type { HostLimits } from '../../host/limits.ts';
import type { FrameSender } from './frame-sender.ts';
import { revisionOf, FrameSource, type Frame } from './frame-source.ts';
import { Pacer } from './pacer.ts';
import type { View } from './view.ts';

/** The sockets that have one view of one world, and the frames that they share. */
export class ViewGroup {
  readonly #viewers = new Set<FrameSender>();
  readonly #world: WorldView;
  readonly #view: View;
  readonly #limits: HostLimits;
  readonly #source: FrameSource;
  /** Undefined with `every`, where ticks set the frame rate. */
  readonly #pacer: Pacer | undefined;
  #revision: string;
  /** The source's latest frame, until the world changes. */
  #current: Frame | undefined;
  /** The present, for sockets that open between two frames. */
  #firstFrame: Frame | undefined;

  /** `lastFrameAt` is when its first viewer last had a frame. */
  constructor(world: WorldView, view: View, limits: HostLimits, lastFrameAt: number) {
    this.#world = world;
    this.#view = view;
    this.#limits = limits;
    this.#source = new FrameSource(world, view, limits);
    this.#revision = revisionOf(world.info());
    if ('rate' in view.frameRate) this.#pacer = new Pacer(view.frameRate.rate, lastFrameAt, () => this.#flush());
  }

  get viewers(): ReadonlySet<FrameSender> {
    return this.#viewers;
  }

  /** A socket that has just opened gets a frame at once. One that comes from another view gets the next. */
  add(viewer: FrameSender): void {
    this.#viewers.add(viewer);
    if (viewer.hasHadFrame || !this.#world.isReady) return this.wake();
    try {
      viewer.send(this.#present());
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
    this.#current = this.#firstFrame = undefined;
    const { frameRate } = this.#view;
    if ('rate' in frameRate) return this.wake();
    if (change === 'tick' ? this.#world.tick % frameRate.every === 0 : this.#needsFirstFrame()) this.#flush();
  }

  #needsFirstFrame(): boolean {
    return (
      revisionOf(this.#world.info()) !== this.#revision || [...this.#viewers].some(({ hasHadFrame }) => !hasHadFrame)
    );
  }

  /** Moving the shared source on out of turn would cost all the other viewers a keyframe. */
  #present(): Frame {
    if (this.#viewers.size === 1) return (this.#current ??= this.#source.take());
    return this.#current ?? (this.#firstFrame ??= new FrameSource(this.#world, this.#view, this.#limits).take());
  }

  #flush(): void {
    if (!this.#world.isReady) return;
    const waiting = [...this.#viewers].filter((viewer) => !viewer.has(this.#current) && !viewer.has(this.#firstFrame));
    const ready = waiting.filter((viewer) => (this.#pacer ? viewer.acceptsOrSkips() : viewer.acceptsOrCloses()));
    if (ready.length === 0) return;
    try {
      const start = performance.now();
      const frame = (this.#current ??= this.#source.take());
      // A view too large for its rate gets fewer frames, rather than all of the world's time.
      this.#pacer?.delay(2 * (performance.now() - start));
      this.#revision = revisionOf(this.#world.info());
      for (const viewer of ready) viewer.send(frame);
    } catch (error) {
      for (const viewer of ready) viewer.fail(error);
    }
  }
}
