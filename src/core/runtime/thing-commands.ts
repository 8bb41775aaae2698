// world.addThings, world.updateThing and world.removeThing. They come only from outside, so they name all by id.
import { WildtickError } from '../errors.ts';
import type { CommandResult, Refused } from '../plugin/context.ts';
import { NONE } from '../plugin/field.ts';
import { thingProperties } from '../scenario/schema.ts';
import { LIMITS, type NewThing } from '../scenario/types.ts';
import type { WorldConfig } from '../scenario/world-config.ts';
import { partial } from '../schema/builders.ts';
import type { Json } from '../schema/json.ts';
import { validator, type Validator } from '../schema/validate.ts';
import type { ThingSpec } from '../storage/layout.ts';
import type { Table } from '../storage/table.ts';
import type { WorldState } from '../storage/world-state.ts';
import type { Emit } from './event-bus.ts';
import type { Population } from './population.ts';
import { applyWrites, bySlot, thingWrites, type Write } from './writes.ts';

function refusal(code: string, message: string): Refused {
  return { ok: false, code, message };
}

export class ThingCommands {
  readonly #config: WorldConfig;
  readonly #state: WorldState;
  readonly #population: Population;
  readonly #emit: Emit;
  readonly #checks = new Map<ThingSpec, Validator<Json>>();

  constructor(config: WorldConfig, state: WorldState, population: Population, emit: Emit) {
    this.#config = config;
    this.#state = state;
    this.#population = population;
    this.#emit = emit;
  }

  addThings(args: Json): CommandResult {
    const things = args.things as readonly NewThing[];
    const { layout } = this.#config;
    const queue = this.#population.things;
    for (const { type } of layout.things) {
      if (queue.hasRoom(this.#table(type), things.filter((thing) => thing.type === type).length)) continue;
      return refusal('thing_limit', `A world holds at most ${LIMITS.things} of ${type}.`);
    }
    const writes = things.map((thing) =>
      thingWrites(
        layout.things.find(({ type }) => type === thing.type)!,
        thing,
      ),
    );
    const missing = this.#missingCreature(writes.flat());
    if (missing) return missing;
    const ids = things.map(({ type }, n) => queue.add(this.#table(type), bySlot(this.#state, writes[n]!)));
    // So that listeners find them in place.
    this.#population.settle();
    things.forEach(({ type }, n) => this.#emit('thingAdded', { thing: ids[n], thingType: type }));
    return { ok: true, ids };
  }

  updateThing({ thing, ...values }: Json): CommandResult {
    return this.#withThing(thing as number, (spec, table, slot) => {
      let writes: Write[];
      try {
        writes = thingWrites(spec, this.#checkOf(spec)(values));
      } catch (error) {
        if (!(error instanceof WildtickError)) throw error;
        return refusal('wrong_type', `Thing ${table.id[slot]} is a ${spec.type}. ${error.message}`);
      }
      const missing = this.#missingCreature(writes);
      if (missing) return missing;
      applyWrites(table, bySlot(this.#state, writes), slot);
      this.#emit('thingUpdated', { thing, thingType: spec.type });
      return { ok: true };
    });
  }

  removeThing({ thing }: Json): CommandResult {
    return this.#withThing(thing as number, ({ type }, table, slot) => {
      this.#population.things.remove(table, slot);
      this.#emit('thingRemoved', { thing, thingType: type });
      return { ok: true };
    });
  }

  #withThing(id: number, work: (spec: ThingSpec, table: Table, slot: number) => CommandResult): CommandResult {
    for (const spec of this.#config.layout.things) {
      const table = this.#table(spec.type);
      const slot = table.slotOf(id);
      if (slot !== NONE && !this.#population.things.leaving.get(table)?.has(slot)) return work(spec, table, slot);
    }
    return refusal('thing_not_found', `No thing has the id ${id}.`);
  }

  #missingCreature(writes: readonly Write[]): Refused | undefined {
    const { creatures } = this.#state;
    const ids = writes.flatMap(({ refersTo, value }) => (refersTo && value !== NONE ? (value as number) : []));
    const id = ids.find((id) => creatures.slotOf(id) === NONE);
    return id === undefined ? undefined : refusal('creature_not_found', `No creature has the id ${id}.`);
  }

  #checkOf(spec: ThingSpec): Validator<Json> {
    const check =
      this.#checks.get(spec) ??
      validator(partial(thingProperties(spec, this.#config.vocabulary)), { code: 'invalid_command' });
    this.#checks.set(spec, check);
    return check;
  }

  #table(type: string): Table {
    return this.#state.tables.get(type)!;
  }
}
