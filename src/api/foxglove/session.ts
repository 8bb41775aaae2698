import { randomUUID } from 'node:crypto';
import type { WebSocket } from 'ws';
import { messageOf } from '../../core/errors.ts';
import type { Filters } from '../../core/read/filters.ts';
import type { Json } from '../../core/schema/json.ts';
import { MAX_DRAWN, type SceneView, type WorldDescription } from '../../foxglove/scene.ts';
import { nanosecondsAt } from '../../foxglove/shapes.ts';
import { channelsOf, logOf, messagesOf, type Channel, type Topic } from '../../foxglove/topics.ts';
import type { Change, WorldView } from '../../host/contract.ts';
import type { Host } from '../../host/host.ts';
import { CLOSE } from '../../protocol/messages.ts';
import { Pacer } from '../stream/pacer.ts';
import { TokenBucket } from '../stream/token-bucket.ts';
import type { TimeBudget } from './time-budget.ts';
import { ERROR, messageData, readRequest, time, WARNING, type Request } from './wire.ts';

/** A reader with this much unsent is skipped. Every scene is complete, so it misses nothing but time. */
const MAX_BUFFERED = 1024 * 1024;

export interface Shared {
  readonly host: Host;
  readonly maxMessagesPerSecond: number;
  readonly budget: TimeBudget;
}

export interface FoxgloveParameters {
  readonly worldId: string;
  readonly rate: number;
  readonly filters: Filters;
}

/** One Foxglove viewer of one world. */
export class FoxgloveSession {
  readonly #socket: WebSocket;
  readonly #filters: Filters;
  readonly #world: WorldView;
  readonly #pacer: Pacer;
  /** By channel id. */
  readonly #channels = new Map<number, Channel>();
  readonly #subscriptions = new Map<Topic, number>();
  #lastChannelId = 0;
  /** Undefined from a new epoch until its first frame. */
  #scene: { readonly description: WorldDescription; readonly view: SceneView } | undefined;
  #isFirst = true;
  #seq: number;
  #warning: string | undefined;

  constructor(socket: WebSocket, { worldId, rate, filters }: FoxgloveParameters, shared: Shared) {
    this.#socket = socket;
    this.#filters = filters;
    const serve = (): void => this.#serve();
    this.#pacer = new Pacer(rate, -Infinity, () => shared.budget.add(serve));
    this.#world = shared.host.watch(worldId, (change) => this.#onChange(change));
    this.#seq = this.#world.seq;
    const messageLimit = new TokenBucket(shared.maxMessagesPerSecond);
    socket.on('close', () => {
      this.#world.stop();
      this.#pacer.cancel();
    });
    socket.on('message', (data, isBinary) => {
      if (!messageLimit.take() || socket.bufferedAmount > 64 * MAX_BUFFERED)
        return socket.close(CLOSE.policy, 'Too many messages.');
      try {
        this.#handle(readRequest(data as Buffer, isBinary));
      } catch (error) {
        this.#sendJson({ op: 'status', level: ERROR, message: messageOf(error) });
      }
    });
    this.#sendJson({ op: 'serverInfo', name: `Wildtick: ${worldId}`, capabilities: ['time'], sessionId: randomUUID() });
    this.#pacer.request();
  }

  #onChange(change: Change): void {
    if (change === 'deleted') return this.#socket.close(CLOSE.deleted, 'The world was deleted.');
    if (change === 'epoch') this.#scene = undefined;
    this.#pacer.request();
  }

  #handle({ op, subscriptions, subscriptionIds }: Request): void {
    if (op === 'unsubscribe') {
      for (const [topic, id] of this.#subscriptions)
        if (subscriptionIds.includes(id)) this.#subscriptions.delete(topic);
      return;
    }
    // A new subscriber needs the terrain, and a scene even if the world is paused.
    this.#isFirst = true;
    this.#pacer.request();
    for (const { id, channelId } of subscriptions) {
      const topic = this.#channels.get(channelId)?.topic;
      const isTaken = [...this.#subscriptions].some(([other, otherId]) => other === topic || otherId === id);
      if (topic && !isTaken) this.#subscriptions.set(topic, id);
      else {
        const problem = topic ? 'its id or its channel is in use' : `there is no channel ${channelId}`;
        this.#sendJson({ op: 'status', level: ERROR, message: `Subscription ${id} is ignored: ${problem}.` });
      }
    }
  }

  #serve(): void {
    if (!this.#world.isReady || this.#socket.readyState !== this.#socket.OPEN) return;
    if (this.#socket.bufferedAmount > MAX_BUFFERED) return this.#pacer.request();
    try {
      this.#publish();
    } catch (error) {
      // A filter may name a species that the world has lost with a restore.
      this.#sendJson({ op: 'status', level: ERROR, message: messageOf(error) });
      this.#socket.close(CLOSE.serverError);
    }
  }

  #publish(): void {
    const scene = (this.#scene ??= this.#startEpoch());
    const { tick, tickRate, creatureCount, error } = this.#world.info();
    const nanoseconds = nanosecondsAt(tick, tickRate);
    const send = (topic: Topic, message: Json): void =>
      this.#socket.send(messageData(this.#subscriptions.get(topic)!, nanoseconds, message));
    // Time goes first: a viewer that sees it run backwards clears its scene.
    this.#socket.send(time(nanoseconds));
    const events = this.#subscriptions.has('/events') ? this.#world.events(this.#seq).events : [];
    for (const event of events) send('/events', logOf(event, nanosecondsAt(event.tick, tickRate)));
    const moment = { ...scene, tick, nanoseconds, isFirst: this.#isFirst };
    for (const [topic, message] of messagesOf(moment, (topic) => this.#subscriptions.has(topic))) send(topic, message);
    this.#seq = this.#world.seq;
    this.#isFirst = false;
    this.#warn(
      error?.message ??
        (creatureCount > MAX_DRAWN
          ? `At most ${MAX_DRAWN} creatures are drawn. Choose them with a filter in the URL.`
          : undefined),
    );
  }

  /** A channel whose schema has changed with the plugins must come again under a new id. */
  #startEpoch(): { description: WorldDescription; view: SceneView } {
    const description = this.#world.describe();
    const known = (channel: Channel, list: Iterable<Channel>): boolean =>
      [...list].some(({ topic, schema }) => topic === channel.topic && schema === channel.schema);
    const wanted = channelsOf(description);
    const stale = [...this.#channels].filter(([, channel]) => !known(channel, wanted));
    const fresh = wanted
      .filter((channel) => !known(channel, this.#channels.values()))
      .map((channel) => ({ ...channel, id: ++this.#lastChannelId }));
    for (const [id, { topic }] of stale) {
      this.#channels.delete(id);
      this.#subscriptions.delete(topic);
    }
    for (const channel of fresh) this.#channels.set(channel.id, channel);
    if (stale.length > 0) this.#sendJson({ op: 'unadvertise', channelIds: stale.map(([id]) => id) });
    if (fresh.length > 0)
      this.#sendJson({
        op: 'advertise',
        channels: fresh.map((channel) => ({ ...channel, encoding: 'json', schemaEncoding: 'jsonschema' })),
      });
    this.#isFirst = true;
    return { description, view: this.#world.select(this.#filters) };
  }

  #warn(warning: string | undefined): void {
    if (warning === this.#warning) return;
    this.#warning = warning;
    this.#sendJson(
      warning
        ? { op: 'status', level: WARNING, message: warning, id: 'world' }
        : { op: 'removeStatus', statusIds: ['world'] },
    );
  }

  #sendJson(message: Json): void {
    this.#socket.send(JSON.stringify(message));
  }
}
