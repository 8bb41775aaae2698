import { signal } from '@preact/signals-core';
import { ClientError, createClient, dataOf, type Client, type Schemas, type ServerAddress } from 'wildtick/client';
import { keepToken } from './address.ts';

/** `locked` until the right token is given. */
export type Access = 'unknown' | 'locked' | 'view' | 'full';

const RETRY_MS = 1500;
/** What can stand in a header. */
const TOKEN = /^[\x20-\x7e]*$/;

/** The server that served the page: what it lets this user do, and what it offers. */
export class Server {
  readonly access = signal<Access>('unknown');
  readonly worlds = signal<readonly Schemas['World'][]>([]);
  readonly plugins = signal<readonly Schemas['Plugin'][]>([]);
  /** Why the last attempt to get in failed. */
  readonly problem = signal<string | undefined>(undefined);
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
      this.problem.value = undefined;
      this.access.value = access;
    } catch (error) {
      if (error instanceof ClientError && error.status === 401) return this.#lock(token);
      this.problem.value = error instanceof ClientError ? error.message : 'The server does not answer. Is it running?';
      this.access.value = 'unknown';
      setTimeout(() => void this.enter(token), RETRY_MS);
    }
  }

  async listWorlds(): Promise<void> {
    const { worlds } = await dataOf(this.api.GET('/v1/worlds'));
    const id = this.watched;
    if (id === undefined || worlds.some((world) => world.id === id)) {
      this.worlds.value = worlds;
      return;
    }
    const { data } = await this.api.GET('/v1/worlds/{id}', { params: { path: { id } } });
    this.worlds.value = data ? [...worlds, data] : worlds;
  }

  async listPlugins(): Promise<void> {
    this.plugins.value = (await dataOf(this.api.GET('/v1/plugins'))).plugins;
  }

  #lock(token: string | undefined): void {
    this.problem.value = token ? 'The server does not know that token.' : undefined;
    this.access.value = 'locked';
  }
}
