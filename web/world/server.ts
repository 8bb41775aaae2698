import { batch, signal } from '@preact/signals-core';
import { ClientError, createClient, dataOf, type Client, type Schemas, type ServerAddress } from 'wildtick/client';
import { isPeek } from './ids.ts';
import { tabStorage } from './storage.ts';

/** `locked` until the right token is given. */
export type Access = 'unknown' | 'locked' | 'view' | 'player' | 'full';

const RETRY_MS = 1500;
/** What can stand in a header. */
const TOKEN = /^[\x20-\x7e]*$/;

/** The server that served the page: what it lets this user do, and what it offers. */
export class Server {
  readonly access = signal<Access>('unknown');
  readonly worlds = signal<readonly Schemas['World'][]>([]);
  readonly plugins = signal<readonly Schemas['Plugin'][]>([]);
  /** With a player's token: its world, and its creatures when it got in. */
  player: Schemas['Server']['player'];
  /** Why the last attempt to get in failed. */
  readonly problem = signal<string | undefined>(undefined);
  /** The worlds that are being streamed. Behind a proxy, they may live on a server other than the one that lists. */
  readonly watched = new Set<string>();
  address: ServerAddress = { url: '.' };
  api: Client = createClient(this.address);
  limits: Partial<Schemas['Server']['limits']> = {};
  /** Called each time a token has been accepted, or none was needed. */
  onEnter = (): void => {};
  #wrongTokens = 0;

  /** Tries until the server answers. Without a token, it uses the one that this tab last got in with. */
  async enter(token = tabStorage.get<string>('token')): Promise<void> {
    if (!TOKEN.test(token ?? '')) return this.#lock(token);
    const address = (this.address = { url: '.', token });
    this.api = createClient(address);
    try {
      await this.refresh();
      if (address !== this.address) return;
      if (token) tabStorage.set('token', token);
      this.#wrongTokens = 0;
      this.problem.value = undefined;
      this.onEnter();
    } catch (error) {
      if (address !== this.address) return;
      if (error instanceof ClientError && error.status === 401) return this.#lock(token);
      this.problem.value = error instanceof ClientError ? error.message : 'The server does not answer. Is it running?';
      this.access.value = 'unknown';
      setTimeout(() => address === this.address && void this.enter(token), RETRY_MS);
    }
  }

  /** Asks again for all that a restart can change. */
  async refresh(): Promise<void> {
    const { access, limits, player } = await dataOf(this.api.GET('/v1/server'));
    this.player = player;
    const [{ plugins }] = await Promise.all([dataOf(this.api.GET('/v1/plugins')), this.listWorlds()]);
    this.limits = limits;
    batch(() => {
      this.access.value = access;
      if (JSON.stringify(plugins) !== JSON.stringify(this.plugins.value)) this.plugins.value = plugins;
    });
  }

  /** A player may list none. It asks something else, so that a server that has gone silent is still noticed. */
  async listWorlds(): Promise<void> {
    if (this.player) return void (await dataOf(this.api.GET('/v1/server')));
    const { worlds } = await dataOf(this.api.GET('/v1/worlds'));
    for (const id of this.watched) {
      if (worlds.some((world) => world.id === id)) continue;
      const { data } = await this.api.GET('/v1/worlds/{id}', { params: { path: { id } } });
      if (data) worlds.push(data);
    }
    this.worlds.value = worlds.filter(({ id }) => !isPeek(id));
  }

  /** Pauses or runs a world, or sets its speed. */
  control(id: string, body: { status: 'running' | 'paused' } | { speed: number }): Promise<Schemas['World']> {
    return dataOf(this.api.PATCH('/v1/worlds/{id}', { params: { path: { id } }, body }));
  }

  #lock(token: string | undefined): void {
    const tries = token ? ++this.#wrongTokens : 0;
    const again = tries > 1 ? ` either (${tries} tries)` : '';
    this.problem.value = token ? `The server does not know that token${again}.` : undefined;
    this.access.value = 'locked';
  }
}
