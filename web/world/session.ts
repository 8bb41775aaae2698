import { batch, computed, signal } from '@preact/signals-core';
import { dataOf, openStream } from 'wildtick/client';
import type { Command, CommandResult, Frame, Hello, Schemas, Stream, StreamState } from 'wildtick/client';
import { toast } from '../toast.ts';
import { withOwnFields } from './own-fields.ts';
import type { Server } from './server.ts';
import { WorldConfig, type Scenario } from './world-config.ts';

/** `missing` if there is no world to show: it never was, or it has been deleted. */
export type Connection = Exclude<StreamState, 'closed'> | 'missing' | 'refused';

/** A frame, with the config of its own epoch. Codes and types of things differ between epochs. */
export interface Scene {
  readonly config: WorldConfig;
  readonly frame: Frame;
}

const POLL_MS = 1000;
/** A server that has not answered a poll for this long is taken to be frozen. */
const SILENCE_MS = 5000;

/** A world on show: its stream, and what the page asks the server about it. */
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
  /** The socket is open, but the server has stopped answering. */
  readonly isSilent = signal(false);
  /** Its entry in the server's list. */
  readonly info = computed(() => this.server.worlds.value.find(({ id }) => id === this.world.value));
  stream: Stream | undefined;
  /** The frame that `stats` was last asked for. */
  #counted: Frame | undefined;

  constructor(server: Server) {
    this.server = server;
    void this.#poll();
  }

  /** Of all the world, also while the stream shows a part. */
  get population(): number {
    return this.stats.value?.creatureCount ?? this.stream?.hello?.world.creatureCount ?? 0;
  }

  get mayWrite(): boolean {
    return this.server.access.value === 'full' && this.connection.value === 'open';
  }

  /** The plugins that are on, as the server describes them. */
  get plugins(): Schemas['Plugin'][] {
    return this.server.plugins.value.filter(({ id }) => this.config.value?.plugins.includes(id));
  }

  get layers(): Schemas['LayerType'][] {
    const allowed = this.config.value?.player?.fields;
    const mayRead = (name: string): boolean =>
      !allowed || allowed.includes(name) || allowed.includes(name.split('.')[0]!);
    return this.plugins.flatMap(({ layers }) => layers).filter(({ name }) => mayRead(name));
  }

  /** The option that points a call at this world. */
  get at(): { params: { path: { id: string } } } {
    return { params: { path: { id: this.world.value! } } };
  }

  /** Whether the token allows a type of command, and for a player also on that creature. */
  maySend(type: string, creature?: unknown): boolean {
    const player = this.config.value?.player;
    if (!player) return this.server.access.value === 'full';
    return player.commands.includes(type) && (creature === undefined || player.creatures.includes(creature as number));
  }

  mayAsk(query: string, creature?: number): boolean {
    const player = this.config.value?.player;
    if (player && !(player.queries.includes(query) && (creature === undefined || player.creatures.includes(creature))))
      return false;
    return (
      this.connection.value === 'open' && this.plugins.some(({ queries }) => queries.some(({ type }) => type === query))
    );
  }

  /** Undefined for a frame of an epoch that has ended, or has yet to be announced. */
  sceneOf(frame: Frame | undefined): Scene | undefined {
    const config = this.config.value;
    const hello = this.stream?.hello;
    return frame && hello && config?.epoch === frame.epoch ? { config, frame: withOwnFields(frame, hello) } : undefined;
  }

  open(world: string | undefined): void {
    this.close();
    const stream = world === undefined ? undefined : openStream({ ...this.server.address, world });
    this.stream = stream;
    batch(() => {
      this.world.value = world;
      this.connection.value = stream ? 'connecting' : 'missing';
    });
    stream?.on('hello', (hello) => void this.#onHello(hello));
    stream?.on('frame', (frame) => (this.frame.value = frame));
    stream?.on('state', (state) => this.#onState(stream, state));
    stream?.on('error', () => (this.error.value = stream.error));
  }

  close(): void {
    this.stream?.close();
    this.stream = undefined;
    batch(() => {
      this.world.value = this.frame.value = this.stats.value = this.config.value = this.error.value = undefined;
      this.connection.value = 'connecting';
    });
  }

  /** Says so if the rules turn the command down, or if it cannot be sent. */
  async send(command: Command): Promise<CommandResult | undefined> {
    const { stream } = this;
    if (!stream || this.connection.value !== 'open' || !this.maySend(command.type, command.creature)) return undefined;
    const tell = (message: string): void => void (stream === this.stream && toast(message));
    const result = await stream.send(command).catch((error: Error) => tell(error.message));
    if (result?.ok === false) tell(result.message);
    return result ?? undefined;
  }

  /** As it is on the server now, which a change made a moment ago may not have reached `config` with. */
  async fetchScenario(): Promise<Scenario> {
    const world = this.world.value;
    const scenario = await dataOf(this.server.api.GET('/v1/worlds/{id}/scenario', this.at));
    // A change that was worked out from it would land in the wrong world.
    if (world !== this.world.value) throw new Error(`You left ${world} before that was done.`);
    return scenario as unknown as Scenario;
  }

  /** The generated types know the built-in plugins alone, so `changes` is left to the server to check. */
  async changeScenario(changes: object): Promise<void> {
    await dataOf(this.server.api.PATCH('/v1/worlds/{id}/scenario', { ...this.at, body: changes }));
  }

  async #onHello(hello: Hello): Promise<void> {
    const before = this.config.value;
    this.config.value = new WorldConfig(hello, before?.scenario);
    // A player has the stream, and nothing else.
    if (hello.player) return;
    const [scenario] = await Promise.allSettled([this.fetchScenario(), this.server.listWorlds(), this.#fetchStats()]);
    if (scenario.status === 'fulfilled' && this.stream?.hello === hello) {
      this.config.value = new WorldConfig(hello, scenario.value);
    }
  }

  #onState({ error }: Stream, state: StreamState): void {
    this.error.value = error;
    this.server.watched[state === 'open' ? 'add' : 'delete'](this.world.value!);
    if (state !== 'closed') {
      if (state === 'open' && this.connection.value === 'reconnecting') this.server.refresh().catch(() => {});
      this.connection.value = state;
    } else if (error?.code === 'unauthorized') void this.server.enter();
    // The socket came back to a world that has lost a field of the subscription.
    else if (error?.code === 'invalid_filter') {
      this.server.refresh().catch(() => {});
      this.open(this.world.value);
    } else if (error) this.connection.value = error.code === 'world_not_found' ? 'missing' : 'refused';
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
    const isWanted = !document.hidden && this.server.access.value !== 'locked';
    if (isWanted && (connection === 'open' || connection === 'missing')) {
      const alarm = setTimeout(() => (this.isSilent.value = true), SILENCE_MS);
      await Promise.allSettled([this.server.listWorlds()]);
      clearTimeout(alarm);
      this.isSilent.value = false;
      if (this.connection.value === 'open' && !this.server.player && this.#counted !== this.frame.value)
        this.#fetchStats().catch(() => {});
      // A world that is made again under the same id comes back by itself.
      if (connection === 'missing' && this.connection.value === connection && this.info.value) {
        this.open(this.world.value);
      }
    }
    setTimeout(() => void this.#poll(), POLL_MS);
  }
}
