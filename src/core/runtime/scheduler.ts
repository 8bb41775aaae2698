import { WildtickError } from '../errors.ts';
import { KernelRunner } from '../kernel/kernel-runner.ts';
import type { CommandResult } from '../plugin/context.ts';
import { dependenciesOf } from '../plugin/declaration.ts';
import { freezeConstants } from '../scenario/constants.ts';
import type { WorldConfig } from '../scenario/world-config.ts';
import type { Json } from '../schema/json.ts';
import { CellIndex } from '../spatial/cell-index.ts';
import { nonFiniteBody } from '../storage/check-state.ts';
import type { Table } from '../storage/table.ts';
import { WorldState, type Versions } from '../storage/world-state.ts';
import { Bindings } from './context/bindings.ts';
import { CommandDispatcher } from './command-dispatcher.ts';
import { leaveTogether, type AnyCommand } from './command-registry.ts';
import { createContext, createPrepareContext, type Runtime } from './context/create-context.ts';
import { EventBus, type Emit } from './event-bus.ts';
import { EventOutbox } from './event-outbox.ts';
import { PluginDriver, type PluginInstance } from './plugin-driver.ts';
import { Population } from './population.ts';
import { QueryDispatcher } from './query-dispatcher.ts';
import { Resets } from './resets.ts';
import { ThingCommands } from './thing-commands.ts';

/** Called after each plugin's turn with its name, and last with `world`, when removals and spawns are done. */
export type AfterTurn = (plugin: string) => void;

/** How often it looks for creatures that are not finite. Every tick would cost a tenth of the time. */
const FINITE_CHECK_TICKS = 16;

/** Runs a world's plugins in their order: each tick, and the commands between ticks. */
export class Scheduler implements Runtime {
  readonly config: WorldConfig;
  readonly state: WorldState;
  readonly instances: readonly PluginInstance[];
  readonly driver: PluginDriver;
  readonly outbox = new EventOutbox();
  readonly bindings = new Bindings();
  readonly views: Runtime['views'] = new Map();
  readonly events: EventBus;
  readonly population: Population;
  readonly commands: CommandDispatcher;
  readonly queries: QueryDispatcher;
  readonly cells: CellIndex;
  readonly kernels: KernelRunner;
  readonly #emit: Emit;
  readonly #tables: readonly Table[];
  readonly #resets: readonly Resets[];
  #isBusy = false;
  /** Nothing but reads has happened since the last read, so its grids still hold. */
  #wasReading = false;
  /** A plugin has called `stop` in this tick or command. */
  #hasStopped = false;
  #stopReason: string | undefined;

  constructor(config: WorldConfig, versions: Versions) {
    const { plugins, terrain } = config;
    const { outbox } = this;
    const driver = (this.driver = new PluginDriver(config.catalog.trace));
    const state = new WorldState(config, versions);
    const instances = plugins.map(({ name, hooks }): PluginInstance => ({
      name,
      hooks: hooks as PluginInstance['hooks'],
      context: {},
    }));
    this.config = config;
    this.state = state;
    this.instances = instances;
    this.events = new EventBus(plugins, instances, state, driver, outbox);
    this.#emit = this.events.emitter('world');
    const population = new Population(config, state, instances, driver, this.events, () => {
      this.bindings.refresh();
      this.cells.invalidate();
    });
    this.population = population;
    this.cells = new CellIndex(state.creatures, terrain.halfSize, population.leaving);
    const things = new ThingCommands(config, state, population, this.#emit);
    this.commands = new CommandDispatcher(config, instances, state, driver, population, things);
    this.queries = new QueryDispatcher(plugins, instances, state.creatures, driver);
    this.kernels = new KernelRunner(state.creatures, config.catalog.kernels);
    this.#tables = [...state.tables.values()];
    this.#resets = instances.map(({ name }) => new Resets(config, state, name));
    this.#createContexts();
  }

  readonly stop = (reason: string): void => {
    this.driver.checkWritable('stop');
    if (this.#hasStopped) return;
    this.#emit('stopped', { reason });
    this.#hasStopped = true;
    this.#stopReason ??= reason;
  };

  /** Goes on under other versions. Each plugin is prepared anew. */
  switchTo(versions: Versions): void {
    this.state.versions = versions;
    this.commands.forgetRoutes();
    this.bindings.clear();
    this.views.clear();
    this.between(() => this.#createContexts());
  }

  /** One tick. Returns the reason, if a plugin has called `stop` since the last one. */
  advance(afterTurn?: AfterTurn): string | undefined {
    const { instances, state, driver } = this;
    this.#enter(state.tick + 1);
    try {
      for (let n = 0; n < instances.length; n++) {
        const instance = instances[n]!;
        if (instance.hooks.step) driver.call(instance, 'step', instance.hooks.step);
        this.#resets[n]!.apply();
        this.#invalidateSpatialHashes();
        if (this.events.deliver()) this.#invalidateSpatialHashes();
        afterTurn?.(instance.name);
      }
      this.population.settle();
      if (driver.now % FINITE_CHECK_TICKS === 0 && state.isStrict) this.#checkFinite();
      if (this.kernels.moveColumns()) this.bindings.refresh();
      state.tick++;
      afterTurn?.('world');
    } catch (error) {
      throw this.#abandon(error);
    } finally {
      this.#isBusy = false;
    }
    this.outbox.flush();
    const reason = this.#stopReason;
    this.#stopReason = undefined;
    return reason;
  }

  /** Carries out checked commands. */
  apply(commands: readonly AnyCommand[]): CommandResult[] {
    return this.between(() =>
      commands.map((command, n) => {
        this.#invalidateSpatialHashes();
        const result = this.commands.receive(command);
        if (leaveTogether(command, commands[n + 1])) return result;
        this.population.settle();
        this.#hasStopped = false;
        return result;
      }),
    );
  }

  /** Does some work between two ticks. */
  between<Result>(work: () => Result): Result {
    this.#enter(this.state.tick);
    let result: Result;
    try {
      result = work();
    } catch (error) {
      throw this.#abandon(error);
    } finally {
      this.#isBusy = false;
    }
    this.outbox.flush();
    return result;
  }

  /** Asks the plugins something between two ticks. The world stays sound if they throw. */
  reading<Result>(work: () => Result): Result {
    this.#enter(this.state.tick, true);
    try {
      return work();
    } finally {
      this.#isBusy = false;
    }
  }

  /** Throws if a hook has thrown: what is in the columns may then be half a tick. */
  checkNotFailed(): void {
    const { failure } = this.driver;
    if (failure)
      throw new WildtickError('world_failed', `This world has failed. ${failure.message}`, failure.details, {
        cause: failure,
      });
  }

  /** Whatever cuts a tick or a command short leaves half of it behind, even if no hook is to blame. */
  #abandon(error: unknown): unknown {
    this.driver.fail('world', 'step', error);
    return error;
  }

  #enter(now: number, isReading = false): void {
    this.checkNotFailed();
    if (this.#isBusy)
      throw new WildtickError('invalid_argument', 'A hook cannot step its world or send to it. Use its context.');
    this.#isBusy = true;
    this.#hasStopped = false;
    this.driver.now = now;
    for (let n = 0; n < this.instances.length; n++) this.instances[n]!.context.tick = now;
    if (!isReading || !this.#wasReading) this.#invalidateSpatialHashes();
    this.#wasReading = isReading;
  }

  /** What `near` sees must depend on the state alone, never on when its grid happened to be built. */
  #invalidateSpatialHashes(): void {
    for (let n = 0; n < this.#tables.length; n++) this.#tables[n]!.spatialHash.invalidate();
    this.cells.invalidate();
  }

  #checkFinite(): void {
    const failure = nonFiniteBody(this.state, this.driver.now);
    if (failure) throw (this.driver.failure = failure);
  }

  #createContexts(): void {
    const { config, instances, driver } = this;
    if (this.state.isStrict) freezeConstants(config);
    instances.forEach((instance, n) => {
      const plugin = config.plugins[n]!;
      instance.context = createPrepareContext(this, plugin);
      instance.context = createContext(this, plugin, instance.context, this.#prepare(instance));
    });
    const uses = config.plugins.flatMap(({ declaration }, n) =>
      dependenciesOf(declaration).map(({ key, plugin }) => ({
        owner: plugin.name,
        used: (instances[n]!.context.uses as Record<string, Json | undefined>)[key],
      })),
    );
    // In run order, so that each `api` finds those of the plugins before it.
    for (const instance of instances) {
      const answer = instance.hooks.api && driver.ask(instance, 'api', instance.hooks.api);
      const api = (answer?.ok ? answer.value : undefined) ?? {};
      for (const { owner, used } of uses) if (used && owner === instance.name) used.api = api;
    }
  }

  #prepare(instance: PluginInstance): unknown {
    if (!instance.hooks.prepare) return undefined;
    const answer = this.driver.ask(instance, 'prepare', instance.hooks.prepare);
    if (answer.ok) return answer.value;
    throw new WildtickError('invalid_scenario', `${instance.name}: ${answer.message}`, { plugin: instance.name });
  }
}
