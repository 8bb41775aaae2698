import { FrameError } from '../protocol/format.ts';
import {
  DEFAULT_RATE,
  type Failure,
  type Hello,
  type Json,
  type Result,
  type ServerMessage,
} from '../protocol/messages.ts';
import { queryOf } from './address.ts';
import { Connection } from './connection.ts';
import { ClientError } from './errors.ts';
import { FrameReader, type Frame } from './frame.ts';
import type { Interpolation } from './interpolate.ts';
import { Listeners } from './listeners.ts';
import { Playback } from './playback.ts';
import { Requests } from './requests.ts';
import type {
  Command,
  CommandResult,
  StepRequest,
  StepResult,
  StreamOptions,
  StreamSignals,
  StreamState,
  View,
} from './stream-types.ts';

const MIN_WINDOW = 4;
/** More ids than this may not fit in a URL. The socket then opens with none, and subscribes to them. */
const MAX_IDS_IN_URL = 200;
/** Reasons for closing that another socket would meet again. */
const FINAL_CODES = ['world_not_found', 'limit_exceeded', 'unauthorized'];

/** A live view of a world that outlasts lost connections. */
export class Stream {
  readonly #connection: Connection;
  readonly #format: string;
  readonly #givenWindow: number | undefined;
  readonly #requests = new Requests();
  readonly #playback = new Playback();
  readonly #listeners = new Listeners();
  #view: View;
  #after: number | undefined;
  #state: StreamState = 'connecting';
  #error: ClientError | undefined;
  #hello: Hello | undefined;
  #frame: Frame | undefined;
  #reader: FrameReader | undefined;
  #window = MIN_WINDOW;
  #received = 0;
  /** Until the socket has its ids, frames are not shown, and their events wait here for the first that is. */
  #held: Pick<Frame, 'events' | 'missed'> | undefined;
  #lacksIds = false;

  constructor({ url, token, world, format = 'binary', after, window, reconnect = true, ...view }: StreamOptions) {
    this.#format = format;
    this.#givenWindow = window;
    this.#after = after;
    this.#view = view;
    this.#connection = new Connection({ url, token }, world, reconnect, {
      query: () => this.#query(),
      receive: (data) => this.#receive(data),
      probe: () => this.#probe(),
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
    return this.#listeners.add(signal, listener);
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
    return (await this.#request({ type: 'command', command })) as CommandResult;
  }

  /** Asks a plugin a question. Rejects if it is malformed, or the socket is lost. */
  async query(query: Command): Promise<CommandResult> {
    return (await this.#request({ type: 'query', query })) as CommandResult;
  }

  /** Acts, advances and looks at a paused world. */
  async step(request: StepRequest = {}): Promise<StepResult> {
    return (await this.#request({ ...request, type: 'step' })) as StepResult;
  }

  /** Replaces the filters, once there is a socket. The pace stays unless it is given. Rejects for a bad filter. */
  subscribe(view: View): Promise<void> {
    return new Promise((resolve, reject) => {
      const keep = (): void => {
        const { rate, every } = view.rate === undefined && view.every === undefined ? this.#view : view;
        this.#view = { ...view, ...(rate !== undefined && { rate }), ...(every !== undefined && { every }) };
        resolve();
      };
      if (this.#state === 'closed') reject(this.#notConnected());
      else this.#post({ ...view, type: 'subscribe' }, keep, reject);
    });
  }

  /** Ends the stream. The server lets go of the keys and drives that it holds. */
  close(): void {
    if (this.#state === 'closed') return;
    this.#connection.close();
    this.#error = undefined;
    this.#end('closed');
  }

  #request(message: Json): Promise<Json> {
    // A key press from before an outage must not arrive after it.
    if (this.#state === 'reconnecting' || this.#state === 'closed') return Promise.reject(this.#notConnected());
    return new Promise((resolve, reject) => this.#post(message, resolve, reject));
  }

  #post(contents: Json, resolve: (result: Json) => void, reject: (error: ClientError) => void): void {
    // A copy, since it may wait. What JSON cannot hold throws here, to the caller.
    const message = this.#requests.add(JSON.parse(JSON.stringify(contents)) as Json, resolve, reject);
    if (this.#state === 'open') this.#connection.send(message);
  }

  /** Subscribing to the present view changes nothing, and is answered. */
  #probe(): void {
    if (this.#requests.unanswered.some(({ type }) => type === 'subscribe')) return;
    this.#connection.send({ ...this.#view, type: 'subscribe', id: 'probe' });
  }

  #query(): URLSearchParams {
    this.#window = this.#givenWindow ?? Math.max(MIN_WINDOW, Math.ceil((this.#view.rate ?? DEFAULT_RATE) / 4));
    this.#received = 0;
    this.#held = undefined;
    this.#lacksIds = (this.#view.ids?.length ?? 0) > MAX_IDS_IN_URL;
    const ids = this.#lacksIds ? [] : this.#view.ids;
    return queryOf({ ...this.#view, ids, format: this.#format, after: this.#after, window: this.#window });
  }

  #receive(data: string | Uint8Array): void {
    let message: Frame | Exclude<ServerMessage, { type: 'tick' }>;
    try {
      message = this.#read(data);
    } catch (error) {
      const reason = error instanceof FrameError ? error.message : 'The server sent a message that cannot be read.';
      return this.#connection.drop(new ClientError('invalid_frame', reason));
    }
    if ('creatures' in message && !('type' in message)) this.#onFrame(message);
    else if (message.type === 'hello') this.#onHello(message);
    else if (message.type === 'error' && message.id === undefined) {
      // It answers no message, so it is the reason why the server is closing the socket.
      this.#connection.drop(new ClientError(message.code, message.message), FINAL_CODES.includes(message.code));
    } else if (message.type === 'result' || message.type === 'error') this.#answer(message);
  }

  #answer(message: Result | Failure): void {
    if (message.id !== 'ids') this.#requests.answer(message);
    else if (message.type === 'result') this.#lacksIds = false;
    else this.#connection.drop(new ClientError(message.code, message.message), true);
  }

  #read(data: string | Uint8Array): Frame | Exclude<ServerMessage, { type: 'tick' }> {
    if (typeof data !== 'string') return this.#reader!.readBinary(data);
    const message = JSON.parse(data) as ServerMessage;
    if (message.type === 'hello') this.#reader = new FrameReader(message);
    return message.type === 'tick' ? this.#reader!.readJson(message) : message;
  }

  #onHello(hello: Hello): void {
    this.#hello = hello;
    this.#frame = this.#error = undefined;
    if (this.#state !== 'open') {
      if (this.#lacksIds) this.#connection.send({ ...this.#view, type: 'subscribe', id: 'ids' });
      for (const message of this.#requests.unanswered) this.#connection.send(message);
    }
    this.#setState('open');
    this.#listeners.emit('hello', hello);
  }

  #onFrame(latest: Frame): void {
    this.#received++;
    // Twice for each window keeps it open at the least cost.
    if (this.#received % Math.ceil(this.#window / 2) === 0) {
      this.#connection.send({ type: 'ack', frames: this.#received });
    }
    const held = this.#held;
    const frame = held
      ? { ...latest, events: [...held.events, ...latest.events], missed: held.missed + latest.missed }
      : latest;
    this.#held = this.#lacksIds ? frame : undefined;
    if (this.#held) return;
    this.#frame = frame;
    this.#after = frame.seq;
    this.#playback.add(frame, performance.now());
    this.#connection.confirm();
    this.#listeners.emit('frame', frame);
    for (const event of frame.events) this.#listeners.emit('event', event);
  }

  #lost(error: ClientError, isFinal: boolean): void {
    this.#error = error;
    this.#end(isFinal ? 'closed' : 'reconnecting');
    this.#listeners.emit('error', error);
  }

  #end(state: StreamState): void {
    this.#reader = undefined;
    this.#playback.cut();
    this.#requests.rejectAll(this.#notConnected(), state === 'closed' ? undefined : 'subscribe');
    this.#setState(state);
  }

  #notConnected(): ClientError {
    return this.#error ?? new ClientError('not_connected', 'The stream is closed.');
  }

  #setState(state: StreamState): void {
    if (state !== this.#state) this.#listeners.emit('state', (this.#state = state));
  }
}
