import { Workspace } from '../../core/read/workspace.ts';
import type { HostLimits } from '../limits.ts';
import type { ReferenceCache } from '../players/references.ts';
import type { Quotas } from '../quotas.ts';
import type { Front } from '../threads/front.ts';
import type { Peer } from '../threads/peer.ts';
import { plainError } from '../threads/plain-error.ts';
import type { Clock } from '../world/clock.ts';
import type { LiveWorld } from '../world/live-world.ts';
import { FrameQueue } from './frame-queue.ts';
import { FrameSource } from './frame-source.ts';
import { keyOf, type View } from './view.ts';
import { ViewGroup, type Outlet } from './view-group.ts';
import { Viewer, type Delivery, type ViewerOptions } from './viewer.ts';

/** With more than this on its way to the sockets, the thread's worlds wait, since some viewers may skip nothing. */
const MAX_UNDER_WAY_BYTES = 16 * 1024 * 1024;
/** What sending to one socket counts as, in bytes, so that small frames for many sockets cannot pile up either. */
const SEND_BYTES = 4096;

interface Environment {
  readonly limits: HostLimits;
  readonly quotas: Quotas;
  readonly references: ReferenceCache;
  readonly clock: Clock;
  readonly front: Peer<Front>;
}

interface Place {
  readonly viewer: Viewer;
  readonly world: LiveWorld;
  readonly key: string;
}

/** The viewers of one thread's worlds, in groups by world and view. */
export class StreamHub implements Outlet {
  skippedFrames = 0;
  readonly frameQueue: FrameQueue;
  readonly workspace = new Workspace();
  readonly limits: HostLimits;
  readonly quotas: Quotas;
  readonly references: ReferenceCache;
  readonly #environment: Environment;
  readonly #groups = new Map<string, ViewGroup>();
  readonly #places = new Map<number, Place>();
  #underWayBytes = 0;

  constructor(environment: Environment) {
    this.frameQueue = new FrameQueue(environment.clock, (deliveries) => this.deliver(deliveries));
    this.limits = environment.limits;
    this.quotas = environment.quotas;
    this.references = environment.references;
    this.#environment = environment;
  }

  /** Throws if a view names what the world does not have, or if there is no room for it. */
  check(world: LiveWorld, view: View): void {
    if (!world.timeline) throw world.loadFailure();
    if (!world.isReadable) return;
    world.simulation.select(view.filters);
    if (!this.#groups.has(groupKeyOf(world, view))) new FrameSource(world, view, this).checkRoom();
  }

  subscribe(world: LiveWorld, id: number, view: View, { after = world.events.seq, window }: ViewerOptions): void {
    if (!world.timeline && !world.recovering) throw world.loadFailure();
    this.#join(new Viewer(id, after, window), world, view);
  }

  changeView(id: number, view: View): void {
    const place = this.#places.get(id);
    if (!place || place.key === groupKeyOf(place.world, view)) return;
    this.check(place.world, view);
    this.unsubscribe(id);
    this.#join(place.viewer, place.world, view);
  }

  update(id: number, acknowledged: number, isCongested: boolean): void {
    const place = this.#places.get(id);
    if (!place) return;
    const wasReady = place.viewer.isReady;
    place.viewer.update(acknowledged, isCongested);
    if (!wasReady && place.viewer.isReady) this.#groups.get(place.key)!.wake();
  }

  unsubscribe(id: number): void {
    const place = this.#places.get(id);
    if (!place) return;
    const group = this.#groups.get(place.key)!;
    this.#places.delete(id);
    group.remove(place.viewer);
    if (group.viewers.size === 0) this.#groups.delete(place.key);
  }

  async deliver(deliveries: readonly Delivery[]): Promise<void> {
    const { clock, front } = this.#environment;
    const bytes = deliveries.reduce((sum, { frame, viewers }) => sum + frame.length + SEND_BYTES * viewers.length, 0);
    clock.isHeld = (this.#underWayBytes += bytes) > MAX_UNDER_WAY_BYTES;
    await front.call('deliver', deliveries);
    clock.isHeld = (this.#underWayBytes -= bytes) > MAX_UNDER_WAY_BYTES;
  }

  end(viewers: readonly Viewer[], error: unknown): void {
    const ids = viewers.map(({ id }) => id);
    for (const id of ids) this.unsubscribe(id);
    this.#environment.front.tell('endViewers', ids, plainError(error));
  }

  countSkips(count: number): void {
    this.skippedFrames += count;
  }

  #join(viewer: Viewer, world: LiveWorld, view: View): void {
    const key = groupKeyOf(world, view);
    if (!this.#groups.has(key)) this.#groups.set(key, new ViewGroup(world, view, this, viewer.lastFrameAt));
    this.#places.set(viewer.id, { viewer, world, key });
    this.#groups.get(key)!.add(viewer);
  }
}

function groupKeyOf({ id }: LiveWorld, view: View): string {
  return `${id} ${keyOf(view)}`;
}
