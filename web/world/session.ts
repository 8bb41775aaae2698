import { batch, signal } from '@preact/signals-core';
import { dataOf, openStream } from 'wildtick/client';
import type { Command, CommandResult, Frame, Hello, Schemas, Stream, StreamState } from 'wildtick/client';
import { toast } from '../toast.ts';
import type { Server } from './server.ts';
import { WorldConfig } from './world-config.ts';

/** `missing` if there is no world to show: it never was, or it has been deleted. */
export type Connection = Exclude<StreamState, 'closed'> | 'missing' | 'refused';

const POLL_MS = 1000;

/** The world on show: its stream, and what the page asks the server about it. */
export class Session {
  readonly server: Server;
  readonly world = signal<string | undefined>(undefined);
  readonly connection = signal<Connection>('connecting');
  readonly config = signal<WorldConfig | undefined>(undefined);
  /** The latest, whatever the map is blending. */
  readonly frame = signal<Frame | undefined>(undefined);
  readonly stats = signal<Schemas['Stats'] | undefined>(undefined);
  /** Why the stream is not open. It can change while `connection` does not. */
  readonly error = signal<Stream['error']>(undefined);
  stream: Stream | undefined;
  /** The frame that `stats` was last asked for. */
  #counted: Frame | undefined;

  constructor(server: Server) {
    this.server = server;
    this.connection.subscribe((connection) => (server.watched = connection === 'open' ? this.world.value : undefined));
    void this.#poll();
  }

  /** Of all the world, also while the stream shows a part. */
  get population(): number {
    return this.stats.value?.creatureCount ?? this.stream?.hello?.world.creatureCount ?? 0;
  }

  get mayWrite(): boolean {
    return this.server.access.value === 'full' && this.connection.value === 'open';
  }

  /** The option that points a call at this world. */
  get at(): { params: { path: { id: string } } } {
    return { params: { path: { id: this.world.value! } } };
  }

  open(world: string | undefined): void {
    this.stream?.close();
    this.stream = undefined;
    batch(() => {
      this.world.value = world;
      this.frame.value = this.stats.value = this.config.value = this.error.value = undefined;
      this.connection.value = 'connecting';
    });
    if (world === undefined) {
      this.connection.value = 'missing';
      return;
    }
    const stream = (this.stream = openStream({ ...this.server.address, world }));
    stream.on('hello', (hello) => void this.#onHello(hello));
    stream.on('frame', (frame) => (this.frame.value = frame));
    stream.on('state', (state) => this.#onState(stream, state));
    stream.on('error', () => (this.error.value = stream.error));
  }

  /** Says so if the rules turn the command down, or if it cannot be sent. */
  async send(command: Command): Promise<CommandResult | undefined> {
    if (!this.mayWrite || !this.stream) return undefined;
    const result = await this.stream.send(command).catch((error: Error) => void toast(error.message));
    if (result?.ok === false) toast(result.message);
    return result;
  }

  /** Shows a world that was just made, running or paused. */
  async adopt(made: Promise<{ id: string }>, status: 'running' | 'paused'): Promise<void> {
    const { id } = await made;
    await dataOf(this.server.api.PATCH('/v1/worlds/{id}', { params: { path: { id } }, body: { status } }));
    this.open(id);
  }

  async #onHello(hello: Hello): Promise<void> {
    this.config.value = new WorldConfig(hello, this.config.value?.settings ?? {});
    const [scenario] = await Promise.allSettled([
      dataOf(this.server.api.GET('/v1/worlds/{id}/scenario', this.at)),
      this.server.listWorlds(),
      this.#fetchStats(),
    ]);
    if (scenario.status === 'fulfilled' && this.stream?.hello === hello) {
      this.config.value = new WorldConfig(hello, scenario.value.settings);
    }
  }

  #onState({ error }: Stream, state: StreamState): void {
    this.error.value = error;
    if (state !== 'closed') {
      // A restarted server may have other plugins.
      if (state === 'open' && this.connection.value === 'reconnecting') this.server.listPlugins().catch(() => {});
      this.connection.value = state;
    } else if (error?.status === 401) void this.server.enter(undefined);
    // The socket came back to a world that has lost a field of the subscription.
    else if (error?.code === 'invalid_filter') this.open(this.world.value);
    else if (error) this.connection.value = error.code === 'world_not_found' ? 'missing' : 'refused';
  }

  async #fetchStats(): Promise<void> {
    const { stream } = this;
    this.#counted = this.frame.value;
    const stats = await dataOf(this.server.api.GET('/v1/worlds/{id}/stats', this.at));
    if (stream === this.stream) this.stats.value = stats;
  }

  /** A failure here needs no word: the stream's state tells of the same trouble. */
  async #poll(): Promise<void> {
    const connection = this.connection.value;
    if (
      !document.hidden &&
      this.server.access.value !== 'locked' &&
      (connection === 'open' || connection === 'missing')
    ) {
      const isStale = connection === 'open' && this.#counted !== this.frame.value;
      await Promise.allSettled([this.server.listWorlds(), isStale && this.#fetchStats()]);
      // A world that is made again under the same id comes back by itself.
      const isBack = this.server.worlds.value.some(({ id }) => id === this.world.value);
      if (connection === 'missing' && this.connection.value === connection && isBack) this.open(this.world.value);
    }
    setTimeout(() => void this.#poll(), POLL_MS);
  }
}
