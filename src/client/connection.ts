import { baseOf, headersOf, type ServerAddress } from './address.ts';
import { ClientError, errorOfReply } from './errors.ts';
import { socketClass, type Socket } from './socket.ts';

/** In milliseconds. Each failed attempt doubles the wait, up to the longest. */
const FIRST_WAIT = 200;
const MAX_WAIT = 5000;
const CONNECT_TIMEOUT = 10_000;
/** A socket that is silent for this long is probed, and dropped if that goes on. */
const SILENCE = 15_000;

/** A socket's `readyState`. */
const OPEN = 1;

/** Refusals that another attempt would meet again. */
const FINAL_STATUSES = [400, 401, 403, 404, 414, 431];

/** What a connection needs from its stream. */
interface ConnectionListener {
  /** The query of the next attempt. */
  query(): URLSearchParams;
  receive(data: string | Uint8Array): void;
  /** Should make the server say something. */
  probe(): void;
  /** The socket is gone, or none could be opened. Unless that `isFinal`, another attempt follows. */
  lost(error: ClientError, isFinal: boolean): void;
}

/** Keeps one socket open to a world, opening another when it is lost. */
export class Connection {
  readonly #server: ServerAddress;
  readonly #url: string;
  readonly #listener: ConnectionListener;
  readonly #reconnects: boolean;
  readonly #ending = new AbortController();
  #socket: Socket | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #watchdog: ReturnType<typeof setInterval> | undefined;
  #failures = 0;
  /** How often the socket was checked since its last message. */
  #checks = 0;

  constructor(server: ServerAddress, world: string, reconnects: boolean, listener: ConnectionListener) {
    this.#server = server;
    this.#url = `${baseOf(server)}/v1/worlds/${encodeURIComponent(world)}/stream`;
    this.#listener = listener;
    this.#reconnects = reconnects;
    void this.#open();
  }

  send(message: object): void {
    // A browser logs an error for each message on a socket that is closing. The listener hears of the loss next.
    if (this.#socket?.readyState === OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** The socket has proved good, so the next loss starts with a short wait again. */
  confirm(): void {
    this.#failures = 0;
  }

  /** Gives up on this socket. */
  drop(error: ClientError, isFinal = false): void {
    if (this.#ending.signal.aborted) return;
    this.#release();
    const ends = isFinal || !this.#reconnects;
    if (ends) this.close();
    else {
      // Jitter keeps the viewers of a restarted server from all coming back at once.
      const wait = Math.min(MAX_WAIT, FIRST_WAIT * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
      this.#timer = setTimeout(() => void this.#open(), wait);
    }
    this.#listener.lost(error, ends);
  }

  close(): void {
    this.#ending.abort();
    this.#release();
  }

  async #open(): Promise<void> {
    const WebSocket = await socketClass();
    if (this.#ending.signal.aborted) return;
    const query = this.#listener.query();
    const plainUrl = `${this.#url}?${query.toString()}`;
    if (this.#server.token) query.set('token', this.#server.token);
    try {
      this.#listen(new WebSocket(`${this.#url.replace(/^http/, 'ws')}?${query.toString()}`), plainUrl);
    } catch {
      // The platform's own message would quote the token.
      this.drop(new ClientError('not_connected', `No socket may be opened to ${this.#url}.`), true);
    }
  }

  #listen(socket: Socket, plainUrl: string): void {
    let hasReceived = false;
    this.#socket = socket;
    this.#timer = setTimeout(() => this.drop(this.#unreachable()), CONNECT_TIMEOUT);
    socket.binaryType = 'arraybuffer';
    socket.onmessage = ({ data }) => {
      if (!hasReceived) this.#watchSilence();
      hasReceived = true;
      this.#checks = 0;
      this.#listener.receive(typeof data === 'string' ? data : new Uint8Array(data as ArrayBuffer));
    };
    // Some platforms report a failed handshake as an error alone.
    socket.onerror = () => void (hasReceived || this.#explain(plainUrl));
    socket.onclose = ({ code, reason }) => {
      if (!hasReceived) return void this.#explain(plainUrl);
      this.drop(new ClientError('not_connected', `The socket closed with code ${code}. ${reason}`.trim()));
    };
  }

  /** A network can drop a connection without a word, and a page is not told of pings. */
  #watchSilence(): void {
    clearTimeout(this.#timer);
    this.#watchdog = setInterval(() => {
      if (++this.#checks === 2) this.#listener.probe();
      else if (this.#checks > 2) this.drop(new ClientError('not_connected', 'The server has fallen silent.'));
    }, SILENCE);
  }

  /** A WebSocket hides why it was refused. A plain request to the same address is told. */
  async #explain(url: string): Promise<void> {
    this.#release();
    const request = new AbortController();
    const abort = (): void => request.abort();
    this.#timer = setTimeout(abort, CONNECT_TIMEOUT);
    this.#ending.signal.addEventListener('abort', abort);
    // The server may be back by now. Its 426 would show as an error in a browser's console, and its 204 does not.
    const headers = { ...headersOf(this.#server), prefer: 'return=minimal' };
    const response = await fetch(url, { headers, signal: request.signal }).catch(() => {});
    const body: unknown = await response?.json().catch(() => {});
    this.#ending.signal.removeEventListener('abort', abort);
    if (!response || response.ok || response.status === 426) this.drop(this.#unreachable());
    else this.drop(errorOfReply(body, response), FINAL_STATUSES.includes(response.status));
  }

  #unreachable(): ClientError {
    const hint = 'Is the server running, and does it allow this origin?';
    return new ClientError('not_connected', `No socket could be opened to ${this.#url}. ${hint}`);
  }

  #release(): void {
    clearTimeout(this.#timer);
    clearInterval(this.#watchdog);
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = undefined;
    socket.onmessage = socket.onclose = null;
    // `ws` throws an error that nobody listens for.
    socket.onerror = () => {};
    socket.close(1000);
  }
}
