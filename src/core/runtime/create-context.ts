// Builds the contexts that hooks receive. They are plain objects, so that a hook reads them at no cost.
import { ticksFor } from '../math/math.ts';
import { diceKey, draw } from '../math/random.ts';
import { dependenciesOf, type AnyPlugin } from '../plugin/declaration.ts';
import type { Blueprint } from '../scenario/world-config.ts';
import type { Json } from '../schema/builders.ts';
import { Selector } from '../storage/column-scan.ts';
import { diceColumn, type FieldSpec } from '../storage/layout.ts';
import { SlotList } from '../storage/slot-list.ts';
import type { Table } from '../storage/table.ts';
import type { Store } from '../storage/world-state.ts';
import type { Commands } from './command-dispatcher.ts';
import type { Events } from './event-bus.ts';
import type { Driver } from './plugin-driver.ts';
import type { Population } from './population.ts';

/** The parts of a world that contexts lead to. */
export interface Parts {
  readonly blueprint: Blueprint;
  readonly store: Store;
  readonly driver: Driver;
  readonly events: Events;
  readonly commands: Commands;
  readonly population: Population;
  readonly bindings: Bindings;
}

const PLACE = ['id', 'x', 'z'];
const BODY = [...PLACE, 'facingX', 'facingZ', 'hp', 'kind'];

interface Binding {
  readonly target: Json;
  readonly table: Table;
  readonly columns: readonly (readonly [key: string, column: string])[];
  readonly hasCount: boolean;
  /** The table's `id` column when the target was last brought up to date. All columns move together. */
  seen: Int32Array;
}

/** Objects that show a table's columns, and must be told when those move. */
export class Bindings {
  readonly #all: Binding[] = [];

  add<T extends Json>(target: T, table: Table, columns: Binding['columns'], hasCount = false): T {
    this.#all.push({ target, table, columns, hasCount, seen: table.id });
    return target;
  }

  refresh(): void {
    this.#all.forEach(refresh);
  }
}

function refresh(binding: Binding): void {
  const { target, table, columns } = binding;
  if (binding.hasCount) target.count = table.count;
  if (binding.seen === table.id) return;
  binding.seen = table.id;
  for (const [key, column] of columns) target[key] = table.column(column);
}

function fieldsOf({ blueprint }: Parts, owner: string, viewer: string): FieldSpec[] {
  return visibleTo(
    viewer,
    blueprint.layout.fields.filter(({ plugin }) => plugin === owner),
  );
}

function visibleTo(viewer: string, fields: readonly FieldSpec[]): FieldSpec[] {
  return fields.filter(({ plugin, field }) => plugin === viewer || !field.internal);
}

function choiceTables(fields: readonly FieldSpec[]): Json {
  const choices = fields.filter(({ labels }) => labels);
  const codesOf = (labels: readonly string[]): Json => Object.fromEntries(labels.map((label, code) => [label, code]));
  return {
    codes: Object.fromEntries(choices.map(({ key, labels }) => [key, codesOf(labels!)])),
    labels: Object.fromEntries(choices.map(({ key, choices }) => [key, choices])),
  };
}

/** Object.fromEntries keeps a fast shape however many keys there are; adding them one by one does not. */
function columnsOf({ bindings }: Parts, table: Table, fields: readonly FieldSpec[]): Json {
  const columns = fields.map(({ key, name }) => [key, name] as const);
  return bindings.add(Object.fromEntries(columns.map(([key, name]) => [key, table.column(name)])), table, columns);
}

function rowsOf(table: Table, columns: readonly string[]): Json {
  const found = new SlotList();
  const selector = new Selector();
  return {
    count: table.count,
    ...Object.fromEntries(columns.map((name) => [name, table.column(name)])),
    near: (x: number, z: number, radius: number) => table.neighbours.near(x, z, radius, found),
    where: (column: Uint8Array, value = 1) => selector.where(column, value, table.count),
  };
}

function bindRows({ bindings }: Parts, table: Table, columns: readonly string[], rest: Json): Json {
  const rows = Object.fromEntries([...Object.entries(rowsOf(table, columns)), ...Object.entries(rest)]);
  return bindings.add(
    rows,
    table,
    columns.map((name) => [name, name]),
    true,
  );
}

function thingsOf(parts: Parts, owner: string, viewer: string): Json {
  const { blueprint, store, population } = parts;
  const things = blueprint.layout.things.filter(({ plugin }) => plugin === owner);
  return Object.fromEntries(
    things.map(({ type, key, fields }) => {
      const table = store.tables.get(type)!;
      const visible = visibleTo(viewer, fields);
      const rest = {
        fields: columnsOf(parts, table, visible),
        ...choiceTables(visible),
        spawn: (values: Record<string, number>) => population.spawnThing(table, values),
        remove: (slot: number) => population.removeThing(table, slot),
      };
      return [key, bindRows(parts, table, PLACE, rest)];
    }),
  );
}

/** What `viewer` sees of `owner` that stays the same while the world runs. */
function constantsOf(parts: Parts, owner: string, viewer: string): Json {
  return { ...parts.blueprint.tuning.get(owner), ...choiceTables(fieldsOf(parts, owner, viewer)) };
}

function dataOf(parts: Parts, owner: string, viewer: string): Json {
  return {
    ...constantsOf(parts, owner, viewer),
    fields: columnsOf(parts, parts.store.creatures, fieldsOf(parts, owner, viewer)),
    things: thingsOf(parts, owner, viewer),
  };
}

function usesOf({ blueprint }: Parts, plugin: AnyPlugin, view: (owner: string) => Json): Json {
  return Object.fromEntries(
    dependenciesOf(plugin.declaration).map(({ key, plugin: { name } }) => [
      key,
      blueprint.tuning.has(name) ? view(name) : undefined,
    ]),
  );
}

function surroundingsOf({ blueprint: { resolved, kinds, terrain }, driver }: Parts): Json {
  const { tickRate } = resolved;
  return {
    dt: 1 / tickRate,
    tickRate,
    ticks: (seconds: number) => ticksFor(seconds, tickRate),
    kinds,
    terrain,
    refuse: driver.refuse,
  };
}

function diceOf({ blueprint, store, bindings }: Parts, name: string): (slot?: number) => number {
  const { creatures } = store;
  const key = diceKey(blueprint.resolved.seed, name);
  const account = store.accounts.get(name)!;
  const column = diceColumn(name);
  const dice = bindings.add({ throws: creatures.column<Int32Array>(column) }, creatures, [['throws', column]]);
  return (slot) =>
    slot === undefined
      ? draw(key, 0, account.throws++)
      : draw(key, creatures.id[creatures.checked(slot)]!, dice.throws[slot]!++);
}

/** What a plugin's `prepare` receives. */
export function prepareContextOf(parts: Parts, plugin: AnyPlugin): Json {
  const uses = usesOf(parts, plugin, (owner) => constantsOf(parts, owner, plugin.name));
  return { ...surroundingsOf(parts), ...constantsOf(parts, plugin.name, plugin.name), uses };
}

/** What its other hooks receive. */
export function contextOf(parts: Parts, plugin: AnyPlugin, cache: unknown): Json {
  const { store, events, commands, population } = parts;
  const { name } = plugin;
  const sendToCore = commands.sender(name, 'world');
  return bindRows(parts, store.creatures, BODY, {
    tick: store.tick,
    ...surroundingsOf(parts),
    ...dataOf(parts, name, name),
    state: store.accounts.get(name)!.state,
    cache,
    uses: usesOf(parts, plugin, (owner) => ({ ...dataOf(parts, owner, name), send: commands.sender(name, owner) })),
    sender: '',
    random: diceOf(parts, name),
    emit: events.emitter(name),
    spawn: (values: unknown) => sendToCore('spawn', values),
    remove: (slot: number, reason?: string) => population.remove(slot, reason),
  });
}
