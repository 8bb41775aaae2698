import type { ServerLimits } from './limits.ts';
import { HttpError } from './problems.ts';
import { TokenBucket } from './stream/token-bucket.ts';

/** Bytes in a player's message or body. With its rate, that bounds the time which parsing them takes. */
export const MAX_PLAYER_BYTES = 64 * 1024;
/** How many of a player's requests may wait for its world, which leaves the rest of maxQueuedWrites to others. */
const MAX_PLAYER_IN_FLIGHT = 32;
/** An allowance that has rested for so long is full again, and need not be kept. */
const IDLE_MS = 1000;

/** What one player may use, over all of its sockets and requests. */
export class Allowance {
  readonly #limits: ServerLimits;
  readonly #messages: TokenBucket;
  #sockets = 0;
  #inFlight = 0;
  #usedAt = performance.now();

  constructor(limits: ServerLimits) {
    this.#limits = limits;
    this.#messages = new TokenBucket(this.perSecond);
  }

  get perSecond(): number {
    return Math.min(this.#limits.maxPlayerMessagesPerSecond, this.#limits.maxMessagesPerSecond);
  }

  /** The limit on messages, in words. */
  get rule(): string {
    const name =
      this.perSecond < this.#limits.maxPlayerMessagesPerSecond ? 'maxMessagesPerSecond' : 'maxPlayerMessagesPerSecond';
    return `This server's ${name} is ${this.perSecond}.`;
  }

  get isIdle(): boolean {
    return this.#sockets === 0 && this.#inFlight === 0 && performance.now() - this.#usedAt > IDLE_MS;
  }

  /** Whether so many more messages are within the limit. */
  take(count = 1): boolean {
    this.#usedAt = performance.now();
    return this.#messages.take(count);
  }

  /** Like `take`, but it throws. */
  charge(count = 1): void {
    if (!this.take(count)) throw new HttpError('too_many_requests', `${this.rule} Send fewer, or raise that limit.`);
  }

  /** Counts a socket until the function that it returns is called. */
  openSocket(): () => void {
    const { maxPlayerSockets } = this.#limits;
    if (this.#sockets >= maxPlayerSockets) {
      const problem = `This server's maxPlayerSockets is ${maxPlayerSockets}.`;
      throw new HttpError('too_many_sockets', `${problem} Close one, or raise that limit.`);
    }
    this.#sockets++;
    return () => void this.#sockets--;
  }

  /** Does an HTTP request for a batch, in which each command or query counts as a message. One has been counted. */
  runBatch<Result>(batch: unknown, request: () => Promise<Result>): Promise<Result> {
    if (Array.isArray(batch) && batch.length > 1) this.charge(batch.length - 1);
    return this.run(request);
  }

  async run<Result>(request: () => Promise<Result>): Promise<Result> {
    if (this.#inFlight >= MAX_PLAYER_IN_FLIGHT) {
      throw new HttpError(
        'world_busy',
        `${MAX_PLAYER_IN_FLIGHT} requests of this player wait for the world. Wait for their replies.`,
      );
    }
    this.#inFlight++;
    try {
      return await request();
    } finally {
      this.#inFlight--;
    }
  }
}

/** The allowance of each player that is active. */
export class Allowances {
  readonly #limits: ServerLimits;
  readonly #byPlayer = new Map<string, Allowance>();
  #sweptAt = performance.now();

  constructor(limits: ServerLimits) {
    this.#limits = limits;
  }

  of(world: string, player: string): Allowance {
    if (performance.now() - this.#sweptAt > IDLE_MS) {
      for (const [key, { isIdle }] of this.#byPlayer) if (isIdle) this.#byPlayer.delete(key);
      this.#sweptAt = performance.now();
    }
    const key = `${world} ${player}`;
    if (!this.#byPlayer.has(key)) this.#byPlayer.set(key, new Allowance(this.#limits));
    return this.#byPlayer.get(key)!;
  }
}
