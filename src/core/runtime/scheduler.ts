import { WildtickError } from '../errors.ts';
import type { CommandResult } from '../plugin/context.ts';
import type { AnyPlugin } from '../plugin/declaration.ts';
import type { Blueprint } from '../scenario/world-config.ts';
import { CREATURES, type FieldSpec } from '../storage/layout.ts';
import type { Table } from '../storage/table.ts';
import { Store } from '../storage/world-state.ts';
import { Commands } from './command-dispatcher.ts';
import type { AnyCommand } from './command-registry.ts';
import { Bindings, contextOf, prepareContextOf, type Parts } from './create-context.ts';
import { Events } from './event-bus.ts';
import { Journal } from './event-outbox.ts';
import { Driver, type Member } from './plugin-driver.ts';
import { Population } from './population.ts';

/** Called after each plugin's turn with its name, and last with `world`, when removals and spawns are done. */
export type AfterTurn = (plugin: string) => void;

interface Input extends FieldSpec {
  readonly table: Table;
}

/** Runs a world's plugins in their order: each tick, and the commands between ticks. */
export class Scheduler implements Parts {
  readonly blueprint: Blueprint;
  readonly store: Store;
  readonly members: readonly Member[];
  readonly driver = new Driver();
  readonly journal = new Journal();
  readonly bindings = new Bindings();
  readonly events: Events;
  readonly population: Population;
  readonly commands: Commands;
  readonly #tables: readonly Table[];
  /** For each member, the fields that go back to their initial value after its turn. */
  readonly #inputs: readonly (readonly Input[])[];
  #isBusy = false;

  constructor(blueprint: Blueprint) {
    const { plugins, layout } = blueprint;
    const { driver, journal } = this;
    const store = new Store(blueprint);
    const members = plugins.map(({ name, hooks }): Member => ({ name, hooks: hooks as Member['hooks'], context: {} }));
    this.blueprint = blueprint;
    this.store = store;
    this.members = members;
    this.events = new Events(plugins, members, store.creatures, driver, journal);
    this.population = new Population(blueprint, store, members, driver, this.events, () => this.bindings.refresh());
    this.commands = new Commands(blueprint, members, store.creatures, driver, this.population);
    this.#tables = [...store.tables.values()];
    const inputs = [{ type: CREATURES, fields: layout.fields }, ...layout.things].flatMap(({ type, fields }) =>
      fields.filter(({ field }) => field.resets).map((spec) => ({ ...spec, table: store.tables.get(type)! })),
    );
    this.#inputs = members.map(({ name }) => inputs.filter(({ plugin }) => plugin === name));
    members.forEach((member, n) => (member.context = contextOf(this, plugins[n]!, this.#prepare(member, plugins[n]!))));
  }

  /** One tick. */
  advance(afterTurn?: AfterTurn): void {
    const { members, store, driver } = this;
    this.#enter(store.tick + 1);
    try {
      for (let n = 0; n < members.length; n++) {
        const member = members[n]!;
        const inputs = this.#inputs[n]!;
        if (member.hooks.step) driver.call(member, 'step', member.hooks.step);
        for (let k = 0; k < inputs.length; k++) {
          const { table, name, initial } = inputs[k]!;
          table.column(name).fill(initial, 0, table.count);
        }
        this.#forgetPlaces();
        this.events.deliver();
        this.#forgetPlaces();
        afterTurn?.(member.name);
      }
      this.population.settle();
      store.tick++;
      afterTurn?.('world');
    } catch (error) {
      throw this.#abandon(error);
    } finally {
      this.#isBusy = false;
    }
    this.journal.tell();
  }

  /** Carries out checked commands. Removals that follow each other leave together, which keeps a large batch linear. */
  apply(commands: readonly AnyCommand[]): CommandResult[] {
    return this.between(() =>
      commands.map((command, n) => {
        this.#forgetPlaces();
        const result = this.commands.receive(command);
        if (command.type !== 'world.remove' || commands[n + 1]?.type !== command.type) this.population.settle();
        return result;
      }),
    );
  }

  /** Does some work between two ticks. */
  between<Result>(work: () => Result): Result {
    this.#enter(this.store.tick);
    let result: Result;
    try {
      result = work();
    } catch (error) {
      throw this.#abandon(error);
    } finally {
      this.#isBusy = false;
    }
    this.journal.tell();
    return result;
  }

  /** Throws if a hook has thrown: what is in the columns may then be half a tick. */
  checkSound(): void {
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
    this.checkSound();
    if (this.#isBusy)
      throw new WildtickError('invalid_argument', 'A hook cannot step its world or send to it. Use its context.');
    this.#isBusy = true;
    this.driver.now = now;
    for (let n = 0; n < this.members.length; n++) this.members[n]!.context.tick = now;
    this.#forgetPlaces();
  }

  /** What `near` sees must depend on the state alone, never on when its grid happened to be built. */
  #forgetPlaces(): void {
    for (let n = 0; n < this.#tables.length; n++) this.#tables[n]!.neighbours.invalidate();
  }

  #prepare(member: Member, plugin: AnyPlugin): unknown {
    if (!member.hooks.prepare) return undefined;
    member.context = prepareContextOf(this, plugin);
    const answer = this.driver.ask(member, 'prepare', member.hooks.prepare);
    if (answer.ok) return answer.value;
    throw new WildtickError('invalid_scenario', `${member.name}: ${answer.message}`, { plugin: member.name });
  }
}
