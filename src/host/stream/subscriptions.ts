// The sockets' end of streams, on the thread that answers requests.
import type { WorldThread } from '../threads/world-thread.ts';
import type { WorldHandle } from '../world-handle.ts';
import type { View } from './view.ts';
import type { Delivery, ViewerOptions } from './viewer.ts';

/** Takes the frames of one subscription. */
export interface FrameSink {
  show(delivery: Delivery): void;
  /** No more frames follow. */
  fail(error: unknown): void;
}

export interface Subscription {
  /** If it rejects, the view stays as it was. */
  changeView(view: View): Promise<void>;
  /** Says how many frames the reader has acknowledged, and whether its socket is too full for another. */
  update(acknowledged: number, isCongested: boolean): void;
  stop(): void;
}

/** Hands the frames that come from the threads to their sinks. */
export class Subscriptions {
  readonly #sinks = new Map<number, { readonly sink: FrameSink; readonly thread: WorldThread }>();
  #lastId = 0;

  /** The first frame may reach `sink` before this returns. */
  add(world: WorldHandle, view: View, options: ViewerOptions, sink: FrameSink): Subscription {
    const id = ++this.#lastId;
    const service = world.open();
    this.#sinks.set(id, { sink, thread: world.thread });
    service.call('subscribe', world.id, id, view, options).catch((error: unknown) => this.end([id], error));
    return {
      changeView: (next) => service.call('changeView', id, next),
      update: (acknowledged, isCongested) => service.tell('updateViewer', id, acknowledged, isCongested),
      stop: () => void (this.#sinks.delete(id) && service.tell('unsubscribe', id)),
    };
  }

  deliver(deliveries: readonly Delivery[]): void {
    for (const delivery of deliveries) for (const id of delivery.viewers) this.#sinks.get(id)?.sink.show(delivery);
  }

  end(ids: readonly number[], error: unknown): void {
    for (const id of ids) {
      const sink = this.#sinks.get(id)?.sink;
      this.#sinks.delete(id);
      sink?.fail(error);
    }
  }

  endAllOn(thread: WorldThread, error: unknown): void {
    const ids = [...this.#sinks].flatMap(([id, entry]) => (entry.thread === thread ? id : []));
    this.end(ids, error);
  }
}
