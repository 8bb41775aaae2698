import type { Change, WorldView } from '../../host/contract.ts';
import type { Host } from '../../host/host.ts';
import { CLOSE } from '../../protocol/messages.ts';
import { HttpError } from '../problems.ts';
import type { FrameSender } from './frame-sender.ts';
import { keyOf, type View } from './view.ts';
import { ViewGroup } from './view-group.ts';

/** Watches one world for all of its sockets, and sorts them into channels by view. */
export class WorldHub {
  readonly world: WorldView;
  readonly #id: string;
  readonly #host: Host;
  readonly #onEnd: () => void;
  readonly #channels = new Map<string, ViewGroup>();
  readonly #keys = new Map<FrameSender, string>();

  /** It ends when its last viewer leaves. */
  constructor(host: Host, id: string, onEnd: () => void) {
    this.#id = id;
    this.#host = host;
    this.#onEnd = onEnd;
    this.world = host.watch(id, (change) => this.#changed(change));
  }

  /** Gives a viewer its first view, or another. */
  tune(viewer: FrameSender, view: View): void {
    const key = keyOf(view);
    if (this.#keys.get(viewer) === key) return;
    this.#part(viewer);
    const channel = this.#channels.get(key) ?? new ViewGroup(this.world, view, this.#host.limits, viewer.lastFrameAt);
    this.#channels.set(key, channel);
    this.#keys.set(viewer, key);
    channel.add(viewer);
  }

  /** A viewer that had to skip can read again. */
  wake(viewer: FrameSender): void {
    this.#channels.get(this.#keys.get(viewer)!)?.wake();
  }

  leave(viewer: FrameSender): void {
    this.#part(viewer);
    if (this.#keys.size > 0) return;
    this.world.stop();
    this.#onEnd();
  }

  #part(viewer: FrameSender): void {
    const key = this.#keys.get(viewer);
    if (key === undefined) return;
    const channel = this.#channels.get(key)!;
    this.#keys.delete(viewer);
    channel.remove(viewer);
    if (channel.viewers.size === 0) this.#channels.delete(key);
  }

  #changed(change: Change): void {
    if (change !== 'deleted') return this.#channels.forEach((channel) => channel.changed(change));
    const error = new HttpError('world_not_found', `The world "${this.#id}" was deleted.`);
    for (const viewer of [...this.#keys.keys()]) viewer.end(CLOSE.deleted, error);
  }
}
