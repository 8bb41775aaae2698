import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type { Schemas } from 'wildtick/client';
import { WebSocket } from 'ws';
import type { EditedPlugin } from './edited-plugin.ts';
import type { SeededRandom } from './random.ts';
import type { Server } from './server.ts';
import { Viewer, type Format } from './viewer.ts';

const MAX_WORLDS = 5;
const MAX_VIEWERS = 8;
const PATIENCE_MS = 60_000;
/** Time for the server to see that sockets have gone, and to send the frames that it still owes. */
const SETTLE_MS = 1000;

const GROUND = ['collision', 'navigation', 'perception', 'steering'];

/** The world that stays for the whole soak, and so shows what grows with a world's age. */
const LASTING = 'default';

/** Its viewers, which show what grows with a socket's age. The last never acknowledges a frame. */
const RESIDENTS: readonly (readonly [Format, string])[] = [
  ['json', 'rate=2'],
  ['binary', 'rate=10'],
  ['foxglove', 'rate=2'],
  ['binary', 'window=2'],
];

const RIGHTS = {
  commands: ['movement.goTo', 'stance.key'],
  queries: ['perception.rays'],
  fields: ['x', 'z', 'energy'],
};

/** The users of a server: their worlds and viewers, of which there are never more than a few. */
export class Users {
  readonly random: SeededRandom;
  readonly edited: EditedPlugin;
  readonly viewers: Viewer[] = [];
  readonly #worlds: string[] = [];
  readonly #residents: Viewer[] = [];
  readonly #url: string;
  readonly #onFault: (fault: string) => void;
  readonly #token: string;
  /** The ids of the plugins that `--plugin` gave. */
  #ownPlugins: string[] = [];
  #named = 0;

  constructor(url: string, { token, edited }: Server, random: SeededRandom, onFault: (fault: string) => void) {
    this.#token = token;
    this.edited = edited;
    this.#url = url;
    this.random = random;
    this.#onFault = onFault;
  }

  async arrive(): Promise<void> {
    const plugins = await this.plugins();
    this.#ownPlugins = plugins.filter(({ builtIn, id }) => !builtIn && id !== this.edited.id).map(({ id }) => id);
    await this.call('PATCH', `/v1/worlds/${LASTING}/scenario`, { addPlugins: this.pluginsAddedTo(LASTING) });
    await this.call('PATCH', `/v1/worlds/${LASTING}`, { speed: 4 });
    for (const [format, query] of RESIDENTS) this.#residents.push(await this.#open(LASTING, format, query));
    const { token } = await this.addPlayer(LASTING, [1, 2, 3]);
    this.#residents.push(await this.#open(LASTING, 'binary', 'rate=10', token));
  }

  async plugins(): Promise<Schemas['Plugin'][]> {
    return (await this.json<{ plugins: Schemas['Plugin'][] }>('GET', '/v1/plugins')).plugins;
  }

  /** A reload starts a world's history anew, so the lasting world goes without the plugin that is edited. */
  pluginsAddedTo(world?: string): string[] {
    return [...GROUND, ...this.#ownPlugins, ...(world === LASTING ? [] : [this.edited.id])];
  }

  addPlayer(world: string, creatures: readonly number[]): Promise<Schemas['NewPlayer']> {
    const visibleBy = this.random.oneIn(2) ? 'perception.sees' : null;
    return this.json('POST', `/v1/worlds/${world}/players`, { ...RIGHTS, creatures, visibleBy });
  }

  /** Sends each message when the last is answered, and then says goodbye or just goes. */
  async learn(messages: readonly (string | Float64Array)[]): Promise<void> {
    const socket = new WebSocket(`${this.#url.replace('http', 'ws')}/v1/lockstep?token=${this.#token}`);
    const signal = AbortSignal.timeout(PATIENCE_MS);
    await once(socket, 'open', { signal });
    for (const message of messages) {
      socket.send(message);
      const [answer, isBinary] = (await once(socket, 'message', { signal })) as [Buffer, boolean];
      if (!isBinary && !answer.includes('"ready"')) throw new Error(`/v1/lockstep answered ${answer.toString()}`);
    }
    if (this.random.oneIn(2)) socket.terminate();
    else socket.close();
  }

  /** Throws unless the reply has the `refusal` status, or without one a status of success. */
  async call(method: string, path: string, body?: object, refusal?: number): Promise<Buffer> {
    const response = await this.#fetch(method, path, body, PATIENCE_MS);
    const reply = Buffer.from(await response.arrayBuffer());
    if (refusal ? response.status === refusal : response.ok) return reply;
    throw new Error(`${method} ${path} got ${response.status}: ${reply.toString()}`);
  }

  async json<T>(method: string, path: string, body?: object): Promise<T> {
    return JSON.parse((await this.call(method, path, body)).toString()) as T;
  }

  /** Sends a request, and hangs up if the reply takes longer than this. */
  async abandon(path: string, body: object, afterMs: number): Promise<void> {
    const response = await this.#fetch('POST', path, body, afterMs).catch(() => undefined);
    if (response && !response.ok) throw new Error(`POST ${path} got ${response.status}.`);
  }

  /** Has `create` make a world under an id that was never used, and deletes the oldest if there are too many. */
  async addWorld(create: (id: string) => Promise<unknown>): Promise<string> {
    const id = `w${++this.#named}`;
    await create(id);
    this.#worlds.push(id);
    if (this.#worlds.length > MAX_WORLDS) await this.deleteWorld(this.#worlds[0]!);
    return id;
  }

  createWorld(): Promise<string> {
    const base = this.random.pick(['meadow', 'wilds', 'village']);
    const addPlugins = this.pluginsAddedTo().filter((id) => base !== 'village' || !GROUND.includes(id));
    const scenario = { extends: base, seed: this.random.between(1, 1e6), addPlugins };
    return this.addWorld((id) => this.call('PUT', `/v1/worlds/${id}`, scenario));
  }

  async deleteWorld(id: string): Promise<void> {
    this.#worlds.splice(this.#worlds.indexOf(id), 1);
    await this.call('DELETE', `/v1/worlds/${id}`);
  }

  isPassing(world: string): boolean {
    return world !== LASTING;
  }

  /** One of the worlds that come and go. */
  async passingWorld(): Promise<string> {
    return this.#worlds.length > 0 ? this.random.pick(this.#worlds) : this.createWorld();
  }

  async anyWorld(): Promise<string> {
    return this.random.oneIn(3) ? LASTING : this.passingWorld();
  }

  async addViewer(world: string, format: Format, query: string, token?: string): Promise<Viewer> {
    if (this.viewers.length >= MAX_VIEWERS) await this.viewers.shift()!.leave(this.random.oneIn(2));
    const viewer = await this.#open(world, format, query, token);
    this.viewers.push(viewer);
    return viewer;
  }

  /** Measures with only the lasting world, paused, and its viewers, so that the server has the same to hold each time. */
  async atRest<T>(measure: () => Promise<T>): Promise<T> {
    await this.call('PATCH', `/v1/worlds/${LASTING}`, { status: 'paused' });
    for (const id of [...this.#worlds]) await this.deleteWorld(id);
    await Promise.all(this.viewers.splice(0).map((viewer) => viewer.leave(false)));
    for (const { format, isOpen, messages } of this.#residents) {
      if (!isOpen || messages === 0) throw new Error(`A lasting ${format} viewer was cut off, or sent nothing.`);
    }
    await setTimeout(SETTLE_MS);
    const result = await measure();
    await this.call('PATCH', `/v1/worlds/${LASTING}`, { status: 'running' });
    return result;
  }

  #open(world: string, format: Format, query: string, token = this.#token): Promise<Viewer> {
    return new Viewer(`${this.#url}/v1/worlds/${world}`, format, `${query}&token=${token}`, this.#onFault).opened();
  }

  #fetch(method: string, path: string, body: object | undefined, patienceMs: number): Promise<Response> {
    const isBytes = body instanceof Uint8Array;
    return fetch(this.#url + path, {
      method,
      headers: {
        authorization: `Bearer ${this.#token}`,
        // An idle connection would count as an open file in some samples, and not in others.
        connection: 'close',
        'content-type': isBytes ? 'application/octet-stream' : 'application/json',
      },
      body: isBytes ? new Uint8Array(body) : body ? JSON.stringify(body) : null,
      signal: AbortSignal.timeout(patienceMs),
    });
  }
}
