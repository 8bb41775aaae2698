import { summaryOf } from '../core/read/aggregate.ts';
import type { AnyCommand } from '../core/runtime/command-registry.ts';
import type { ResolvedScenario } from '../core/scenario/types.ts';
import type { Json } from '../core/schema/json.ts';
import { Simulation } from '../core/simulation.ts';
import { holdsAfter } from '../history/history.ts';
import { readRecording } from '../history/recording-codec.ts';
import { Timeline } from '../history/timeline.ts';
import type { Task, TaskInfo } from '../protocol/lockstep.ts';
import type { LayerValues } from '../protocol/messages.ts';
import type { PlayerInfo } from '../protocol/players.ts';
import type * as Contract from './contract.ts';
import { checkControl, checkPage, checkReset, checkTick } from './contract.ts';
import { describeTask } from './lockstep/turns.ts';
import { PlayerService } from './players/player-service.ts';
import { playerInfoOf } from './players/roster.ts';
import { sceneOf, type Scene, type SceneRequest } from './stream/foxglove-scene.ts';
import { TimeBudget } from './stream/time-budget.ts';
import type { View } from './stream/view.ts';
import { layerOf, pageOf, thingOf, thingsOf } from './world/observe.ts';
import { answererOf, checkQueries } from './world/queries.ts';
import { step } from './world/step.ts';
import type { WorldSet } from './world/world-set.ts';

export type OperationName = keyof WorldOperations;

/** What a fork takes over from its source, apart from the state. */
interface Origin {
  readonly holds: ReadonlyMap<string, AnyCommand>;
}

/**
 * All that can be done to one world. Each method runs on that world's thread, takes its id first, and takes and gives
 * plain data. One that is added here is at once a method of the `Host`, and of `host.json`.
 */
export class WorldOperations {
  readonly #worlds: WorldSet;
  readonly #players: PlayerService;
  readonly #sceneBudget = new TimeBudget();

  constructor(worlds: WorldSet) {
    this.#worlds = worlds;
    this.#players = new PlayerService(worlds);
  }

  /** Unlike other reads, it does not wait for a long batch. */
  async info(id: string): Promise<Contract.WorldInfo> {
    return (await this.#worlds.recovered(id)).info();
  }

  create(id: string, scenario: unknown): Promise<Contract.WorldInfo> {
    const worlds = this.#worlds;
    const { quotas, catalog } = worlds;
    return worlds.put(id, (old) =>
      Timeline.start(Simulation.create(quotas.bounded(scenario), catalog, quotas.admit(old)), worlds),
    );
  }

  delete(id: string): Promise<void> {
    return this.#worlds.delete(id);
  }

  control(id: string, request: Contract.ControlRequest): Promise<Contract.WorldInfo> {
    const control = checkControl(request);
    return this.#worlds.write(id, (world) => {
      world.control(control);
      return world.info();
    });
  }

  step(id: string, request: Contract.StepRequest = {}, sender?: Contract.Sender): Promise<Contract.StepReply> {
    return step({ worlds: this.#worlds, sender, listed: new Int32Array(1) }, id, request);
  }

  /** Carries out a batch of commands. If one is malformed, none is. */
  send(id: string, commands: unknown, sender?: Contract.Sender): Promise<Contract.Results> {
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
  reset(id: string, request: Contract.ResetRequest = {}): Promise<Contract.WorldInfo> {
    const { seed } = checkReset(request);
    const worlds = this.#worlds;
    return worlds.write(id, (world) => {
      world.start(Timeline.start(worlds.quotas.reset(world, seed), worlds));
      return world.info();
    });
  }

  /** Takes filters, `limit` and `after`. */
  creatures(id: string, request: object = {}): Promise<Contract.CreaturePage> {
    return this.#worlds.read(id, ({ simulation }) => pageOf(simulation, request as Json, this.#worlds.limits));
  }

  creature(id: string, creature: number): Promise<Json> {
    return this.#worlds.read(id, ({ simulation }) => simulation.creature(creature));
  }

  things(id: string, filters: object = {}): Promise<{ tick: number; things: Json[] }> {
    return this.#worlds.read(id, ({ simulation }) => thingsOf(simulation, filters, this.#worlds.limits));
  }

  thing(id: string, thing: number): Promise<Json> {
    return this.#worlds.read(id, ({ simulation }) => thingOf(simulation, thing));
  }

  layer(id: string, name: string): Promise<LayerValues> {
    return this.#worlds.read(id, ({ simulation }) => layerOf(simulation, name, this.#worlds.limits));
  }

  /** Answers some queries at one tick. If one is malformed, none is asked. */
  query(id: string, queries: unknown): Promise<Contract.Results> {
    return this.#worlds.read(id, ({ simulation }) => {
      const checked = checkQueries(simulation, queries, this.#worlds.limits, ['queries']);
      return { tick: simulation.tick, results: checked.map(answererOf(simulation, this.#worlds.limits)) };
    });
  }

  scenario(id: string): Promise<ResolvedScenario> {
    return this.#worlds.read(id, ({ simulation }) => simulation.scenario);
  }

  /** Changes plugins, settings, species, personalities or terrain. State carries over by name. */
  amend(id: string, changes: unknown): Promise<Contract.WorldInfo> {
    return this.#worlds.write(id, (world) => {
      const timeline = world.loaded;
      timeline.change(timeline.simulation.fork(changes, this.#worlds.quotas.admit(world)));
      world.revise(undefined);
      return this.#worlds.swap(world, timeline);
    });
  }

  /** Like `amend`, but a whole scenario replaces the world's. What only a start can take waits for the next reset. */
  revise(id: string, scenario: unknown): Promise<Contract.WorldInfo> {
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
  events(id: string, request: object = {}): Promise<Contract.EventPage> {
    const { after, limit, ...filters } = request as Json;
    return this.#worlds.read(id, ({ simulation, events }) => {
      const page = checkPage({ after, limit });
      return events.read(page.after ?? events.start, simulation.select(filters).filters.events, page.limit);
    });
  }

  stats(id: string, filters: object = {}): Promise<Contract.Stats> {
    return this.#worlds.read(id, ({ simulation, profiler, lagMs, loaded }) => {
      const view = simulation.select(filters);
      return {
        tick: simulation.tick,
        ...summaryOf(view),
        reports: simulation.report(view.filters.reports),
        timing: profiler.timing,
        lagSeconds: lagMs / 1000,
        historyBytes: loaded.history.bytes,
      };
    });
  }

  hash(id: string): Promise<{ tick: number; hash: string }> {
    return this.#worlds.read(id, ({ simulation }) => ({ tick: simulation.tick, hash: simulation.hash() }));
  }

  snapshot(id: string): Promise<Uint8Array> {
    return this.#worlds.read(id, ({ simulation }) => simulation.snapshot());
  }

  restore(id: string, snapshot: Uint8Array): Promise<Contract.WorldInfo> {
    const worlds = this.#worlds;
    return worlds.put(id, (old) =>
      Timeline.start(Simulation.restore(snapshot, worlds.catalog, worlds.quotas.admit(old)), worlds),
    );
  }

  /** A fork that stays on its source's thread. */
  async fork(id: string, forkId: string, tick: number | undefined, changes: Json): Promise<Contract.WorldInfo> {
    if (this.#worlds.storageFault) await this.#worlds.retryStorage();
    return this.#at(id, tick, (source, origin) => this.#addFork(forkId, () => source, origin, changes));
  }

  /** The first half of a fork to another thread. */
  forkOrigin(id: string, tick: number | undefined): Promise<Origin & { snapshot: Uint8Array }> {
    return this.#at(id, tick, (source, origin) => ({ ...origin, snapshot: source.snapshot() }));
  }

  /** The second half of a fork to another thread. */
  async forkFrom(id: string, snapshot: Uint8Array, origin: Origin, changes: Json): Promise<Contract.WorldInfo> {
    const { catalog, quotas } = this.#worlds;
    await this.#worlds.retryStorage();
    return this.#addFork(id, () => Simulation.restore(snapshot, catalog, quotas.admit()), origin, changes);
  }

  /** Goes back to where the world first reached `tick`, and discards what came after. */
  rewind(id: string, tick: number): Promise<Contract.WorldInfo> {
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

  async openRecording(id: string, bytes: Uint8Array): Promise<Contract.WorldInfo> {
    const worlds = this.#worlds;
    const { quotas } = worlds;
    const segments = await readRecording(bytes, (size) => quotas.checkRoom(size, worlds.byId.get(id)));
    await worlds.retryStorage();
    const timeline = await worlds.replay(id, Timeline.play(segments, segments[0]!.tick, worlds, 'after'));
    return worlds.put(id, (old) => {
      quotas.admitSimulation(timeline.simulation, old, timeline.history.bytes);
      return timeline;
    });
  }

  /** Checks a task against a world of its scenario, and says what its numbers mean. */
  describeTask(id: string, task: Task): Promise<TaskInfo> {
    return this.#worlds.read(id, ({ simulation }) => describeTask(simulation, task, this.#worlds.limits));
  }

  addPlayer(id: string, request: unknown, tokenHash: string): Promise<PlayerInfo> {
    return this.#players.add(id, request, tokenHash);
  }

  async players(id: string): Promise<PlayerInfo[]> {
    return (await this.#worlds.recovered(id)).players.all.map(playerInfoOf);
  }

  async playerWithToken(id: string, tokenHash: string): Promise<PlayerInfo | undefined> {
    const player = (await this.#worlds.recovered(id)).players.withToken(tokenHash);
    return player && playerInfoOf(player);
  }

  changePlayer(id: string, player: string, request: unknown): Promise<PlayerInfo> {
    return this.#players.change(id, player, request);
  }

  removePlayer(id: string, player: string): Promise<void> {
    return this.#players.remove(id, player);
  }

  /** Like `send`, within a player's rights. */
  sendAs(id: string, player: string, commands: unknown, sender?: Contract.Sender): Promise<Contract.Results> {
    return this.#players.send(id, player, commands, sender);
  }

  /** Like `query`, within a player's rights. */
  queryAs(id: string, player: string, queries: unknown): Promise<Contract.Results> {
    return this.#players.query(id, player, queries);
  }

  /** Rejects if a socket could not have this view at present. */
  async checkView(id: string, view: View): Promise<void> {
    this.#worlds.streams.check(await this.#worlds.recovered(id), view);
  }

  /** Resolves to the world's count of changes, once that is another than `seen`. */
  async nextChange(id: string, seen: number | undefined): Promise<number> {
    const world = this.#worlds.get(id);
    if (world.watchers.changes === seen) {
      await new Promise<void>((resolve) => {
        const stop = world.watchers.add(() => (stop(), resolve()));
      });
    }
    return this.#worlds.get(id).watchers.changes;
  }

  /** The messages of one tick for a Foxglove viewer. */
  foxgloveScene(id: string, request: SceneRequest): Promise<Scene> {
    return new Promise((resolve) =>
      this.#sceneBudget.add(() => resolve(this.#worlds.read(id, (world) => sceneOf(world, request)))),
    );
  }

  /** Uses a world as it is now, or as it was when it first reached `tick`. The world goes on undisturbed. */
  async #at<Result>(
    id: string,
    tick: number | undefined,
    use: (simulation: Simulation, origin: Origin) => Result | Promise<Result>,
  ): Promise<Result> {
    const worlds = this.#worlds;
    if (tick === undefined)
      return worlds.read(id, ({ loaded }) => use(loaded.simulation, { holds: new Map(loaded.holds) }));
    const past = await worlds.read(id, ({ loaded }) => worlds.replay(id, loaded.seek(tick)));
    return use(past.simulation, { holds: holdsAfter(past.past().at(-1)!) });
  }

  #addFork(id: string, source: () => Simulation, { holds }: Origin, changes: Json): Promise<Contract.WorldInfo> {
    const worlds = this.#worlds;
    return worlds.add(id, () => Timeline.start(source().fork(changes, worlds.quotas.admit()), worlds, holds));
  }
}
