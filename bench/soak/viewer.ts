import { once } from 'node:events';
import { WebSocket } from 'ws';

const HANDSHAKE_MS = 60_000;
const SERVER_FAULT = 1011;

export type Format = 'json' | 'binary' | 'foxglove';

/** A socket on a world, which reads all that comes and keeps nothing. */
export class Viewer {
  readonly format: Format;
  messages = 0;
  readonly #socket: WebSocket;
  readonly #closed: Promise<unknown>;

  /** `world` is the world's URL. */
  constructor(world: string, format: Format, query: string, onFault: (fault: string) => void) {
    this.format = format;
    const url = format === 'foxglove' ? `${world}/foxglove?${query}` : `${world}/stream?format=${format}&${query}`;
    const protocols = format === 'foxglove' ? ['foxglove.websocket.v1'] : [];
    this.#socket = new WebSocket(url.replace('http', 'ws'), protocols, { handshakeTimeout: HANDSHAKE_MS });
    this.#closed = new Promise((resolve) => this.#socket.on('close', resolve));
    this.#socket.on('error', ({ message }) => {
      // The server cuts off a reader that stalls.
      if (!this.#socket.isPaused) onFault(`${url}: ${message}`);
    });
    this.#socket.on('close', (code) => code === SERVER_FAULT && onFault(`${url} was closed with ${code}.`));
    this.#socket.on('message', (data: Buffer, isBinary) => {
      this.messages++;
      if (isBinary) return;
      if (data.includes('"internal_error"')) onFault(`${url} was sent ${data.toString()}`);
      if (format === 'foxglove') this.#takeOffer(data.toString());
    });
  }

  get isOpen(): boolean {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  async opened(): Promise<this> {
    await once(this.#socket, 'open');
    return this;
  }

  send(message: object): void {
    this.#socket.send(JSON.stringify(message));
  }

  /** Stops reading, for good. */
  stall(): void {
    this.#socket.pause();
  }

  /** Says goodbye, or just goes. One that has stalled would never hear the answer. */
  async leave(isAbrupt: boolean): Promise<void> {
    if (isAbrupt || this.#socket.isPaused) this.#socket.terminate();
    else this.#socket.close();
    await this.#closed;
  }

  #takeOffer(text: string): void {
    const { op, channels } = JSON.parse(text) as { op: string; channels: { id: number }[] };
    if (op !== 'advertise') return;
    this.send({ op: 'subscribe', subscriptions: channels.map(({ id }) => ({ id, channelId: id })) });
  }
}
