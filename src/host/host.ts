import { errorAt } from '../core/errors.ts';
import type { Catalog } from '../core/plugin/catalog.ts';
import type { CommandResult } from '../core/plugin/context.ts';
import { summaryOf } from '../core/read/aggregate.ts';
import type { ResolvedScenario } from '../core/scenario/types.ts';
import type { Json } from '../core/schema/json.ts';
import { quote } from '../core/schema/messages.ts';
import { Simulation } from '../core/simulation.ts';
import { readRecording } from '../history/recording-codec.ts';
import { Timeline } from '../history/timeline.ts';
import { faultOf, isCoded } from './errors.ts';
import { checkLimit, type HostLimits } from './limits.ts';
import { metricsOf } from './metrics.ts';
import { newId, WorldRegistry } from './registry.ts';
import { checkControl, checkId, checkPage, checkReset, checkStep, checkTick } from './contract.ts';
import { pageOf, thingsOf } from './world/observe.ts';
import { step, type StepBatch } from './world/step.ts';
import { viewOf } from './world/view.ts';
import type * as Shape from './contract.ts';

/** Many live worlds on one clock. Its methods take and give plain data, and a write resolves once it is stored. */
export class Host {
  readonly catalog: Catalog;
  readonly limits: HostLimits;
  /** Its worlds outlive the process. */
  readonly isDurable: boolean;
  readonly #worlds: WorldRegistry;

  private constructor(worlds: WorldRegistry) {
    this.catalog = worlds.catalog;
    this.limits = worlds.limits;
    this.isDurable = worlds.storage !== undefined;
    this.#worlds = worlds;
  }

  /** With `data`, it resolves once the stored worlds are back. */
  static async open(options: Shape.HostOptions): Promise<Host> {
    return new Host(await WorldRegistry.open(options));
  }

  /** In the order of their ids. */
  async list(): Promise<Shape.WorldInfo[]> {
    const { byId } = this.#worlds;
    await Promise.all([...byId.values()].flatMap(({ recovering }) => recovering ?? []));
    return [...byId.keys()].sort().map((id) => byId.get(id)!.info());
  }

  /** Unlike other reads, it does not wait for a long batch. */
  async info(id: string): Promise<Shape.WorldInfo> {
    while (this.#worlds.get(id).recovering) await this.#worlds.get(id).recovering;
    return this.#worlds.get(id).info();
  }

  /** Creates a paused world, or replaces the one of this id. */
  async create(scenario: unknown, id = newId()): Promise<Shape.WorldInfo> {
    const worlds = this.#worlds;
    const { quotas } = worlds;
    return worlds.put(checkId(id, ['id']), (old) =>
      Timeline.start(Simulation.create(quotas.bounded(scenario), this.catalog, quotas.admit(old)), worlds),
    );
  }

  delete(id: string): Promise<void> {
    return new Promise((resolve) => resolve(this.#worlds.delete(id)));
  }

  async control(id: string, request: Shape.ControlRequest): Promise<Shape.WorldInfo> {
    const control = checkControl(request);
    return this.#worlds.write(id, (world) => {
      world.control(control);
      return world.info();
    });
  }

  step(id: string, request: Shape.StepRequest = {}, sender?: Shape.Sender): Promise<Shape.StepReply> {
    return this.#step({ worlds: this.#worlds, sender, listed: 0 }, id, request);
  }

  /** Steps some worlds side by side. Each has its own reply or error. */
  async stepMany(requests: readonly ({ readonly id: string } & Shape.StepRequest)[]): Promise<Shape.StepOutcome[]> {
    checkLimit(this.limits, 'maxWorldsPerStep', requests.length, 'worlds in a step', ['worlds']);
    const ids = new Set<string>();
    requests.forEach(({ id }, n) => {
      if (ids.has(id)) throw errorAt('invalid_argument', ['worlds', n, 'id'], `${quote(id)} is given twice. Keep one.`);
      ids.add(id);
    });
    const call = { worlds: this.#worlds, listed: 0 };
    const outcomes = requests.map(({ id, ...request }) =>
      this.#step(call, id, request).then(
        (reply) => ({ id, ...reply }),
        (error: unknown) => {
          if (!isCoded(error)) throw error;
          return { id, error: faultOf(error) };
        },
      ),
    );
    return Promise.all(outcomes);
  }

  /** Carries out a batch of commands. If one is malformed, none is. */
  send(id: string, commands: unknown, sender?: Shape.Sender): Promise<{ tick: number; results: CommandResult[] }> {
    const { quotas } = this.#worlds;
    return this.#worlds.write(
      id,
      function* (world) {
        const { simulation } = world;
        const results = yield* world.apply(quotas.checkBatch(world, simulation, commands), sender);
        return { tick: simulation.tick, results };
      },
      sender,
    );
  }

  /** As if it were newly created from its present scenario. */
  async reset(id: string, request: Shape.ResetRequest = {}): Promise<Shape.WorldInfo> {
    const { seed } = checkReset(request);
    const worlds = this.#worlds;
    return worlds.write(id, (world) => {
      world.start(Timeline.start(worlds.quotas.reset(world, seed), worlds));
      return world.info();
    });
  }

  /** Takes filters, `limit` and `after`. */
  creatures(id: string, request: object = {}): Promise<Shape.CreaturePage> {
    return this.#worlds.read(id, ({ simulation }) => pageOf(simulation, request as Json, this.limits));
  }

  creature(id: string, creature: number): Promise<Json> {
    return this.#worlds.read(id, ({ simulation }) => simulation.creature(creature));
  }

  things(id: string, filters: object = {}): Promise<{ tick: number; things: Json[] }> {
    return this.#worlds.read(id, ({ simulation }) => thingsOf(simulation, filters, this.limits));
  }

  scenario(id: string): Promise<ResolvedScenario> {
    return this.#worlds.read(id, ({ simulation }) => simulation.scenario);
  }

  /** Changes plugins, settings, species, personalities or terrain. State carries over by name. */
  amend(id: string, changes: unknown): Promise<Shape.WorldInfo> {
    return this.#worlds.write(id, (world) => {
      const timeline = world.loaded;
      timeline.change(timeline.simulation.fork(changes, this.#worlds.quotas.admit(world)));
      world.revise(undefined);
      return this.#worlds.swap(world, timeline);
    });
  }

  /** Like `amend`, but a whole scenario replaces the world's. What only a start can take waits for the next reset. */
  revise(id: string, scenario: unknown): Promise<Shape.WorldInfo> {
    const { quotas } = this.#worlds;
    return this.#worlds.write(id, (world) => {
      const revision = quotas.bounded(scenario);
      const timeline = world.loaded;
      timeline.change(timeline.simulation.revise(revision, quotas.admit(world)));
      world.revise(revision);
      return this.#worlds.swap(world, timeline);
    });
  }

  /** Takes `after`, `limit`, and types under `events`. Without `after` it starts at the oldest that is kept. */
  events(id: string, request: object = {}): Promise<Shape.EventPage> {
    const { after, limit, ...filters } = request as Json;
    return this.#worlds.read(id, ({ simulation, events }) => {
      const page = checkPage({ after, limit });
      return events.read(page.after ?? events.start, simulation.select(filters).filters.events, page.limit);
    });
  }

  stats(id: string, filters: object = {}): Promise<Shape.Stats> {
    return this.#worlds.read(id, ({ simulation, profiler, lagMs, loaded }) => ({
      tick: simulation.tick,
      ...summaryOf(simulation.select(filters)),
      timing: profiler.timing,
      lagSeconds: lagMs / 1000,
      historyBytes: loaded.history.bytes,
    }));
  }

  hash(id: string): Promise<{ tick: number; hash: string }> {
    return this.#worlds.read(id, ({ simulation }) => ({ tick: simulation.tick, hash: simulation.hash() }));
  }

  snapshot(id: string): Promise<Uint8Array> {
    return this.#worlds.read(id, ({ simulation }) => simulation.snapshot());
  }

  /** Creates or replaces a world from a snapshot. Its history starts there. */
  async restore(id: string, snapshot: Uint8Array): Promise<Shape.WorldInfo> {
    const worlds = this.#worlds;
    return worlds.put(checkId(id, ['id']), (old) =>
      Timeline.start(Simulation.restore(snapshot, this.catalog, worlds.quotas.admit(old)), worlds),
    );
  }

  /** Takes `id`, `tick` and changes of scenario. The new world is paused, and its history starts at the fork. */
  fork(id: string, request: unknown = {}): Promise<Shape.WorldInfo> {
    return this.#worlds.fork(id, request);
  }

  /** Goes back to where the world first reached `tick`, and discards what came after. */
  async rewind(id: string, tick: number): Promise<Shape.WorldInfo> {
    const worlds = this.#worlds;
    checkTick(tick, ['tick']);
    return worlds.write(id, function* (world) {
      const timeline = yield* world.loaded.rewound(tick);
      worlds.quotas.admitSimulation(timeline.simulation, world);
      world.forget();
      return worlds.swap(world, timeline);
    });
  }

  /** All of the world's history that is kept, as one file. */
  recording(id: string): Promise<Uint8Array> {
    return this.#worlds.record(id);
  }

  /** Creates or replaces a world, paused at the first tick of a recording. Running or stepping it plays that. */
  async openRecording(id: string, bytes: Uint8Array): Promise<Shape.WorldInfo> {
    const worlds = this.#worlds;
    const { quotas } = worlds;
    checkId(id, ['id']);
    const segments = await readRecording(bytes, (size) => quotas.checkRoom(size, worlds.byId.get(id)));
    const timeline = await worlds.replay(id, Timeline.play(segments, segments[0]!.tick, worlds, 'after'));
    return worlds.put(id, (old) => {
      quotas.admitSimulation(timeline.simulation, old, timeline.history.bytes);
      return timeline;
    });
  }

  /** Undoes what a socket that has closed still holds. It never rejects. */
  disconnect(sender: Shape.Sender): Promise<void> {
    return this.#worlds.disconnect(sender);
  }

  /** Calls `watcher` after each change of a world, and gives synchronous reads of it. */
  watch(id: string, watcher: Shape.Watcher): Shape.WorldView {
    return viewOf(this.#worlds.get(id), watcher);
  }

  metrics(): Shape.HostMetrics {
    return metricsOf(this.#worlds);
  }

  /** Stops the clock, cuts long steps short, and stores a checkpoint of each world. */
  close(): Promise<void> {
    return new Promise((resolve) => resolve(this.#worlds.close()));
  }

  async #step(call: StepBatch, id: string, request: Shape.StepRequest): Promise<Shape.StepReply> {
    checkStep(request);
    return this.#worlds.write(id, (world) => step(call, world, request), call.sender);
  }
}
