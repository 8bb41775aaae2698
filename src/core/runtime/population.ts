import type { CommandResult, NewCreature, Refused } from '../plugin/context.ts';
import { MOST } from '../scenario/types.ts';
import type { Blueprint } from '../scenario/world-config.ts';
import type { Json } from '../schema/builders.ts';
import { unknownName } from '../schema/messages.ts';
import { validator } from '../schema/validate.ts';
import type { Table } from '../storage/table.ts';
import type { Store } from '../storage/world-state.ts';
import { Reason, type Emit, type Events } from './event-bus.ts';
import type { Driver, Member } from './plugin-driver.ts';
import { placeLitter, writesOf, type Litter } from './spawn.ts';

const checkReason = validator<string>(Reason, { code: 'invalid_argument' });

const LAST_ID = 0x7fffffff;
/** How often newcomers may bring newcomers within one tick or command. */
const MOST_ROUNDS = 1000;

/** Who comes and who goes. Both wait for the end of the tick or command, so that slots hold still under a hook. */
export class Population {
  readonly #blueprint: Blueprint;
  readonly #store: Store;
  readonly #members: readonly Member[];
  readonly #driver: Driver;
  readonly #events: Events;
  readonly #emit: Emit;
  readonly #onChange: () => void;
  #litters: Litter[] = [];
  #unborn = 0;
  /** Slots, with the reason for each. */
  readonly #leaving = new Map<number, string | undefined>();
  readonly #newThings = new Map<Table, Readonly<Record<string, number>>[]>();
  readonly #goneThings = new Map<Table, Set<number>>();
  /** The last plugin whose spawn hook ran: the one to blame if spawning never ends. */
  #spawner = 'world';

  constructor(
    blueprint: Blueprint,
    store: Store,
    members: readonly Member[],
    driver: Driver,
    events: Events,
    onChange: () => void,
  ) {
    this.#blueprint = blueprint;
    this.#store = store;
    this.#members = members;
    this.#driver = driver;
    this.#events = events;
    this.#emit = events.emitter('world');
    this.#onChange = onChange;
  }

  /** Reserves ids for creatures whose values have been checked. */
  enlist(values: NewCreature & Json): Refused | undefined {
    const { count = 1, hp = 0, species } = values;
    const { resolved } = this.#blueprint;
    const total = this.#store.creatures.count - this.#leaving.size + this.#unborn + count;
    if (total > resolved.maxCreatures || this.#store.nextId + count > LAST_ID) {
      const message = `That would make ${total} creatures, and this world's maxCreatures is ${resolved.maxCreatures}.`;
      return { ok: false, code: 'creature_limit', message };
    }
    const refusal = checkHp(hp, species, resolved.species[species]!.maxHp);
    if (refusal) return refusal;
    this.#litters.push({ values, firstId: this.#store.nextId, count });
    this.#store.nextId += count;
    this.#unborn += count;
    return undefined;
  }

  spawn(values: NewCreature & Json): CommandResult {
    const firstId = this.#store.nextId;
    return this.enlist(values) ?? { ok: true, ids: Array.from({ length: values.count ?? 1 }, (_, n) => firstId + n) };
  }

  update(slot: number, values: Json): CommandResult {
    const { creatures } = this.#store;
    const { species, maxHp } = this.#blueprint.kinds[creatures.column('kind')[slot]!]!;
    const refusal = checkHp((values.hp as number | undefined) ?? 0, species, maxHp);
    if (refusal) return refusal;
    for (const [name, value] of writesOf(this.#blueprint, values)) creatures.column(name)[slot] = value;
    for (const member of this.#members) this.visit(member, 'update', slot, slot + 1);
    return { ok: true };
  }

  remove(slot: number, reason?: string): void {
    if (!this.#leaving.has(this.#store.creatures.checked(slot)))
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
    if (table.count + queue.length >= MOST.things || this.#store.nextThingId >= LAST_ID) {
      throw new Error(`A world holds at most ${MOST.things} of ${table.name}.`);
    }
    queue.push({ ...values, id: this.#store.nextThingId++ });
    this.#newThings.set(table, queue);
  }

  removeThing(table: Table, slot: number): void {
    this.#goneThings.set(table, (this.#goneThings.get(table) ?? new Set<number>()).add(table.checked(slot)));
  }

  /** Calls one plugin's hook for each of a run of creatures. */
  visit(member: Member, name: 'spawn' | 'update' | 'remove', from: number, to: number): void {
    const hook = member.hooks[name];
    if (hook) for (let slot = from; slot < to; slot++) this.#driver.call(member, name, hook, slot);
  }

  /** Delivers events, removes and spawns until nothing is pending. */
  settle({ announce } = ANNOUNCED): void {
    this.#events.deliver();
    for (let round = 0; this.#isPending(); round++) {
      if (round === MOST_ROUNDS)
        throw this.#driver.fail(this.#spawner, 'spawn', 'Each new creature spawns another, without end.');
      this.#takeLeave();
      // New things may refer to slots, so they come before the gaps close.
      this.#addThings();
      this.#closeGaps();
      this.#addCreatures(announce || round > 0);
    }
  }

  #isPending(): boolean {
    return this.#litters.length + this.#leaving.size + this.#newThings.size + this.#goneThings.size > 0;
  }

  /** A map's iterator also reaches what is added meanwhile: those whom a leaver takes along. */
  #takeLeave(): void {
    for (const [creature, reason] of this.#leaving) {
      for (const member of this.#members) this.visit(member, 'remove', creature, creature + 1);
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
    const { creatures, tables } = this.#store;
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
    if (this.#unborn === 0) return;
    const { creatures } = this.#store;
    const first = creatures.append(this.#unborn);
    const offset = first - this.#litters[0]!.firstId;
    const litters = this.#litters.map((litter) => {
      placeLitter(creatures, this.#blueprint, litter, litter.firstId + offset);
      return { from: litter.firstId + offset, count: litter.count, writes: writesOf(this.#blueprint, litter.values) };
    });
    this.#litters = [];
    this.#unborn = 0;
    this.#onChange();

    // Each hook sees the values that were asked for, and cannot undo them.
    const writeGiven = (): void => {
      for (const { from, count, writes } of litters) {
        for (const [name, value] of writes) creatures.column(name).fill(value, from, from + count);
      }
    };
    writeGiven();
    for (const member of this.#members.filter(({ hooks }) => hooks.spawn)) {
      const unborn = this.#unborn;
      this.visit(member, 'spawn', first, creatures.count);
      if (this.#unborn > unborn) this.#spawner = member.name;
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
