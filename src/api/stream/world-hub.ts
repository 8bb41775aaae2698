import type { Change, WorldView } from '../../host/contract.ts';
import type { Host } from '../../host/host.ts';
import { CLOSE } from '../../protocol/messages.ts';
import { HttpError } from '../problems.ts';
import type { FrameSender } from './frame-sender.ts';
import { keyOf, type View } from './view.ts';
import { ViewGroup } from './view-group.ts';

/** Watches one world for all of its sockets, and sorts them into groups by view. */
export class WorldHub {
  readonly world: WorldView;
  readonly #id: string;
  readonly #host: Host;
  readonly #onEnd: () => void;
  readonly #groups = new Map<string, ViewGroup>();
  readonly #keys = new Map<FrameSender, string>();

  /** It ends when its last viewer leaves. */
  constructor(host: Host, id: string, onEnd: () => void) {
    this.#id = id;
    this.#host = host;
    this.#onEnd = onEnd;
    this.world = host.watch(id, (change) => this.#changed(change));
  }

  /** Gives a viewer its first view, or another. */
  subscribe(viewer: FrameSender, view: View): void {
    const key = keyOf(view);
    if (this.#keys.get(viewer) === key) return;
    this.#unsubscribe(viewer);
    const group = this.#groups.get(key) ?? new ViewGroup(this.world, view, this.#host.limits, viewer.lastFrameAt);
    this.#groups.set(key, group);
    this.#keys.set(viewer, key);
    group.add(viewer);
  }

  /** A viewer that had to skip can read again. */
  wake(viewer: FrameSender): void {
    this.#groups.get(this.#keys.get(viewer)!)?.wake();
  }

  leave(viewer: FrameSender): void {
    this.#unsubscribe(viewer);
    if (this.#keys.size > 0) return;
    this.world.stop();
    this.#onEnd();
  }

  #unsubscribe(viewer: FrameSender): void {
    const key = this.#keys.get(viewer);
    if (key === undefined) return;
    const group = this.#groups.get(key)!;
    this.#keys.delete(viewer);
    group.remove(viewer);
    if (group.viewers.size === 0) this.#groups.delete(key);
  }

  #changed(change: Change): void {
    if (change !== 'deleted') return this.#groups.forEach((group) => group.changed(change));
    const error = new HttpError('world_not_found', `The world "${this.#id}" was deleted.`);
    for (const viewer of [...this.#keys.keys()]) viewer.end(CLOSE.deleted, error);
  }
}
