import { errorAt, WildtickError, type Path } from './errors.ts';
import type { Catalog } from './plugin/catalog.ts';
import type { CommandResult } from './plugin/context.ts';
import { versionOf } from './plugin/declaration.ts';
import { NONE } from './plugin/field.ts';
import { rowsOf, thingRowsOf } from './read/column-batch.ts';
import { batchOf, type FilteredView } from './read/filtered-view.ts';
import type { Filters } from './read/filters.ts';
import { WorldSchema } from './read/world-schema.ts';
import type { Claim } from './runtime/command-dispatcher.ts';
import type { AnyCommand } from './runtime/command-registry.ts';
import type { AnyEvent, Listener } from './runtime/event-outbox.ts';
import { populate } from './runtime/populate.ts';
import { Scheduler, type AfterTurn } from './runtime/scheduler.ts';
import { amend, entriesOf, parseScenario, type ParsedScenario } from './scenario/parse.ts';
import { CHANGE_KEYS, type GivenScenario, type ResolvedScenario } from './scenario/types.ts';
import { resolve, type WorldConfig } from './scenario/world-config.ts';
import { copyOf, type Json } from './schema/json.ts';
import { quote, unknownName } from './schema/messages.ts';
import { Type } from './schema/typebox.ts';
import { validator } from './schema/validate.ts';
import { readSnapshot, writeSnapshot } from './snapshot/codec.ts';
import { migrate } from './snapshot/migrate.ts';
import { restoreConfig } from './snapshot/restore.ts';
import { CORE_VERSION, snapshotDataOf, type PluginData, type SnapshotData } from './snapshot/snapshot-data.ts';
import type { WorldState } from './storage/world-state.ts';
import type { UntypedWorld } from './world.ts';

/** May throw to turn a world down. It is asked before the terrain and the columns are built. */
export type Admit = (demand: {
  readonly scenario: GivenScenario;
  readonly creatures: number;
  readonly things: number;
}) => void;

export const checkTicks = validator<number>(Type.Integer({ minimum: 0 }), { code: 'invalid_argument' });

/** A world. Users see it through the typed `World`; the rest of it is for the host and the testing helpers. */
export class Simulation implements UntypedWorld {
  readonly config: WorldConfig;
  readonly state: WorldState;
  readonly #scheduler: Scheduler;
  #schema: WorldSchema | undefined;

  private constructor(config: WorldConfig) {
    this.config = config;
    this.#scheduler = new Scheduler(config);
    this.state = this.#scheduler.state;
  }

  static create(scenario: unknown, catalog: Catalog, admit?: Admit): Simulation {
    const source = parseScenario(scenario, catalog);
    const { creatures = [], things = [] } = source.given;
    admit?.({
      scenario: source.given,
      creatures: creatures.reduce((sum, { count = 1 }) => sum + count, 0),
      things: things.length,
    });
    const simulation = new Simulation(resolve(source));
    populate(simulation.#scheduler);
    return simulation;
  }

  static restore(snapshot: Uint8Array, catalog: Catalog, admit?: Admit): Simulation {
    const snapshotData = readSnapshot(snapshot);
    const simulation = new Simulation(
      restoreConfig(snapshotData, catalog, (scenario) => admit?.({ scenario, ...rowCounts(snapshotData) })),
    );
    const isShadowed = ({ id, custom }: PluginData): boolean =>
      !custom && !catalog.builtIn.has(catalog.plugins.get(id)!);
    const replaced = snapshotData.plugins.filter(isShadowed).map(({ name }) => name);
    migrate(simulation.#scheduler, snapshotData, { replaced, isRetuned: false });
    return simulation;
  }

  get tick(): number {
    return this.state.tick;
  }

  get time(): number {
    return this.tick / this.tickRate;
  }

  get tickRate(): number {
    return this.config.resolved.tickRate;
  }

  get seed(): number {
    return this.config.resolved.seed;
  }

  get plugins(): string[] {
    return [...this.config.resolved.plugins];
  }

  get creatureCount(): number {
    return this.state.creatures.count;
  }

  get scenario(): ResolvedScenario {
    return copyOf(this.config.resolved);
  }

  /** The error with which a hook ended this world, if one has. */
  get failure(): WildtickError | undefined {
    return this.#scheduler.driver.failure;
  }

  /** The core's version under `world`, and each plugin's under its id. Equal versions give equal bits. */
  get versions(): Record<string, number> {
    return {
      world: CORE_VERSION,
      ...Object.fromEntries(this.config.plugins.map((plugin) => [plugin.id, versionOf(plugin)])),
    };
  }

  /** The fields, things and events that it shows. */
  get schema(): WorldSchema {
    return (this.#schema ??= new WorldSchema(this.config, this.state));
  }

  /** One tick. Its events wait for `takeEvents`. */
  advance(afterTurn?: AfterTurn): void {
    this.#scheduler.advance(afterTurn);
  }

  takeEvents(): { events: AnyEvent[]; missed: number } {
    return this.#scheduler.outbox.take();
  }

  step(ticks = 1): { tick: number; events: AnyEvent[]; missed: number } {
    this.#scheduler.checkNotFailed();
    for (let left = checkTicks(ticks, ['ticks']); left > 0; left--) this.#scheduler.advance();
    return { tick: this.tick, ...this.takeEvents() };
  }

  /** A command in normal form, fit to be logged. Throws `invalid_command` if it is malformed. */
  check(command: unknown, at: Path = []): AnyCommand {
    return this.#scheduler.commands.check(command, at);
  }

  /** Carries out commands that `check` returned. A replay must apply them in the same batches. */
  apply(commands: readonly AnyCommand[]): CommandResult[] {
    return this.#scheduler.apply(commands);
  }

  claimOf(command: AnyCommand): Claim | undefined {
    return this.#scheduler.commands.claimOf(command);
  }

  send(command: unknown): CommandResult {
    return this.apply([this.check(command)])[0]!;
  }

  sendAll(commands: readonly unknown[]): CommandResult[] {
    if (!Array.isArray(commands))
      throw errorAt('invalid_command', [], `Expected a list of commands, got ${quote(commands)}.`);
    return this.apply(Array.from(commands, (command, n) => this.check(command, [n])));
  }

  spawn(creature: object): [number, ...number[]] {
    const result = this.send({ ...creature, type: 'world.spawn' });
    if (result.ok) return result.ids as [number, ...number[]];
    throw new WildtickError(result.code === 'creature_limit' ? result.code : 'invalid_command', result.message);
  }

  on(type: string, listener: Listener): () => void {
    const types = this.schema.eventTypes;
    if (typeof listener !== 'function')
      throw errorAt('invalid_argument', ['listener'], `Expected a function, got ${quote(listener)}.`);
    if (type !== '*' && !types.includes(type))
      throw new WildtickError('invalid_argument', unknownName('event', String(type), types));
    return this.#scheduler.outbox.on(type, listener);
  }

  select(filters: unknown = {}, at?: Path): FilteredView {
    this.#scheduler.checkNotFailed();
    return this.schema.select(filters, at);
  }

  creature(id: number): Json {
    this.#scheduler.checkNotFailed();
    const slot = this.state.creatures.slotOf(id);
    if (slot === NONE) throw new WildtickError('creature_not_found', `No creature has the id ${quote(id)}.`);
    return rowsOf(batchOf(this.schema.readers, Int32Array.of(slot)))[0]!;
  }

  creatures(filters?: Filters): Json[] {
    if (filters?.layout) throw errorAt('invalid_filter', ['layout'], 'The library gives rows. Leave this out.');
    return rowsOf(this.select(filters).creatures());
  }

  things(filters?: Filters): Json[] {
    return thingRowsOf(this.select(filters).things());
  }

  hash(): string {
    this.#scheduler.checkNotFailed();
    return this.state.hash(this.seed);
  }

  /** Its state as plain data, which shares its columns. */
  snapshotData(): SnapshotData {
    this.#scheduler.checkNotFailed();
    return snapshotDataOf(this.config, this.state);
  }

  snapshot(): Uint8Array {
    return writeSnapshot(this.snapshotData());
  }

  fork(changes: unknown = {}, admit?: Admit): Simulation {
    const entries = entriesOf(changes, CHANGE_KEYS);
    const { given, catalog } = this.config;
    const source = Object.keys(entries).length > 0 ? amend({ ...given }, entries, catalog) : this.config;
    const isRetuned = ['terrain', 'settings', 'species', 'personalities'].some((key) => key in entries);
    return this.#continueAs(source, isRetuned, admit);
  }

  /** Like `fork`, but a whole scenario takes the place of the one given. The seed and the tick rate stay. */
  revise(scenario: unknown, admit?: Admit): Simulation {
    const source = parseScenario(scenario, this.config.catalog);
    const { seed, tickRate } = this;
    return this.#continueAs({ ...source, given: { ...source.given, seed, tickRate } }, true, admit);
  }

  /** A new world from this one's scenario as given. */
  reset(seed: unknown = this.seed, admit?: Admit): Simulation {
    return Simulation.create({ ...this.config.given, seed }, this.config.catalog, admit);
  }

  #continueAs(source: ParsedScenario, isRetuned: boolean, admit: Admit | undefined): Simulation {
    const data = this.snapshotData();
    const { config } = this;
    admit?.({ scenario: source.given, ...rowCounts(data) });
    const next = new Simulation(source === config ? config : resolve(source));
    const replaced = source.plugins
      .filter((plugin) => config.plugins.some((old) => old.name === plugin.name && old !== plugin))
      .map(({ name }) => name);
    migrate(next.#scheduler, data, { replaced, isRetuned });
    return next;
  }
}

function rowCounts({ tables: [creatures, ...things] }: SnapshotData): { creatures: number; things: number } {
  return { creatures: creatures!.count, things: things.reduce((sum, { count }) => sum + count, 0) };
}
