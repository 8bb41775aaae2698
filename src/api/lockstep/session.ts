import type { FastifyBaseLogger } from 'fastify';
import type { WebSocket } from 'ws';
import { validator } from '../../core/schema/validate.ts';
import type { Host } from '../../host/host.ts';
import { Open } from '../../protocol/lockstep.ts';
import { CLOSE } from '../../protocol/messages.ts';
import type { ByteBudget } from '../byte-budget.ts';
import type { ServerContext } from '../context.ts';
import { parsedSizeOf } from '../json-size.ts';
import type { ServerLimits } from '../limits.ts';
import { failureOf, SocketError } from '../stream/errors.ts';
import { parse } from '../stream/incoming.ts';
import { TokenBucket } from '../stream/token-bucket.ts';
import { TaskWorlds } from './worlds.ts';

const checkOpen = validator<Open>(Open, { code: 'invalid_argument' });

/** One socket from open to close. The two sides take turns, so each message gets exactly one answer. */
export class LockstepSession {
  readonly #socket: WebSocket;
  readonly #host: Host;
  readonly #limits: ServerLimits;
  readonly #waiting: ByteBudget;
  readonly #log: FastifyBaseLogger;
  readonly #messages: TokenBucket;
  #worlds: TaskWorlds | undefined;
  #isAnswering = false;
  #hasEnded = false;

  constructor(socket: WebSocket, { host, limits, waiting }: ServerContext, log: FastifyBaseLogger) {
    this.#socket = socket;
    this.#host = host;
    this.#limits = limits;
    this.#waiting = waiting;
    this.#log = log;
    this.#messages = new TokenBucket(limits.maxMessagesPerSecond);
    socket.on('message', (data, isBinary) => void this.#receive(data as Buffer, isBinary));
    socket.on('ping', () => this.#admit());
    socket.on('close', () => this.#end());
  }

  async #receive(data: Buffer, isBinary: boolean): Promise<void> {
    if (!this.#admit()) return;
    if (this.#isAnswering) {
      return this.#refuse(
        CLOSE.policy,
        new SocketError('invalid_message', 'Wait for each answer before you send again.'),
      );
    }
    this.#isAnswering = true;
    const answer = await this.#answer(data, isBinary).catch((error: unknown) => failureOf(error, this.#log));
    this.#isAnswering = false;
    if (this.#hasEnded) this.#end();
    else this.#socket.send(answer instanceof Buffer ? answer : JSON.stringify(answer));
  }

  async #answer(data: Buffer, isBinary: boolean): Promise<object> {
    const release = this.#waiting.take(isBinary ? data.length : parsedSizeOf(data.toString()));
    try {
      return await this.#carryOut(data, isBinary);
    } finally {
      release();
    }
  }

  async #carryOut(data: Buffer, isBinary: boolean): Promise<object> {
    if (this.#worlds && isBinary) return this.#worlds.step(data);
    if (this.#worlds) throw new SocketError('invalid_message', 'The task is open. Send steps, which are binary.');
    if (isBinary) throw new SocketError('invalid_message', 'First send { "type": "open", "task": … } as text.');
    this.#worlds = await TaskWorlds.open(this.#host, checkOpen(parse(data, false)));
    return this.#worlds.ready;
  }

  /** Closes a socket that is above a limit. */
  #admit(): boolean {
    const { maxMessagesPerSecond, maxSocketBacklogBytes } = this.#limits;
    if (this.#hasEnded) return false;
    if (!this.#messages.take()) {
      const problem = `This server's maxMessagesPerSecond is ${maxMessagesPerSecond}. Send fewer, or raise that limit.`;
      this.#refuse(CLOSE.policy, new SocketError('too_many_messages', problem));
    } else if (this.#socket.bufferedAmount > maxSocketBacklogBytes) {
      this.#refuse(CLOSE.behind, new SocketError('reader_behind', 'Read each answer before you send again.'));
    }
    return !this.#hasEnded;
  }

  #refuse(code: number, error: SocketError): void {
    this.#socket.send(JSON.stringify(failureOf(error, this.#log)));
    this.#socket.close(code);
    this.#end();
  }

  #end(): void {
    this.#hasEnded = true;
    void this.#worlds?.close();
    this.#worlds = undefined;
  }
}
