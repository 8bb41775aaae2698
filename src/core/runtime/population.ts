import type { CommandResult, NewCreature, Refused } from '../plugin/context.ts';
import type { Rows } from '../scenario/admit.ts';
import type { WorldConfig } from '../scenario/world-config.ts';
import type { Json } from '../schema/json.ts';
import { validator } from '../schema/validate.ts';
import { LAST_ID, type Table } from '../storage/table.ts';
import type { WorldState } from '../storage/world-state.ts';
import { Departures } from './departures.ts';
import { Reason, type Announce, type EventBus } from './event-bus.ts';
import type { PluginDriver, PluginInstance } from './plugin-driver.ts';
import { placeBatches, type SpawnBatch } from './spawn.ts';
import { ThingQueue } from './thing-queue.ts';
import { applyWrites, byId, bySlot, creatureWrites, inheritedWrites, type Write } from './writes.ts';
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
  readonly #spawned: Announce;
  readonly #removed: Announce;
  readonly #onChange: () => void;
  #batches: SpawnBatch[] = [];
  #queued = 0;
  /** The last reason that passed its check. Most removals give the same few. */
  #goodReason: string | undefined;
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
  reserve(values: NewCreature & Json, writes: readonly Write[], parent?: number): Refused | undefined {
    const { count = 1, hp = 0, species } = values;
    const { resolved } = this.#config;
    const total = this.#state.creatures.count - this.leaving.slots.length + this.#queued + count;
    if (total > resolved.maxCreatures || this.#state.nextId + count > LAST_ID) {
      const message = `That would make ${total} creatures, and this world's maxCreatures is ${resolved.maxCreatures}.`;
      return { ok: false, code: 'creature_limit', message };
    }
    const refusal = checkHp(hp, species, resolved.species[species]!.maxHp);
    if (refusal) return refusal;
    this.#batches.push({ values, firstId: this.#state.nextId, count, writes, parent });
    this.#state.nextId += count;
    this.#queued += count;
    return undefined;
  }

  /** `writes` hold slots. */
  spawn(
    values: NewCreature & Json,
    writes = creatureWrites(this.#config.layout, values),
    parent?: number,
  ): CommandResult {
    const firstId = this.#state.nextId;
    const refusal = this.reserve(values, byId(this.#state, writes), parent);
    if (refusal) return refusal;
    const ids = [firstId];
    for (let id = firstId + 1; id < this.#state.nextId; id++) ids.push(id);
    return { ok: true, ids };
  }

  /** A child of the creature at `slot`, with the fields of `plugin`, and over those the checked `values`. */
  spawnFrom(slot: number, plugin: string, values?: Partial<NewCreature> & Json): CommandResult {
    const { creatures } = this.#state;
    const { layout, kinds } = this.#config;
    const { species, personality } = kinds[creatures.column('kind')[creatures.checked(slot)]!]!;
    const child = { species, personality, x: creatures.x[slot]!, z: creatures.z[slot]! };
    const writes = inheritedWrites(layout, creatures, slot, plugin);
    if (!values) return this.spawn(child, writes, creatures.id[slot]);
    return this.spawn(Object.assign(child, values), creatureWrites(layout, values, writes), creatures.id[slot]);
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
    if (reason !== undefined && reason !== this.#goodReason) this.#goodReason = checkReason(reason, ['reason']);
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

  #isPending(): boolean {
    return this.#batches.length + this.leaving.slots.length > 0 || !this.things.isEmpty;
  }

  /** The list grows meanwhile by those whom a removal takes along. */
  #runRemovals(): void {
    const { slots, reasons } = this.leaving;
    const { id } = this.#state.creatures;
    const tick = this.#driver.now;
    const concerned = this.#instances.filter(({ hooks }) => hooks.remove);
    const type = 'world.removed';
    for (let n = 0; n < slots.length; n++) {
      const creature = slots[n]!;
      const reason = reasons[n];
      for (const instance of concerned) this.visit(instance, 'remove', creature, creature + 1);
      if (reason === undefined) this.#removed({ type, tick, creature: id[creature] }, { creature });
      else this.#removed({ type, tick, creature: id[creature], reason }, { creature, reason });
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
    this.#queued = 0;
    this.#onChange();

    // Each hook sees the values that were asked for, and cannot undo them.
    const writeGiven = (): void =>
      batches.forEach(({ firstId, count }, n) =>
        applyWrites(creatures, writes[n]!, firstId + offset, firstId + offset + count),
      );
    writeGiven();
    for (const instance of this.#instances.filter(({ hooks }) => hooks.spawn)) {
      const queued = this.#queued;
      this.visit(instance, 'spawn', first, creatures.count);
      if (this.#queued > queued) this.#spawner = instance.name;
      writeGiven();
    }
    if (announce) for (const batch of batches) this.#announce(batch, batch.firstId + offset);
    this.#events.deliver();
  }

  /** Plugins hear of a parent only while it has a slot. */
  #announce({ firstId, count, parent }: SpawnBatch, first: number): void {
    const slot = parent === undefined ? NONE : this.#state.creatures.slotOf(parent);
    const tick = this.#driver.now;
    const type = 'world.spawned';
    for (let n = 0; n < count; n++) {
      const creature = firstId + n;
      this.#spawned(
        parent === undefined ? { type, tick, creature } : { type, tick, creature, parent },
        slot === NONE ? { creature: first + n } : { creature: first + n, parent: slot },
      );
    }
  }
}

const ANNOUNCED = { announce: true };

function checkHp(hp: number, species: string, maxHp: number): Refused | undefined {
  if (hp <= maxHp) return undefined;
  return {
    ok: false,
    code: 'out_of_range',
    message: `hp is ${hp}, but the maxHp of ${species} is ${maxHp}. Give at most that.`,
  };
}
