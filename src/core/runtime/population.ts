import type { CommandResult, NewCreature, Refused } from '../plugin/context.ts';
import { LIMITS } from '../scenario/types.ts';
import type { WorldConfig } from '../scenario/world-config.ts';
import type { Json } from '../schema/json.ts';
import { unknownName } from '../schema/messages.ts';
import { validator } from '../schema/validate.ts';
import type { Table } from '../storage/table.ts';
import type { WorldState } from '../storage/world-state.ts';
import { Reason, type Emit, type EventBus } from './event-bus.ts';
import type { PluginDriver, PluginInstance } from './plugin-driver.ts';
import { placeBatch, writesOf, type SpawnBatch } from './spawn.ts';

const checkReason = validator<string>(Reason, { code: 'invalid_argument' });

const LAST_ID = 0x7fffffff;
/** How often new creatures may spawn others within one tick or command. */
const MAX_ROUNDS = 1000;

/** Who comes and who goes. Both wait for the end of the tick or command, so that slots hold still under a hook. */
export class Population {
  readonly #config: WorldConfig;
  readonly #state: WorldState;
  readonly #instances: readonly PluginInstance[];
  readonly #driver: PluginDriver;
  readonly #events: EventBus;
  readonly #emit: Emit;
  readonly #onChange: () => void;
  #batches: SpawnBatch[] = [];
  #queued = 0;
  /** Slots, with the reason for each. */
  readonly #leaving = new Map<number, string | undefined>();
  readonly #newThings = new Map<Table, Readonly<Record<string, number>>[]>();
  readonly #goneThings = new Map<Table, Set<number>>();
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
    this.#config = config;
    this.#state = state;
    this.#instances = instances;
    this.#driver = driver;
    this.#events = events;
    this.#emit = events.emitter('world');
    this.#onChange = onChange;
  }

  /** Reserves ids for creatures whose values have been checked. */
  reserve(values: NewCreature & Json): Refused | undefined {
    const { count = 1, hp = 0, species } = values;
    const { resolved } = this.#config;
    const total = this.#state.creatures.count - this.#leaving.size + this.#queued + count;
    if (total > resolved.maxCreatures || this.#state.nextId + count > LAST_ID) {
      const message = `That would make ${total} creatures, and this world's maxCreatures is ${resolved.maxCreatures}.`;
      return { ok: false, code: 'creature_limit', message };
    }
    const refusal = checkHp(hp, species, resolved.species[species]!.maxHp);
    if (refusal) return refusal;
    this.#batches.push({ values, firstId: this.#state.nextId, count });
    this.#state.nextId += count;
    this.#queued += count;
    return undefined;
  }

  spawn(values: NewCreature & Json): CommandResult {
    const firstId = this.#state.nextId;
    return this.reserve(values) ?? { ok: true, ids: Array.from({ length: values.count ?? 1 }, (_, n) => firstId + n) };
  }

  update(slot: number, values: Json): CommandResult {
    const { creatures } = this.#state;
    const { species, maxHp } = this.#config.kinds[creatures.column('kind')[slot]!]!;
    const refusal = checkHp((values.hp as number | undefined) ?? 0, species, maxHp);
    if (refusal) return refusal;
    for (const [name, value] of writesOf(this.#config, values)) creatures.column(name)[slot] = value;
    for (const instance of this.#instances) this.visit(instance, 'update', slot, slot + 1);
    return { ok: true };
  }

  remove(slot: number, reason?: string): void {
    if (!this.#leaving.has(this.#state.creatures.checked(slot)))
      this.#leaving.set(slot, reason === undefined ? reason : checkReason(reason, ['reason']));
  }

  isLeaving(slot: number): boolean {
    return this.#leaving.has(slot);
  }

  spawnThing(table: Table, values: Readonly<Record<string, number>>): void {
    const names = table.specs.slice(1).map(({ name }) => name);
    for (const key of ['x', 'z', ...Object.keys(values)]) {
      if (!names.includes(key)) throw new Error(unknownName(`field of ${table.name}`, key, names));
      if (!Number.isFinite(values[key])) throw new Error(`A new ${table.name} needs a finite number for ${key}.`);
    }
    const queue = this.#newThings.get(table) ?? [];
    if (table.count + queue.length >= LIMITS.things || this.#state.nextThingId >= LAST_ID) {
      throw new Error(`A world holds at most ${LIMITS.things} of ${table.name}.`);
    }
    queue.push({ ...values, id: this.#state.nextThingId++ });
    this.#newThings.set(table, queue);
  }

  removeThing(table: Table, slot: number): void {
    this.#goneThings.set(table, (this.#goneThings.get(table) ?? new Set<number>()).add(table.checked(slot)));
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
      // New things may refer to slots, so they come before the gaps close.
      this.#addThings();
      this.#closeGaps();
      this.#addCreatures(announce || round > 0);
    }
  }

  #isPending(): boolean {
    return this.#batches.length + this.#leaving.size + this.#newThings.size + this.#goneThings.size > 0;
  }

  /** A map's iterator also reaches what is added meanwhile: those whom a removal takes along. */
  #runRemovals(): void {
    for (const [creature, reason] of this.#leaving) {
      for (const instance of this.#instances) this.visit(instance, 'remove', creature, creature + 1);
      this.#emit('removed', { creature, reason });
      this.#events.deliver();
    }
  }

  #addThings(): void {
    for (const [table, things] of this.#newThings) {
      let slot = table.append(things.length);
      for (const values of things) {
        for (const [name, value] of Object.entries(values)) table.column(name)[slot] = value;
        slot++;
      }
    }
    this.#newThings.clear();
  }

  #closeGaps(): void {
    const { creatures, tables } = this.#state;
    for (const [table, slots] of [[creatures, this.#leaving] as const, ...this.#goneThings]) {
      if (slots.size === 0) continue;
      const gone = Int32Array.from(slots.keys()).sort();
      for (const other of tables.values()) other.follow(table, gone);
      table.compact(gone);
    }
    this.#leaving.clear();
    this.#goneThings.clear();
    this.#onChange();
  }

  #addCreatures(announce: boolean): void {
    if (this.#queued === 0) return;
    const { creatures } = this.#state;
    const first = creatures.append(this.#queued);
    const offset = first - this.#batches[0]!.firstId;
    const batches = this.#batches.map((batch) => {
      placeBatch(creatures, this.#config, batch, batch.firstId + offset);
      return { from: batch.firstId + offset, count: batch.count, writes: writesOf(this.#config, batch.values) };
    });
    this.#batches = [];
    this.#queued = 0;
    this.#onChange();

    // Each hook sees the values that were asked for, and cannot undo them.
    const writeGiven = (): void => {
      for (const { from, count, writes } of batches) {
        for (const [name, value] of writes) creatures.column(name).fill(value, from, from + count);
      }
    };
    writeGiven();
    for (const instance of this.#instances.filter(({ hooks }) => hooks.spawn)) {
      const queued = this.#queued;
      this.visit(instance, 'spawn', first, creatures.count);
      if (this.#queued > queued) this.#spawner = instance.name;
      writeGiven();
    }
    if (announce)
      for (let creature = first; creature < creatures.count; creature++) this.#emit('spawned', { creature });
    this.#events.deliver();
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
