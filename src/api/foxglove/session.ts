import { randomUUID } from 'node:crypto';
import type { WebSocket } from 'ws';
import { messageOf } from '../../core/errors.ts';
import type { Filters } from '../../core/read/filters.ts';
import type { Json } from '../../core/schema/json.ts';
import type { Channel, Topic } from '../../foxglove/topics.ts';
import { isCoded } from '../../host/errors.ts';
import type { Scene } from '../../host/stream/foxglove-scene.ts';
import type { Host } from '../../host/host.ts';
import { CLOSE } from '../../protocol/messages.ts';
import { Pacer } from '../../host/stream/pacer.ts';
import { TokenBucket } from '../stream/token-bucket.ts';
import { ERROR, messageData, readRequest, time, WARNING, type Request } from './wire.ts';

/** A reader with this much unsent is skipped. Every scene is complete, so it misses nothing but time. */
const MAX_BUFFERED = 1024 * 1024;

/** Whether a scene is being written, and another is wanted behind it. */
type Progress = 'none' | 'underWay' | 'awaited';

export interface FoxgloveEnvironment {
  readonly host: Host;
  readonly maxMessagesPerSecond: number;
}

export interface FoxgloveParameters {
  readonly worldId: string;
  readonly rate: number;
  readonly filters: Filters;
}

/** One Foxglove viewer of one world. */
export class FoxgloveSession {
  readonly #socket: WebSocket;
  readonly #parameters: FoxgloveParameters;
  readonly #host: Host;
  readonly #pacer: Pacer;
  /** By channel id. */
  readonly #channels = new Map<number, Channel>();
  readonly #subscriptions = new Map<Topic, number>();
  /** Subscriptions whose channels were advertised again. They hold, unless the viewer subscribes anew. */
  #renewable = new Set<Topic>();
  #lastChannelId = 0;
  #last: { readonly epoch: number; readonly seq: number } | undefined;
  #isFirst = true;
  #scene: Progress = 'none';
  #warning: string | undefined;

  constructor(socket: WebSocket, parameters: FoxgloveParameters, environment: FoxgloveEnvironment) {
    this.#socket = socket;
    this.#parameters = parameters;
    this.#host = environment.host;
    this.#pacer = new Pacer(parameters.rate, -Infinity, () => void this.#serve());
    const stop = environment.host.watch(parameters.worldId, (end) => (end ? this.#fail(end) : this.#pacer.request()));
    const messageLimit = new TokenBucket(environment.maxMessagesPerSecond);
    socket.on('close', () => {
      stop();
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
    this.#startSession();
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
      if (topic && this.#renewable.delete(topic)) this.#subscriptions.delete(topic);
      const isTaken = [...this.#subscriptions].some(([other, otherId]) => other === topic || otherId === id);
      if (topic && !isTaken) this.#subscriptions.set(topic, id);
      else {
        const problem = topic ? 'its id or its channel is in use' : `there is no channel ${channelId}`;
        this.#sendJson({ op: 'status', level: ERROR, message: `Subscription ${id} is ignored: ${problem}.` });
      }
    }
  }

  async #serve(): Promise<void> {
    if (this.#socket.readyState !== this.#socket.OPEN) return;
    if (this.#socket.bufferedAmount > MAX_BUFFERED) return this.#pacer.request();
    if (this.#scene !== 'none') return void (this.#scene = 'awaited');
    const { worldId, filters } = this.#parameters;
    const request = { filters, topics: [...this.#subscriptions.keys()], last: this.#last, isFirst: this.#isFirst };
    this.#scene = 'underWay';
    this.#isFirst = false;
    try {
      this.#publish(await this.#host.foxgloveScene(worldId, request));
    } catch (error) {
      // A filter may name a species that the world has lost with a restore.
      this.#fail(error);
    }
    if ((this.#scene as Progress) === 'awaited') this.#pacer.request();
    this.#scene = 'none';
  }

  #publish({ epoch, seq, nanoseconds, channels, messages, warning }: Scene): void {
    if (channels) this.#advertise(channels);
    this.#last = { epoch, seq };
    // Time goes first: a viewer that sees it run backwards clears its scene.
    this.#socket.send(time(nanoseconds));
    for (const [topic, json] of messages) {
      const subscription = this.#subscriptions.get(topic);
      if (subscription !== undefined) this.#socket.send(messageData(subscription, nanoseconds, json));
    }
    this.#warn(warning);
  }

  /**
   * Each epoch is a session, or viewers would keep the old schemas and go on with the old plots. A channel whose schema
   * has changed with the plugins comes under a new id. The others keep theirs, and their subscriptions.
   */
  #advertise(wanted: readonly Channel[]): void {
    const known = (channel: Channel, list: Iterable<Channel>): boolean =>
      [...list].some(({ topic, schema }) => topic === channel.topic && schema === channel.schema);
    const stale = [...this.#channels].filter(([, channel]) => !known(channel, wanted));
    for (const [id, { topic }] of stale) {
      this.#channels.delete(id);
      this.#subscriptions.delete(topic);
    }
    for (const channel of wanted) {
      if (!known(channel, this.#channels.values())) this.#channels.set(++this.#lastChannelId, channel);
    }
    if (stale.length > 0) this.#sendJson({ op: 'unadvertise', channelIds: stale.map(([id]) => id) });
    if (this.#last) this.#startSession();
    this.#renewable = new Set(this.#subscriptions.keys());
    const encodings = { encoding: 'json', schemaEncoding: 'jsonschema' };
    const channels = [...this.#channels].map(([id, channel]) => ({ ...channel, id, ...encodings }));
    this.#sendJson({ op: 'advertise', channels });
  }

  #startSession(): void {
    const name = `Wildtick: ${this.#parameters.worldId}`;
    this.#sendJson({ op: 'serverInfo', name, capabilities: ['time'], sessionId: randomUUID() });
  }

  #fail(error: unknown): void {
    if (isCoded(error) && error.code === 'world_not_found') {
      return this.#socket.close(CLOSE.deleted, 'The world was deleted.');
    }
    this.#sendJson({ op: 'status', level: ERROR, message: messageOf(error) });
    this.#socket.close(CLOSE.serverError);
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
