import { errorAt, WildtickError, type Path } from './errors.ts';
import type { Catalog } from './plugin/catalog.ts';
import type { CommandResult } from './plugin/context.ts';
import { versionOf, type AnyPlugin } from './plugin/declaration.ts';
import { NONE } from './plugin/field.ts';
import { decoderOf, listOf, rowsOf, thingRowsOf } from './read/column-batch.ts';
import { batchOf } from './read/field-readers.ts';
import type { FilteredView } from './read/filtered-view.ts';
import type { Filters } from './read/filters.ts';
import { WorldSchema } from './read/world-schema.ts';
import type { Claim } from './runtime/command-dispatcher.ts';
import type { AnyCommand } from './runtime/command-registry.ts';
import type { AnyEvent, Listener } from './runtime/event-outbox.ts';
import { populate } from './runtime/populate.ts';
import type { Reports } from './runtime/reports.ts';
import { Scheduler, type AfterTurn } from './runtime/scheduler.ts';
import { demandOf, type Admit, type Rows } from './scenario/admit.ts';
import { checkTraits } from './scenario/constants.ts';
import { amend, entriesOf, parseScenario, type ParsedScenario } from './scenario/parse.ts';
import { FORK_KEYS, type ResolvedScenario } from './scenario/types.ts';
import { checkSeed, resolve, withSeed, type WorldConfig } from './scenario/world-config.ts';
import { copyOf, type Json } from './schema/json.ts';
import { quote, unknownName } from './schema/messages.ts';
import { Type } from './schema/typebox.ts';
import { validator } from './schema/validate.ts';
import { readSnapshot, writeSnapshot } from './snapshot/codec.ts';
import { migrate, upgrade } from './snapshot/migrate.ts';
import { restoreConfig, savedVersions } from './snapshot/restore.ts';
import {
  CORE_VERSION,
  newestVersions,
  snapshotDataOf,
  type PluginData,
  type SnapshotData,
} from './snapshot/snapshot-data.ts';
import { checkCopyable } from './storage/check-state.ts';
import type { SlotList } from './storage/slot-list.ts';
import { hashOf } from './storage/state-hash.ts';
import type { Table } from './storage/table.ts';
import type { WorldState } from './storage/world-state.ts';
import type { UntypedWorld } from './world.ts';

export type { Admit };

export const checkTicks = validator<number>(Type.Integer({ minimum: 0 }), { code: 'invalid_argument' });

/** A world. Users see it through the typed `World`; the rest of it is for the host and the testing helpers. */
export class Simulation implements UntypedWorld {
  readonly config: WorldConfig;
  readonly state: WorldState;
  readonly #scheduler: Scheduler;
  #schema: WorldSchema | undefined;
  /** What `reset` starts from. It is handed on, so a line of resets checks its scenario once. */
  #restart: ParsedScenario | undefined;
  #isOutdated: boolean;

  private constructor(config: WorldConfig, versions = newestVersions(config.plugins)) {
    this.config = config;
    this.#scheduler = new Scheduler(config, versions);
    this.state = this.#scheduler.state;
    this.#isOutdated =
      versions.world !== CORE_VERSION || config.plugins.some((plugin) => versions[plugin.name] !== versionOf(plugin));
  }

  static create(scenario: unknown, catalog: Catalog, admit?: Admit): Simulation {
    return Simulation.#start(parseScenario(scenario, catalog), admit);
  }

  static #start(source: ParsedScenario, admit: Admit | undefined): Simulation {
    admit?.(demandOf(source));
    const simulation = new Simulation(resolve(source));
    simulation.limitGrowth(admit && ((rows) => admit(demandOf(source, rows))));
    populate(simulation.#scheduler);
    simulation.limitGrowth(undefined);
    return simulation;
  }

  /** With `saved`, it runs under the versions that wrote the snapshot, for a replay. */
  static restore(
    snapshot: Uint8Array,
    catalog: Catalog,
    admit?: Admit,
    versions: 'newest' | 'saved' = 'newest',
  ): Simulation {
    const data = readSnapshot(snapshot);
    const config = restoreConfig(data, catalog, (source) => admit?.(demandOf(source, rowCounts(data))));
    const simulation = new Simulation(config, versions === 'saved' ? savedVersions(data, config.plugins) : undefined);
    const isShadowed = ({ id, custom }: PluginData): boolean =>
      !custom && !catalog.builtIn.has(catalog.plugins.get(id)!);
    const replaced = data.plugins.filter(isShadowed).map(({ name }) => name);
    migrate(simulation.#scheduler, data, { replaced, isRetuned: false });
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
    const { versions } = this.state;
    return {
      world: versions.world!,
      ...Object.fromEntries(this.config.plugins.map(({ id, name }) => [id, versions[name]!])),
    };
  }

  /** It runs under old versions, as a replay does. */
  get isOutdated(): boolean {
    return this.#isOutdated;
  }

  /** The plugins that have called `runKernel` so far, whether or not it ran. */
  get kernelOwners(): ReadonlySet<string> {
    return this.#scheduler.kernels.owners;
  }

  /** The fields, things and events that it shows. */
  get schema(): WorldSchema {
    return (this.#schema ??= new WorldSchema(this.config, this.state, this.#scheduler));
  }

  /** Goes on under the newest versions. Its columns stay where they are, so views of it hold. */
  upgrade(): void {
    this.#isOutdated = false;
    upgrade(this.#scheduler);
  }

  /** One tick. Its events wait for `takeEvents`. Returns the reason, if a plugin has called `stop` since the last. */
  advance(afterTurn?: AfterTurn): string | undefined {
    return this.#scheduler.advance(afterTurn);
  }

  /** `admit` hears how many rows there will be whenever some come or go. It changes no bit, but may fail the world. */
  limitGrowth(admit: ((rows: Rows) => void) | undefined): void {
    this.#scheduler.population.admit = admit;
  }

  takeEvents(): { events: AnyEvent[]; missed: number } {
    return this.#scheduler.outbox.take();
  }

  step(ticks = 1): { tick: number; events: AnyEvent[]; missed: number; stopped?: string } {
    this.#scheduler.checkNotFailed();
    let stopped: string | undefined;
    for (let left = checkTicks(ticks, ['ticks']); left > 0 && stopped === undefined; left--) stopped = this.advance();
    const { events, missed } = this.takeEvents();
    const { tick } = this;
    return stopped === undefined ? { tick, events, missed } : { tick, events, missed, stopped };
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
    return rowsOf(batchOf(this.schema.allReaders, Int32Array.of(slot)))[0]!;
  }

  creatures(filters?: Filters): Json[] {
    if (filters?.layout) throw errorAt('invalid_filter', ['layout'], 'The library gives rows. Leave this out.');
    return rowsOf(this.select(filters).creatures());
  }

  things(filters?: Filters): Json[] {
    return thingRowsOf(this.select(filters).things());
  }

  /** A query in normal form. Throws `invalid_query` if it is malformed. */
  checkQuery(query: unknown, at: Path = []): AnyCommand {
    return this.#scheduler.queries.check(query, at);
  }

  query(query: unknown, at?: Path): CommandResult {
    const checked = this.checkQuery(query, at);
    return this.#scheduler.reading(() => this.#scheduler.queries.receive(checked));
  }

  /** The slots of a table within a circle, rising. Searches with no change between them share a grid. */
  near(table: Table, x: number, z: number, radius: number, list: SlotList): Int32Array {
    return this.#scheduler.reading(() => table.spatialHash.search(x, z, radius, list));
  }

  /** All reports, or those of some dotted names and plugins. */
  report(names?: readonly string[]): Reports {
    this.#scheduler.checkNotFailed();
    return this.schema.report(names);
  }

  layer(name: string): { cell: number; columns: number; values: unknown[] } {
    this.#scheduler.checkNotFailed();
    const { layers } = this.schema;
    const info = layers.find((layer) => layer.name === name);
    if (!info)
      throw new WildtickError(
        'layer_not_found',
        unknownName(
          'layer',
          String(name),
          layers.map((layer) => layer.name),
        ),
      );
    return { cell: info.cell, columns: info.columns, values: listOf(this.state.layers.get(name)!, decoderOf(info)) };
  }

  hash(): string {
    this.#checkCopyable();
    return hashOf(this.config, this.state);
  }

  /** Its state as plain data, which shares its columns. */
  snapshotData(): SnapshotData {
    this.#scheduler.checkNotFailed();
    return snapshotDataOf(this.config, this.state);
  }

  snapshot(): Uint8Array {
    this.#checkCopyable();
    return writeSnapshot(this.snapshotData());
  }

  fork(changes: unknown = {}, admit?: Admit): Simulation {
    const { seed, ...entries } = entriesOf(changes, FORK_KEYS);
    const { given, catalog } = this.config;
    const source = Object.keys(entries).length > 0 ? amend({ ...given }, entries, catalog) : this.config;
    const isRetuned = ['terrain', 'settings', 'species', 'personalities'].some((key) => key in entries);
    return this.#continueAs(source, isRetuned, admit, seed);
  }

  /** Like `fork`, but a whole scenario takes the place of the one given. The seed and the tick rate stay. */
  revise(scenario: unknown, admit?: Admit): Simulation {
    const source = parseScenario(scenario, this.config.catalog);
    const { seed, tickRate } = this;
    return this.#continueAs({ ...source, given: { ...source.given, seed, tickRate } }, true, admit);
  }

  /** A new world from this one's scenario as given. */
  reset(seed: unknown = this.seed, admit?: Admit): Simulation {
    const source = (this.#restart ??= parseScenario({ ...this.config.given, seed: 0 }, this.config.catalog));
    const next = Simulation.#start({ ...source, given: { ...source.given, seed: checkSeed(seed, ['seed']) } }, admit);
    next.#restart = source;
    return next;
  }

  #continueAs(source: ParsedScenario, isRetuned: boolean, admit: Admit | undefined, seed?: unknown): Simulation {
    this.#checkCopyable();
    const data = this.snapshotData();
    const { config } = this;
    admit?.(demandOf(source, rowCounts(data)));
    const resolved = source === config ? config : resolve(source);
    const next = new Simulation(seed === undefined ? resolved : withSeed(resolved, seed));
    const codeOf = ({ catalog, plugins }: ParsedScenario, name: string): AnyPlugin | undefined =>
      catalog.plugins.get(plugins.find((plugin) => plugin.name === name)?.id ?? '');
    const replaced = source.plugins
      .map(({ name }) => name)
      .filter((name) => ![undefined, codeOf(source, name)].includes(codeOf(config, name)));
    migrate(next.#scheduler, data, { replaced, isRetuned });
    return next;
  }

  #checkCopyable(): void {
    this.#scheduler.checkNotFailed();
    if (!this.state.isStrict) return;
    checkCopyable(this.config, this.state);
    checkTraits(this.config);
  }
}

function rowCounts({ tables: [creatures, ...things] }: SnapshotData): { creatures: number; things: number } {
  return { creatures: creatures!.count, things: things.reduce((sum, { count }) => sum + count, 0) };
}
