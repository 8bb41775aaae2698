import { randomUUID } from 'node:crypto';
import type { FastifyBaseLogger } from 'fastify';
import type { WebSocket } from 'ws';
import type { Json } from '../../core/schema/json.ts';
import { isCoded } from '../../host/errors.ts';
import type { Results } from '../../host/contract.ts';
import type { Host } from '../../host/host.ts';
import { CLOSE, type MessageId, type Subscription } from '../../protocol/messages.ts';
import type { ByteBudget } from '../byte-budget.ts';
import { parsedSizeOf } from '../json-size.ts';
import type { ServerLimits } from '../limits.ts';
import type { Caller } from '../middleware/auth.ts';
import { MAX_PLAYER_BYTES } from '../player-limits.ts';
import { HttpError } from '../problems.ts';
import { failureOf, SocketError } from './errors.ts';
import { FrameSender } from './frame-sender.ts';
import { check, idOf, parse, type Incoming } from './incoming.ts';
import { TokenBucket } from './token-bucket.ts';
import { viewOf, type View } from '../../host/stream/view.ts';
import type { Subscription as Frames } from '../../host/stream/subscriptions.ts';
import { prependKeys, type EncodedJson } from '../../host/threads/encoded-json.ts';
import { WriteThrottle } from './write-throttle.ts';

/** How many writes of a player's socket are under way at once. The rest wait in the network. */
const PLAYER_WRITES = 8;

/** What a socket asked for in its URL. */
export interface StreamParameters {
  readonly worldId: string;
  readonly view: View;
  readonly after: number | undefined;
  readonly window: number | undefined;
  readonly mayWrite: boolean;
  readonly player: Caller | undefined;
}

export interface SessionEnvironment {
  readonly host: Host;
  readonly limits: ServerLimits;
  readonly waiting: ByteBudget;
  readonly log: FastifyBaseLogger;
}

/** One socket from open to close: it subscribes to a view, and its messages are carried out and answered. */
export class StreamSession {
  readonly #sender: string;
  readonly #parameters: StreamParameters;
  readonly #environment: SessionEnvironment;
  readonly #frames: FrameSender;
  readonly #subscription: Frames;
  readonly #writes: WriteThrottle;
  /** A player's is shared with its other sockets and its requests. */
  readonly #messages: { take(): boolean };
  /** For messages above the limit. A socket that uses this up too is not listening, and is closed. */
  readonly #warnings: TokenBucket;
  /** Answers keep the order of their messages, but the others do not wait for writes. */
  readonly #answered = { writes: Promise.resolve(), others: Promise.resolve() };
  #view: View;
  #hasWritten = false;

  constructor(socket: WebSocket, parameters: StreamParameters, environment: SessionEnvironment) {
    const { host, limits, waiting, log } = environment;
    const { player } = parameters;
    this.#sender = player ? `${player.id} ${randomUUID()}` : randomUUID();
    this.#parameters = parameters;
    this.#environment = environment;
    this.#view = parameters.view;
    this.#writes = new WriteThrottle(
      socket,
      Math.min(limits.maxQueuedWrites, player ? PLAYER_WRITES : Infinity),
      waiting,
    );
    this.#messages = player?.allowance ?? new TokenBucket(limits.maxMessagesPerSecond);
    this.#warnings = new TokenBucket(player?.allowance.perSecond ?? limits.maxMessagesPerSecond);
    this.#frames = new FrameSender(socket, {
      hasWindow: parameters.window !== undefined,
      maxBacklogBytes: limits.maxSocketBacklogBytes,
      log,
      onEnd: () => this.#end(),
    });
    socket.on('message', (data, isBinary) => this.#receive(data as Buffer, isBinary));
    socket.on('ping', () => this.#count()).on('pong', () => this.#count());
    const { worldId, view, after, window } = parameters;
    this.#subscription = host.subscribe(worldId, view, { after, window }, this.#frames);
    this.#frames.attach(this.#subscription);
  }

  #receive(data: Buffer, isBinary: boolean): void {
    if (this.#frames.hasEnded) return;
    if (this.#parameters.player && data.length > MAX_PLAYER_BYTES) {
      const problem = `A player's message may have at most ${MAX_PLAYER_BYTES} bytes.`;
      return this.#frames.end(CLOSE.tooLarge, new SocketError('invalid_message', problem));
    }
    let id: MessageId | undefined;
    let isWithinLimit: boolean | undefined;
    try {
      const bytes = parsedSizeOf(data.toString());
      const given = parse(data, isBinary);
      id = idOf(given);
      const message = check(given);
      // A good ack is free, since there is at most one for each frame.
      if (message.type === 'ack') return this.#frames.acknowledge(message.frames);
      if (!(isWithinLimit = this.#count())) throw this.#tooMany();
      const outcome = this.#writes.holding(bytes, () => this.#carryOut(message, id));
      this.#answer(message.type === 'subscribe' ? 'others' : 'writes', id, outcome);
    } catch (error) {
      if (isWithinLimit === undefined) this.#count();
      this.#answer('others', id, Promise.resolve(this.#failure(id, error)));
    }
  }

  #answer(line: 'writes' | 'others', id: MessageId | undefined, outcome: Promise<EncodedJson>): void {
    const answer = outcome.catch((error: unknown) => this.#failure(id, error));
    this.#answered[line] = this.#answered[line].then(async () => this.#frames.answer(await answer));
  }

  #failure(id: MessageId | undefined, error: unknown): string {
    return enveloped({ type: 'error', id }, failureOf(error, this.#environment.log));
  }

  /** Whether one more message is within the limit. */
  #count(): boolean {
    if (this.#messages.take()) return true;
    if (!this.#warnings.take()) this.#frames.end(CLOSE.policy, this.#tooMany());
    return false;
  }

  #tooMany(): SocketError {
    const limit =
      this.#parameters.player?.allowance.rule ??
      `This server's maxMessagesPerSecond is ${this.#environment.limits.maxMessagesPerSecond}.`;
    return new SocketError('too_many_messages', `${limit} Send fewer, or raise that limit.`);
  }

  async #carryOut(message: Exclude<Incoming, { type: 'ack' }>, id: MessageId | undefined): Promise<EncodedJson> {
    const { worldId, mayWrite, player } = this.#parameters;
    const { host } = this.#environment;
    const { type, ...request } = message;
    const envelope = { type: 'result', id };
    if (type === 'subscribe') {
      await this.#changeView(request as Subscription);
      return enveloped(envelope, { ok: true });
    }
    if (message.type === 'query') {
      const queries = [message.query];
      const ask = (): Promise<Results> =>
        player ? host.queryAs(worldId, player.id, queries) : host.query(worldId, queries);
      return enveloped(envelope, (await this.#inTurn(ask)).results[0]!);
    }
    if (player && type === 'step') throw new HttpError('forbidden', 'A player may not step its world.');
    if (!mayWrite && !player) {
      throw new HttpError('view_only', `The view token may only watch. A ${type} needs the full token.`);
    }
    this.#hasWritten = true;
    const sender = this.#sender;
    if (message.type !== 'command') {
      const reply = await this.#writes.run(() => host.json.step(worldId, request as Json, sender));
      return prependKeys({ ...envelope, ok: true }, reply);
    }
    const commands = [message.command];
    const { tick, results } = await this.#inTurn(() =>
      player ? host.sendAs(worldId, player.id, commands, sender) : host.send(worldId, commands, sender),
    );
    return enveloped(envelope, results[0]!, 'appliedTick' in results[0]! ? {} : { appliedTick: tick });
  }

  /** Queries are in line with the writes, so that a burst of them waits too. */
  #inTurn(request: () => Promise<Results>): Promise<Results> {
    const { player } = this.#parameters;
    return this.#writes.run(player ? () => player.allowance.run(request) : request).catch(withoutBatchIndex);
  }

  /** It goes to the world at once, so that it holds for the next message too. */
  async #changeView(subscription: Subscription): Promise<void> {
    const before = this.#view;
    const view = (this.#view = { ...viewOf(before.format, subscription, before.frameRate), player: before.player });
    try {
      await this.#subscription.changeView(view);
    } catch (error) {
      if (this.#view === view) this.#view = before;
      throw error;
    }
  }

  #end(): void {
    // In line, so that it also lets go of what the writes that still wait will take.
    if (this.#hasWritten) void this.#writes.run(() => this.#environment.host.disconnect(this.#sender));
  }
}

/** The envelope's keys come first, and win over those of a plugin's result. */
function enveloped(envelope: { type: string; id: MessageId | undefined }, ...contents: object[]): string {
  // Spreading them takes six times as long.
  return JSON.stringify(Object.assign({}, envelope, ...contents, envelope));
}

/** The host speaks of a batch, but the client sent one command or query. */
function withoutBatchIndex(error: unknown): never {
  const [list, place, ...rest] = (isCoded(error) && error.details.path) || [];
  throw isCoded(error) && place === 0 ? error.at([list === 'queries' ? 'query' : 'command', ...rest]) : error;
}
