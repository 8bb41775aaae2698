import { ClientError, createClient, dataOf, type Client, type Schemas, type ServerAddress } from 'wildtick/client';
import { Signal } from '../signal.ts';
import { keepToken } from './address.ts';

/** `locked` until the right token is given. */
export type Access = 'unknown' | 'locked' | 'view' | 'full';

const RETRY_MS = 1500;
/** What can stand in a header. */
const TOKEN = /^[\x20-\x7e]*$/;

/** The server that served the page: what it lets this user do, and what it offers. */
export class Server {
  readonly access = new Signal<Access>('unknown');
  readonly worlds = new Signal<readonly Schemas['World'][]>([]);
  readonly plugins = new Signal<readonly Schemas['Plugin'][]>([]);
  /** Why the last attempt to get in failed. */
  problem: string | undefined;
  /** The world that is being streamed. Behind a proxy, it may live on a server other than the one that lists. */
  watched: string | undefined;
  address: ServerAddress = { url: '.' };
  api: Client = createClient(this.address);

  /** Tries until the server answers. */
  async enter(token: string | undefined): Promise<void> {
    if (!TOKEN.test(token ?? '')) return this.#lock(token);
    this.address = { url: '.', token };
    this.api = createClient(this.address);
    try {
      const { access } = await dataOf(this.api.GET('/v1/server'));
      await Promise.all([this.listWorlds(), this.listPlugins()]);
      if (token) keepToken(token);
      this.problem = undefined;
      this.access.set(access);
    } catch (error) {
      if (error instanceof ClientError && error.status === 401) return this.#lock(token);
      this.problem = error instanceof ClientError ? error.message : 'The server does not answer. Is it running?';
      this.access.set('unknown');
      setTimeout(() => void this.enter(token), RETRY_MS);
    }
  }

  async listWorlds(): Promise<void> {
    const { worlds } = await dataOf(this.api.GET('/v1/worlds'));
    const id = this.watched;
    if (id === undefined || worlds.some((world) => world.id === id)) return this.worlds.set(worlds);
    const { data } = await this.api.GET('/v1/worlds/{id}', { params: { path: { id } } });
    this.worlds.set(data ? [...worlds, data] : worlds);
  }

  async listPlugins(): Promise<void> {
    this.plugins.set((await dataOf(this.api.GET('/v1/plugins'))).plugins);
  }

  #lock(token: string | undefined): void {
    this.problem = token ? 'The server does not know that token.' : undefined;
    this.access.set('locked');
  }
}
