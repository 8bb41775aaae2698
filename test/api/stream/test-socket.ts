import { once } from 'node:events';
import { definePlugin, field } from 'wildtick';
import type { ServerOptions } from 'wildtick/server';
import WebSocket from 'ws';
import { startServer, type TestServer } from '../../support/server.ts';

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- tests reach into messages of every shape
export type Message = any;

export const WORLD = '/v1/worlds/w';

/** Three creatures that stand still for their first two seconds. */
export const TRIO = {
  creatures: [
    { species: 'embrix', personality: 'bold', x: 0, z: 0 },
    { species: 'voltik', personality: 'lazy', x: 10, z: 0 },
    { species: 'voltik', personality: 'bold', x: 40, z: 40 },
  ],
};

/** A user's plugin with a field of every type, and things that come, drift and go. */
const sparks = definePlugin(
  {
    name: 'sparks',
    fields: {
      charge: field.number(),
      heat: field.number({ precision: 0.25 }),
      count: field.integer(),
      lit: field.flag(),
      mood: field.choice(['calm', 'wild']),
      friend: field.creature(),
    },
    things: { ember: { color: '#ff8800', radius: 0.3, fields: { age: field.integer() } } },
    commands: { spoil: {}, explode: {} },
  },
  {
    step({ count, tick, random, fields, things: { ember } }) {
      for (let i = 0; i < count; i++) {
        fields.charge[i] = random(i);
        fields.heat[i]! += 0.1;
        fields.count[i]! -= 3;
        fields.lit[i] = fields.mood[i] = (tick + i) % 2;
        fields.friend[i] = i - 1;
      }
      for (let n = 0; n < ember.count; n++) {
        ember.x[n]! += 0.013;
        if (++ember.fields.age[n]! > 9) ember.remove(n);
      }
      if (tick % 3 === 0) ember.spawn({ x: 40 * random() - 20, z: 40 * random() - 20 });
    },
    commands: {
      spoil({ fields }) {
        fields.heat.set([NaN, Infinity]);
      },
      explode() {
        throw new Error('Bang.');
      },
    },
  },
);

/** A server with the paused world `w`. */
export async function serveWorld(scenario: object = TRIO, options: ServerOptions = {}): Promise<TestServer> {
  const server = await startServer({ catalog: [sparks], ...options });
  await server.host.create(scenario, 'w');
  return server;
}

/** A plain socket that keeps what it gets. A binary frame is `{ type: 'binary', bytes }`. */
export class TestSocket {
  readonly socket: WebSocket;
  readonly messages: Message[] = [];
  /** The close code. */
  readonly closed: Promise<number>;
  #read = 0;
  #lastId = 0;

  constructor({ url }: { url: string }, query = '', options: WebSocket.ClientOptions = {}) {
    this.socket = new WebSocket(`${url.replace('http', 'ws')}${WORLD}/stream?${query}`, options);
    this.socket.on('message', (bytes: Buffer, isBinary) => {
      this.messages.push(isBinary ? { type: 'binary', bytes } : JSON.parse(bytes.toString()));
    });
    this.socket.on('error', () => {});
    this.closed = new Promise((resolve) => this.socket.on('close', resolve));
  }

  /** A socket that has had its hello and its first frame. */
  static async open(...args: ConstructorParameters<typeof TestSocket>): Promise<TestSocket> {
    const client = new TestSocket(...args);
    await client.next(({ type }) => type === 'tick' || type === 'binary');
    return client;
  }

  ofType(wanted: string): Message[] {
    return this.messages.filter(({ type }) => type === wanted);
  }

  /** The first message after the one that it last returned that has this type, or passes this test. */
  async next(wanted: string | ((message: Message) => boolean)): Promise<Message> {
    const test = typeof wanted === 'string' ? ({ type }: Message) => type === wanted : wanted;
    this.#read = (await this.#find(test, this.#read)) + 1;
    return this.messages[this.#read - 1];
  }

  frameAt(tick: number): Promise<Message> {
    return this.next((message) => message.type === 'tick' && message.tick === tick);
  }

  /** Sends a message under a new id, and waits for its answer. */
  async ask(message: object): Promise<Message> {
    const id = ++this.#lastId;
    this.socket.send(JSON.stringify({ ...message, id }));
    return this.messages[await this.#find((answer) => answer.id === id, this.messages.length)];
  }

  command(command: object): Promise<Message> {
    return this.ask({ type: 'command', command });
  }

  async #find(test: (message: Message) => boolean, start: number): Promise<number> {
    for (let at = start; ; at++) {
      if (at === this.messages.length && !(await this.#awaitMessage())) {
        throw new Error(`The socket closed after ${JSON.stringify(this.messages.at(-1))?.slice(0, 300)}.`);
      }
      if (test(this.messages[at])) return at;
    }
  }

  #awaitMessage(): Promise<boolean> {
    return Promise.race([once(this.socket, 'message').then(() => true), this.closed.then(() => false)]);
  }
}

/** The status and the problem with which the server refuses a handshake. */
export async function refusalOf(...args: ConstructorParameters<typeof TestSocket>): Promise<Message> {
  const { socket } = new TestSocket(...args);
  const [, response] = await once(socket, 'unexpected-response');
  return JSON.parse(Buffer.concat(await response.toArray()).toString());
}

/** The value of a metric without labels. */
export async function metricOf({ call }: TestServer, name: string): Promise<number> {
  const { body } = await call('GET', '/metrics');
  return Number(new RegExp(`^${name} (.*)$`, 'm').exec(body)![1]);
}
