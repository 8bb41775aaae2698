import { dataOf, openStream } from 'wildtick/client';
import type { Command, CommandResult, Frame, Hello, Schemas, Stream, StreamState } from 'wildtick/client';
import { Signal } from '../signal.ts';
import { toast } from '../toast.ts';
import type { Server } from './server.ts';
import { Setting } from './world-config.ts';

/** `missing` if there is no world to show: it never was, or it has been deleted. */
export type Link = Exclude<StreamState, 'closed'> | 'missing' | 'refused';

const POLL_MS = 1000;

/** The world on show: its stream, and what the page asks the server about it. */
export class Session {
  readonly server: Server;
  readonly world = new Signal<string | undefined>(undefined);
  readonly link = new Signal<Link>('connecting');
  readonly setting = new Signal<Setting | undefined>(undefined);
  /** The latest, whatever the map is blending. */
  readonly frame = new Signal<Frame | undefined>(undefined);
  readonly stats = new Signal<Schemas['Stats'] | undefined>(undefined);
  stream: Stream | undefined;
  /** The frame that `stats` was last asked for. */
  #counted: Frame | undefined;

  constructor(server: Server) {
    this.server = server;
    this.link.listen((link) => (server.watched = link === 'open' ? this.world.value : undefined));
    void this.#poll();
  }

  /** Of all the world, also while the stream shows a part. */
  get population(): number {
    return this.stats.value?.creatureCount ?? this.stream?.hello?.world.creatureCount ?? 0;
  }

  get mayWrite(): boolean {
    return this.server.access.value === 'full' && this.link.value === 'open';
  }

  /** The option that points a call at this world. */
  get at(): { params: { path: { id: string } } } {
    return { params: { path: { id: this.world.value! } } };
  }

  open(world: string | undefined): void {
    this.stream?.close();
    this.stream = undefined;
    this.world.set(world);
    for (const signal of [this.frame, this.stats, this.setting]) signal.set(undefined);
    if (world === undefined) return this.link.set('missing');
    const stream = (this.stream = openStream({ ...this.server.address, world }));
    stream.on('hello', (hello) => void this.#greet(hello));
    stream.on('frame', (frame) => this.frame.set(frame));
    stream.on('state', (state) => this.#report(stream, state));
    // The reason can change while the state does not.
    stream.on('error', () => stream.state === 'reconnecting' && this.link.set('reconnecting'));
    this.link.set('connecting');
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

  async #greet(hello: Hello): Promise<void> {
    this.setting.set(new Setting(hello, this.setting.value?.tuning ?? {}));
    const [scenario] = await Promise.allSettled([
      dataOf(this.server.api.GET('/v1/worlds/{id}/scenario', this.at)),
      this.server.listWorlds(),
      this.#count(),
    ]);
    if (scenario.status === 'fulfilled' && this.stream?.hello === hello) {
      this.setting.set(new Setting(hello, scenario.value.settings));
    }
  }

  #report({ error }: Stream, state: StreamState): void {
    if (state !== 'closed') {
      // A restarted server may have other plugins.
      if (state === 'open' && this.link.value === 'reconnecting') this.server.listPlugins().catch(() => {});
      this.link.set(state);
    } else if (error?.status === 401) void this.server.enter(undefined);
    // The socket came back to a world that has lost a field of the subscription.
    else if (error?.code === 'invalid_filter') this.open(this.world.value);
    else if (error) this.link.set(error.code === 'world_not_found' ? 'missing' : 'refused');
  }

  async #count(): Promise<void> {
    const { stream } = this;
    this.#counted = this.frame.value;
    const stats = await dataOf(this.server.api.GET('/v1/worlds/{id}/stats', this.at));
    if (stream === this.stream) this.stats.set(stats);
  }

  /** A failure here needs no word: the stream's state tells of the same trouble. */
  async #poll(): Promise<void> {
    const link = this.link.value;
    if (!document.hidden && this.server.access.value !== 'locked' && (link === 'open' || link === 'missing')) {
      const isStale = link === 'open' && this.#counted !== this.frame.value;
      await Promise.allSettled([this.server.listWorlds(), isStale && this.#count()]);
      // A world that is made again under the same id comes back by itself.
      const isBack = this.server.worlds.value.some(({ id }) => id === this.world.value);
      if (link === 'missing' && this.link.value === link && isBack) this.open(this.world.value);
    }
    setTimeout(() => void this.#poll(), POLL_MS);
  }
}
