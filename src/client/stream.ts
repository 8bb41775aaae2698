import { FrameError } from '../protocol/format.ts';
import { DEFAULT_RATE } from '../protocol/messages.ts';
import type { Filters, Hello, Json, ServerMessage, StreamEvent, Subscription } from '../protocol/messages.ts';
import type { ServerAddress } from './address.ts';
import { Connection } from './connection.ts';
import { ClientError } from './errors.ts';
import { FrameReader, type Frame } from './frame.ts';
import type { Interpolation } from './interpolate.ts';
import { Playback } from './playback.ts';
import { Requests } from './requests.ts';

/** Which part of a world to watch, and how often. */
export type View = Omit<Subscription, 'layout'>;

export interface StreamOptions extends ServerAddress, View {
  /** The id of the world. */
  readonly world: string;
  /** `binary` by default. `json` is exact, and far larger. */
  readonly format?: 'binary' | 'json';
  /** Starts with the events that follow this `seq`. */
  readonly after?: number;
  /** How many frames may be on their way. By default a quarter of a second's, and no limit with `every`. */
  readonly window?: number;
  /** True by default. */
  readonly reconnect?: boolean;
}

export type StreamState = 'connecting' | 'open' | 'reconnecting' | 'closed';

/** What a stream tells its listeners. */
export interface StreamSignals {
  hello: Hello;
  frame: Frame;
  /** Each event of a frame, after that frame. */
  event: StreamEvent;
  state: StreamState;
  error: ClientError;
}

export type Command = { readonly type: string } & Json;

export type CommandResult =
  ({ readonly ok: true } & Json) | { readonly ok: false; readonly code: string; readonly message: string };

/** The body of `POST /v1/worlds/{id}/step`. */
export interface StepRequest {
  readonly ticks?: number;
  readonly commands?: readonly Command[];
  readonly observe?: Filters & Json;
  readonly expectTick?: number;
  readonly expectEpoch?: number;
  readonly requestId?: string;
}

/** Its reply. */
export type StepResult = {
  readonly tick: number;
  readonly time: number;
  readonly results: readonly CommandResult[];
  readonly events: readonly StreamEvent[];
  readonly missed: number;
} & Json;

const SMALLEST_WINDOW = 4;

/** Starts to watch a world. */
export function openStream(options: StreamOptions): Stream {
  return new Stream(options);
}

/** A live view of a world that outlasts lost connections. */
export class Stream {
  readonly #connection: Connection;
  readonly #format: string;
  readonly #givenWindow: number | undefined;
  readonly #requests = new Requests();
  readonly #playback = new Playback();
  readonly #listeners = new Set<{ readonly signal: string; readonly listener: (value: never) => void }>();
  /** Messages that wait for the socket to open. */
  #unsent: object[] = [];
  #view: View;
  #after: number | undefined;
  #state: StreamState = 'connecting';
  #error: ClientError | undefined;
  #hello: Hello | undefined;
  #frame: Frame | undefined;
  #reader: FrameReader | undefined;
  #window: number | undefined;
  #received = 0;

  constructor({ url, token, world, format = 'binary', after, window, reconnect = true, ...view }: StreamOptions) {
    this.#format = format;
    this.#givenWindow = window;
    this.#after = after;
    this.#view = view;
    this.#connection = new Connection({ url, token }, world, reconnect, {
      query: () => this.#query(),
      receive: (data) => this.#receive(data),
      lost: (error, isFinal) => this.#lost(error, isFinal),
    });
  }

  get state(): StreamState {
    return this.#state;
  }

  /** Why it is reconnecting, or has closed by itself. */
  get error(): ClientError | undefined {
    return this.#error;
  }

  /** The latest `hello`. */
  get hello(): Hello | undefined {
    return this.#hello;
  }

  /** The latest frame since that `hello`. */
  get frame(): Frame | undefined {
    return this.#frame;
  }

  /** Adds a listener, and returns the function that removes it. */
  on<Signal extends keyof StreamSignals>(signal: Signal, listener: (value: StreamSignals[Signal]) => void): () => void {
    const entry = { signal, listener };
    this.#listeners.add(entry);
    return () => void this.#listeners.delete(entry);
  }

  /** The latest frame if it passes the test, or else the next that does. Rejects if the stream closes first. */
  until(test: (frame: Frame) => boolean = () => true): Promise<Frame> {
    return new Promise((resolve, reject) => {
      const look = (): void => {
        try {
          if (this.#frame && test(this.#frame)) resolve(this.#frame);
          else if (this.#state === 'closed') reject(this.#notConnected());
          else return;
        } catch (error) {
          reject(error instanceof Error ? error : new Error(String(error)));
        }
        for (const stop of stops) stop();
      };
      const stops = [this.on('frame', look), this.on('state', look)];
      look();
    });
  }

  /** What to draw now: a blend of the latest frames. `now` is on the clock of `performance.now()`. */
  sample(now = performance.now(), options?: Interpolation): Frame | undefined {
    return this.#playback.sample(now, options);
  }

  /** Rejects if the command is malformed, or the socket is lost. A command is never sent twice. */
  async send(command: Command): Promise<CommandResult> {
    return (await this.#ask({ type: 'command', command })) as CommandResult;
  }

  /** Acts, advances and looks at a paused world. */
  async step(request: StepRequest = {}): Promise<StepResult> {
    return (await this.#ask({ ...request, type: 'step' })) as StepResult;
  }

  /** Replaces the filters. The pace stays unless `rate` or `every` is given. Rejects if the server turns them down. */
  async subscribe(view: View): Promise<void> {
    const keep = (): void => {
      const { rate, every } = view.rate === undefined && view.every === undefined ? this.#view : view;
      this.#view = { ...view, ...(rate !== undefined && { rate }), ...(every !== undefined && { every }) };
    };
    if (this.#state === 'closed') throw this.#notConnected();
    await this.#requests.ask((id) => this.#post({ ...view, type: 'subscribe', id }), keep);
  }

  /** Ends the stream. The server lets go of the keys and drives that it holds. */
  close(): void {
    if (this.#state === 'closed') return;
    this.#connection.close();
    this.#error = undefined;
    this.#end('closed');
  }

  #ask(message: Json): Promise<Json> {
    // A key press from before an outage must not arrive after it.
    if (this.#state === 'reconnecting' || this.#state === 'closed') return Promise.reject(this.#notConnected());
    return this.#requests.ask((id) => this.#post({ ...message, id }));
  }

  #post(message: object): void {
    if (this.#state === 'open') this.#connection.send(message);
    else this.#unsent.push(message);
  }

  #query(): URLSearchParams {
    const { rate = DEFAULT_RATE, every } = this.#view;
    const usual = every === undefined ? Math.max(SMALLEST_WINDOW, Math.ceil(rate / 4)) : undefined;
    this.#window = this.#givenWindow ?? usual;
    this.#received = 0;
    const query = { ...this.#view, format: this.#format, after: this.#after, window: this.#window };
    const given = Object.entries(query).filter(([, value]) => value !== undefined);
    return new URLSearchParams(given.map(([key, value]): [string, string] => [key, String(value)]));
  }

  #receive(data: string | Uint8Array): void {
    let message: Frame | Exclude<ServerMessage, { type: 'tick' }>;
    try {
      message = this.#read(data);
    } catch (error) {
      const reason = error instanceof FrameError ? error.message : 'The server sent a message that cannot be read.';
      return this.#connection.drop(new ClientError('invalid_frame', reason));
    }
    if ('creatures' in message && !('type' in message)) this.#show(message);
    else if (message.type === 'hello') this.#greet(message);
    else if (message.type === 'result') this.#requests.answer(message);
    else if (message.type === 'error' && !this.#requests.answer(message)) {
      this.#tell('error', new ClientError(message.code, message.message));
    }
  }

  #read(data: string | Uint8Array): Frame | Exclude<ServerMessage, { type: 'tick' }> {
    if (typeof data !== 'string') return this.#reader!.readBinary(data);
    const message = JSON.parse(data) as ServerMessage;
    if (message.type === 'hello') this.#reader = new FrameReader(message);
    return message.type === 'tick' ? this.#reader!.readJson(message) : message;
  }

  #greet(hello: Hello): void {
    this.#hello = hello;
    this.#frame = this.#error = undefined;
    for (const message of this.#unsent.splice(0)) this.#connection.send(message);
    this.#enter('open');
    this.#tell('hello', hello);
  }

  #show(frame: Frame): void {
    this.#frame = frame;
    this.#after = frame.seq;
    this.#playback.add(frame, performance.now());
    this.#connection.confirm();
    this.#received++;
    // Twice for each window keeps it open at the least cost.
    if (this.#window && this.#received % Math.ceil(this.#window / 2) === 0) {
      this.#connection.send({ type: 'ack', frames: this.#received });
    }
    this.#tell('frame', frame);
    for (const event of frame.events) this.#tell('event', event);
  }

  #lost(error: ClientError, isFinal: boolean): void {
    this.#error = error;
    this.#end(isFinal ? 'closed' : 'reconnecting');
    this.#tell('error', error);
  }

  #end(state: StreamState): void {
    this.#reader = undefined;
    this.#playback.cut();
    this.#unsent = [];
    this.#requests.rejectAll(this.#notConnected());
    this.#enter(state);
  }

  #notConnected(): ClientError {
    return this.#error ?? new ClientError('not_connected', 'The stream is closed.');
  }

  #enter(state: StreamState): void {
    if (state !== this.#state) this.#tell('state', (this.#state = state));
  }

  #tell<Signal extends keyof StreamSignals>(signal: Signal, value: StreamSignals[Signal]): void {
    for (const entry of [...this.#listeners]) if (entry.signal === signal) entry.listener(value as never);
  }
}
