// Fills a new world from an image. Everything is matched by name, so the two may differ in plugins and versions.
import { clamp } from '../math/math.ts';
import { versionOf, type AnyPlugin } from '../plugin/declaration.ts';
import type { Saved } from '../plugin/define-plugin.ts';
import type { Member } from '../runtime/plugin-driver.ts';
import type { Scheduler } from '../runtime/scheduler.ts';
import { copyOf, partial } from '../schema/builders.ts';
import { validator } from '../schema/validate.ts';
import type { Table } from '../storage/table.ts';
import type { Image, PluginImage, TableImage } from './snapshot-data.ts';

export interface Differences {
  /** The plugins whose name is in the image, but with other code. */
  readonly replaced: readonly string[];
  /** The terrain, settings, species or personalities are not those of the image. */
  readonly isRetuned: boolean;
}

export function carryOver(scheduler: Scheduler, image: Image, { replaced, isRetuned }: Differences): void {
  const { blueprint, store, members, population, driver } = scheduler;
  const { creatures } = store;
  const savedAs = (name: string): PluginImage | undefined => image.plugins.find((plugin) => plugin.name === name);
  store.tick = image.tick;
  store.nextId = image.nextId;
  store.nextThingId = image.nextThingId;
  for (const saved of image.tables) {
    const table = store.tables.get(saved.name);
    if (table) copyTable(saved, table);
  }
  for (const plugin of blueprint.plugins) {
    const saved = savedAs(plugin.name);
    if (saved) copyAccount(scheduler, plugin, saved, replaced.includes(plugin.name));
  }
  if (isRetuned) fitToWorld(scheduler);
  scheduler.bindings.refresh();

  const namesOf = (list: readonly { readonly name: string }[]): string => list.map(({ name }) => name).join();
  const added = members.filter(({ name }) => !savedAs(name));
  const removed = image.plugins.map(({ name }) => name).filter((name) => !store.accounts.has(name));
  const call = (member: Member, name: 'start' | 'migrate', argument?: Saved): void => {
    if (member.hooks[name]) driver.call(member, name, member.hooks[name], argument);
  };
  scheduler.between(() => {
    members.forEach((member, n) => {
      const saved = savedAs(member.name);
      if (!saved) population.visit(member, 'spawn', 0, creatures.count);
      else if (saved.version < versionOf(blueprint.plugins[n]!)) call(member, 'migrate', savedData(image, saved));
    });
    if (isRetuned) for (const member of members) population.visit(member, 'update', 0, creatures.count);
    if (replaced.length > 0 || namesOf(members) !== namesOf(image.plugins)) {
      scheduler.events.emitter('world')('pluginsChanged', { removed, replaced });
    }
    population.settle();
    for (const member of added) {
      call(member, 'start');
      population.settle();
    }
  });
}

function copyTable({ count, columns }: TableImage, table: Table): void {
  table.append(count);
  for (const spec of table.specs) {
    const saved = columns.find(({ name }) => name === spec.name);
    // A field that has become something else altogether starts afresh, and is left to `migrate`.
    if (!saved || saved.refersTo !== spec.refersTo || !saved.labels !== !spec.labels) continue;
    const column = table.column(spec.name);
    const codes = new Map(spec.labels?.map((label, code) => [label, code]));
    const recoded = saved.labels?.map((label) => codes.get(label) ?? spec.initial);
    if (recoded?.some((code, old) => code !== old)) saved.values.forEach((old, slot) => (column[slot] = recoded[old]!));
    else if (spec.storage === 'u8' && saved.storage !== 'u8')
      saved.values.forEach((value, slot) => (column[slot] = +(value !== 0)));
    else column.set(saved.values);
  }
}

function copyAccount({ store }: Scheduler, plugin: AnyPlugin, saved: PluginImage, isReplaced: boolean): void {
  const account = store.accounts.get(plugin.name)!;
  const keepWhatFits = validator(partial(plugin.declaration.state ?? {}), { code: 'invalid_snapshot', prune: true });
  const isSame = !isReplaced && saved.version === versionOf(plugin);
  const state = copyOf(isSame ? saved.state : keepWhatFits(saved.state));
  for (const key of Object.keys(state).filter((key) => !(key in Object.prototype))) account.state[key] = state[key];
  account.throws = saved.throws;
}

/** Brings everything inside a world that has shrunk, and down to a maxHp that has fallen. */
function fitToWorld({ store, blueprint: { terrain, kinds } }: Scheduler): void {
  for (const { count, x, z } of store.tables.values()) {
    for (let slot = 0; slot < count; slot++) {
      x[slot] = clamp(x[slot]!, -terrain.halfSize, terrain.halfSize);
      z[slot] = clamp(z[slot]!, -terrain.halfSize, terrain.halfSize);
    }
  }
  const hp = store.creatures.column('hp');
  const kind = store.creatures.column('kind');
  for (let slot = 0; slot < store.creatures.count; slot++) hp[slot] = Math.min(hp[slot]!, kinds[kind[slot]!]!.maxHp);
}

function savedData({ tables }: Image, { name, version, state }: PluginImage): Saved {
  const prefix = `${name}.`;
  const ownedOf = <T extends { name: string }>(list: readonly T[]): (readonly [string, T])[] =>
    list.filter((item) => item.name.startsWith(prefix)).map((item) => [item.name.slice(prefix.length), item]);
  const columns = ownedOf(tables[0]!.columns);
  const valuesOf = (table: TableImage): Saved['fields'] =>
    Object.fromEntries(table.columns.map((column) => [column.name, column.values]));
  return {
    version,
    fields: Object.fromEntries(columns.map(([key, { values }]) => [key, values])),
    labels: Object.fromEntries(columns.flatMap(([key, { labels }]) => (labels ? [[key, labels]] : []))),
    things: Object.fromEntries(ownedOf(tables).map(([key, table]) => [key, valuesOf(table)])),
    state: copyOf(state),
  };
}
