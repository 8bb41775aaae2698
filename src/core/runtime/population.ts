import type { CommandResult, NewCreature, Refused } from '../plugin/context.ts';
import { LONGEST_REASON, Reason } from '../plugin/core-events.ts';
import type { Rows } from '../scenario/admit.ts';
import type { WorldConfig } from '../scenario/world-config.ts';
import type { Json } from '../schema/json.ts';
import { validator } from '../schema/validate.ts';
import { LAST_ID, type Table } from '../storage/table.ts';
import type { WorldState } from '../storage/world-state.ts';
import { PendingChildren, inheritedWrites, type Inheritance } from './pending-children.ts';
import { Departures } from './departures.ts';
import type { Announcer, EventBus } from './event-bus.ts';
import type { PluginDriver, PluginInstance } from './plugin-driver.ts';
import { placeBatches, writeGiven, type SpawnBatch } from './spawn.ts';
import { ThingQueue } from './thing-queue.ts';
import { applyWrites, byId, bySlot, creatureWrites, type Write } from './writes.ts';
import { NONE } from '../plugin/field.ts';

const checkReason = validator<string>(Reason, { code: 'invalid_argument' });

/** How often new creatures may spawn others within one tick or command. */
const MAX_ROUNDS = 1000;

/** Who comes and who goes. Both wait for the end of the tick or command, so that slots hold still under a hook. */
export class Population {
  readonly things: ThingQueue;
  readonly leaving: Departures;
  /** Hears how many rows there will be, before they are made. If it throws, the world has failed. */
  admit: ((rows: Rows) => void) | undefined;
  readonly #config: WorldConfig;
  readonly #state: WorldState;
  readonly #instances: readonly PluginInstance[];
  readonly #driver: PluginDriver;
  readonly #events: EventBus;
  readonly #spawned: Announcer;
  readonly #removed: Announcer;
  readonly #onChange: () => void;
  #batches: SpawnBatch[] = [];
  /** The children of the last batch, if nothing else is said of that, so that more children can join it. */
  #openChildren: PendingChildren | undefined;
  #queued = 0;
  /** The last plugin whose spawn hook ran: the one to blame if spawning never ends. */
  #spawner = 'world';

  constructor(
    config: WorldConfig,
    state: WorldState,
    instances: readonly PluginInstance[],
    driver: PluginDriver,
    events: EventBus,
    onChange: () => void,
  ) {
    this.things = new ThingQueue(state);
    this.#config = config;
    this.#state = state;
    this.#instances = instances;
    this.#driver = driver;
    this.#events = events;
    this.#spawned = events.announcer('world.spawned');
    this.#removed = events.announcer('world.removed');
    this.leaving = new Departures(state.creatures);
    this.#onChange = onChange;
  }

  /** Reserves ids for creatures whose values have been checked. `writes` hold ids. */
  reserve(values: NewCreature | undefined, writes: readonly Write[], children?: PendingChildren): Refused | undefined {
    const state = this.#state;
    const { maxCreatures, species } = this.#config.resolved;
    const count = values?.count ?? 1;
    const total = state.creatures.count - this.leaving.slots.length + this.#queued + count;
    if (total > maxCreatures || state.nextId + count > LAST_ID) return tooMany(total, maxCreatures);
    const refusal = values?.hp ? checkHp(values.hp, values.species, species[values.species]!.maxHp) : undefined;
    if (refusal) return refusal;
    if (children && children === this.#openChildren) this.#batches[this.#batches.length - 1]!.count += count;
    else this.#batches.push({ values, firstId: state.nextId, count, writes, children });
    this.#openChildren = values || writes.length > 0 ? undefined : children;
    state.nextId += count;
    this.#queued += count;
    return undefined;
  }

  spawn(values: NewCreature & Json): CommandResult {
    return this.#queue(values, creatureWrites(this.#config.layout, values));
  }

  /** A child of the creature at `slot`, with its inheritance, and over that the checked `values`. */
  spawnFrom(slot: number, inheritance: Inheritance, values?: Partial<NewCreature> & Json): CommandResult {
    const state = this.#state;
    const { creatures, nextId } = state;
    const writes = inheritedWrites(inheritance, creatures, creatures.checked(slot));
    const children =
      !values && this.#openChildren?.inheritance === inheritance
        ? this.#openChildren
        : new PendingChildren(inheritance);
    const child = values && this.#childOf(slot, values);
    const result = this.#queue(child, child ? creatureWrites(this.#config.layout, child, writes) : writes, children);
    for (let id = nextId; id < state.nextId; id++) children.add(creatures, slot);
    return result;
  }

  update(slot: number, values: Json): CommandResult {
    const { creatures } = this.#state;
    const { species, maxHp } = this.#config.kinds[creatures.column('kind')[slot]!]!;
    const refusal = checkHp((values.hp as number | undefined) ?? 0, species, maxHp);
    if (refusal) return refusal;
    applyWrites(creatures, creatureWrites(this.#config.layout, values), slot);
    for (const instance of this.#instances) this.visit(instance, 'update', slot, slot + 1);
    return { ok: true };
  }

  remove(slot: number, reason?: string): void {
    if (this.leaving.has(this.#state.creatures.checked(slot))) return;
    if (reason !== undefined && !(typeof reason === 'string' && reason.length <= LONGEST_REASON))
      checkReason(reason, ['reason']);
    this.leaving.add(slot, reason);
  }

  isLeaving(slot: number): boolean {
    return this.leaving.has(slot);
  }

  /** Calls one plugin's hook for each of a run of creatures. */
  visit(instance: PluginInstance, name: 'spawn' | 'update' | 'remove', from: number, to: number): void {
    const hook = instance.hooks[name];
    if (hook) for (let slot = from; slot < to; slot++) this.#driver.call(instance, name, hook, slot);
  }

  /** Delivers events, removes and spawns until nothing is pending. */
  settle({ announce } = ANNOUNCED): void {
    this.#events.deliver();
    for (let round = 0; this.#isPending(); round++) {
      if (round === MAX_ROUNDS)
        throw this.#driver.fail(this.#spawner, 'spawn', 'Each new creature spawns another, without end.');
      this.#runRemovals();
      this.admit?.({
        creatures: this.#state.creatures.count - this.leaving.slots.length + this.#queued,
        things: this.things.total,
      });
      // New things may refer to slots, so they come before the gaps close.
      this.things.addAll();
      this.#closeGaps();
      this.#addCreatures(announce || round > 0);
    }
  }

  #childOf(parent: number, values: Partial<NewCreature> & Json): NewCreature & Json {
    const { species, personality } = this.#config.kinds[this.#state.creatures.column('kind')[parent]!]!;
    return { species, personality, ...values };
  }

  /** `writes` hold slots. */
  #queue(values: NewCreature | undefined, writes: readonly Write[], children?: PendingChildren): CommandResult {
    const firstId = this.#state.nextId;
    const refusal = this.reserve(values, byId(this.#state, writes), children);
    if (refusal) return refusal;
    const ids = [firstId];
    for (let id = firstId + 1; id < this.#state.nextId; id++) ids.push(id);
    return { ok: true, ids };
  }

  #isPending(): boolean {
    return this.#batches.length + this.leaving.slots.length > 0 || !this.things.isEmpty;
  }

  /** The list grows meanwhile by those whom a removal takes along. */
  #runRemovals(): void {
    const { slots, reasons } = this.leaving;
    const { id } = this.#state.creatures;
    const tick = this.#driver.now;
    const concerned = this.#instances.filter(({ hooks }) => hooks.remove);
    const { toOutside, toPlugins } = this.#removed;
    const type = 'world.removed';
    for (let n = 0; n < slots.length; n++) {
      const slot = slots[n]!;
      const creature = id[slot]!;
      const reason = reasons[n];
      for (let k = 0; k < concerned.length; k++) this.visit(concerned[k]!, 'remove', slot, slot + 1);
      toOutside(reason === undefined ? { type, tick, creature } : { type, tick, creature, reason });
      toPlugins?.(reason === undefined ? { creature: slot } : { creature: slot, reason });
      this.#events.deliver();
    }
  }

  #closeGaps(): void {
    const { creatures, tables } = this.#state;
    const close = (table: Table, gone: Int32Array): void => {
      for (const other of tables.values()) other.follow(table, gone);
      table.compact(gone);
    };
    if (this.leaving.slots.length > 0) close(creatures, this.leaving.take());
    for (const [table, slots] of this.things.leaving) close(table, Int32Array.from(slots).sort());
    this.things.leaving.clear();
    this.#onChange();
  }

  #addCreatures(announce: boolean): void {
    if (this.#queued === 0) return;
    const { creatures } = this.#state;
    const first = creatures.append(this.#queued);
    const offset = first - this.#batches[0]!.firstId;
    const batches = this.#batches;
    placeBatches(creatures, this.#config, batches, offset);
    const writes = batches.map((batch) => bySlot(this.#state, batch.writes));
    this.#batches = [];
    this.#openChildren = undefined;
    this.#queued = 0;
    this.#onChange();

    // Each hook sees the values that were asked for, and cannot undo them.
    writeGiven(creatures, batches, writes, offset);
    for (const instance of this.#instances.filter(({ hooks }) => hooks.spawn)) {
      const queued = this.#queued;
      this.visit(instance, 'spawn', first, creatures.count);
      if (this.#queued > queued) this.#spawner = instance.name;
      writeGiven(creatures, batches, writes, offset);
    }
    if (announce) this.#announce(batches, offset);
    this.#events.deliver();
  }

  #announce(batches: readonly SpawnBatch[], slotOfId0: number): void {
    const { toOutside, toPlugins } = this.#spawned;
    const tick = this.#driver.now;
    const type = 'world.spawned';
    for (let n = 0; n < batches.length; n++) {
      const { firstId, count, children } = batches[n]!;
      for (let creature = firstId; creature < firstId + count; creature++) {
        const parent = children?.parentOf(creature - firstId);
        toOutside(parent === undefined ? { type, tick, creature } : { type, tick, creature, parent });
        if (!toPlugins) continue;
        // Plugins hear of a parent only while it has a slot.
        const slot = parent === undefined ? NONE : this.#state.creatures.slotOf(parent);
        toPlugins({ creature: creature + slotOfId0, ...(slot !== NONE && { parent: slot }) });
      }
    }
  }
}

const ANNOUNCED = { announce: true };

function tooMany(total: number, maxCreatures: number): Refused {
  const message = `That would make ${total} creatures, and this world's maxCreatures is ${maxCreatures}.`;
  return { ok: false, code: 'creature_limit', message };
}

function checkHp(hp: number, species: string, maxHp: number): Refused | undefined {
  if (hp <= maxHp) return undefined;
  return {
    ok: false,
    code: 'out_of_range',
    message: `hp is ${hp}, but the maxHp of ${species} is ${maxHp}. Give at most that.`,
  };
}
