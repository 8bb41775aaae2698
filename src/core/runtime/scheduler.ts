import { WildtickError } from '../errors.ts';
import type { CommandResult } from '../plugin/context.ts';
import type { AnyPlugin } from '../plugin/declaration.ts';
import type { WorldConfig } from '../scenario/world-config.ts';
import { CREATURES, type FieldSpec } from '../storage/layout.ts';
import type { Table } from '../storage/table.ts';
import { WorldState } from '../storage/world-state.ts';
import { CommandDispatcher } from './command-dispatcher.ts';
import type { AnyCommand } from './command-registry.ts';
import { Bindings, createContext, createPrepareContext, type Runtime } from './create-context.ts';
import { EventBus } from './event-bus.ts';
import { EventOutbox } from './event-outbox.ts';
import { PluginDriver, type PluginInstance } from './plugin-driver.ts';
import { Population } from './population.ts';

/** Called after each plugin's turn with its name, and last with `world`, when removals and spawns are done. */
export type AfterTurn = (plugin: string) => void;

interface Input extends FieldSpec {
  readonly table: Table;
}

/** Runs a world's plugins in their order: each tick, and the commands between ticks. */
export class Scheduler implements Runtime {
  readonly config: WorldConfig;
  readonly state: WorldState;
  readonly instances: readonly PluginInstance[];
  readonly driver = new PluginDriver();
  readonly outbox = new EventOutbox();
  readonly bindings = new Bindings();
  readonly events: EventBus;
  readonly population: Population;
  readonly commands: CommandDispatcher;
  readonly #tables: readonly Table[];
  /** For each instance, the fields that go back to their initial value after its turn. */
  readonly #inputs: readonly (readonly Input[])[];
  #isBusy = false;

  constructor(config: WorldConfig) {
    const { plugins, layout } = config;
    const { driver, outbox } = this;
    const state = new WorldState(config);
    const instances = plugins.map(({ name, hooks }): PluginInstance => ({
      name,
      hooks: hooks as PluginInstance['hooks'],
      context: {},
    }));
    this.config = config;
    this.state = state;
    this.instances = instances;
    this.events = new EventBus(plugins, instances, state.creatures, driver, outbox);
    this.population = new Population(config, state, instances, driver, this.events, () => this.bindings.refresh());
    this.commands = new CommandDispatcher(config, instances, state.creatures, driver, this.population);
    this.#tables = [...state.tables.values()];
    const inputs = [{ type: CREATURES, fields: layout.fields }, ...layout.things].flatMap(({ type, fields }) =>
      fields.filter(({ field }) => field.resets).map((spec) => ({ ...spec, table: state.tables.get(type)! })),
    );
    this.#inputs = instances.map(({ name }) => inputs.filter(({ plugin }) => plugin === name));
    instances.forEach(
      (instance, n) => (instance.context = createContext(this, plugins[n]!, this.#prepare(instance, plugins[n]!))),
    );
  }

  /** One tick. */
  advance(afterTurn?: AfterTurn): void {
    const { instances, state, driver } = this;
    this.#enter(state.tick + 1);
    try {
      for (let n = 0; n < instances.length; n++) {
        const instance = instances[n]!;
        const inputs = this.#inputs[n]!;
        if (instance.hooks.step) driver.call(instance, 'step', instance.hooks.step);
        for (let k = 0; k < inputs.length; k++) {
          const { table, name, initial } = inputs[k]!;
          table.column(name).fill(initial, 0, table.count);
        }
        this.#invalidateSpatialHashes();
        this.events.deliver();
        this.#invalidateSpatialHashes();
        afterTurn?.(instance.name);
      }
      this.population.settle();
      state.tick++;
      afterTurn?.('world');
    } catch (error) {
      throw this.#abandon(error);
    } finally {
      this.#isBusy = false;
    }
    this.outbox.flush();
  }

  /** Carries out checked commands. Removals that follow each other leave together, which keeps a large batch linear. */
  apply(commands: readonly AnyCommand[]): CommandResult[] {
    return this.between(() =>
      commands.map((command, n) => {
        this.#invalidateSpatialHashes();
        const result = this.commands.receive(command);
        if (command.type !== 'world.remove' || commands[n + 1]?.type !== command.type) this.population.settle();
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

  #enter(now: number): void {
    this.checkNotFailed();
    if (this.#isBusy)
      throw new WildtickError('invalid_argument', 'A hook cannot step its world or send to it. Use its context.');
    this.#isBusy = true;
    this.driver.now = now;
    for (let n = 0; n < this.instances.length; n++) this.instances[n]!.context.tick = now;
    this.#invalidateSpatialHashes();
  }

  /** What `near` sees must depend on the state alone, never on when its grid happened to be built. */
  #invalidateSpatialHashes(): void {
    for (let n = 0; n < this.#tables.length; n++) this.#tables[n]!.spatialHash.invalidate();
  }

  #prepare(instance: PluginInstance, plugin: AnyPlugin): unknown {
    if (!instance.hooks.prepare) return undefined;
    instance.context = createPrepareContext(this, plugin);
    const answer = this.driver.ask(instance, 'prepare', instance.hooks.prepare);
    if (answer.ok) return answer.value;
    throw new WildtickError('invalid_scenario', `${instance.name}: ${answer.message}`, { plugin: instance.name });
  }
}
