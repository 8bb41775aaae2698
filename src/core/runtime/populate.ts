import { errorAt, type Path } from '../errors.ts';
import type { Refused } from '../plugin/context.ts';
import { NONE } from '../plugin/field.ts';
import type { Scheduler } from './scheduler.ts';
import { applyWrites, bySlot, creatureWrites, thingWrites, type Write } from './writes.ts';

function refuse({ code, message }: Refused, at: Path): never {
  throw errorAt(code === 'creature_limit' ? code : 'invalid_scenario', at, message);
}

function checkReferences(writes: readonly Write[], creatures: number, at: Path): void {
  for (const { name, value, refersTo } of writes) {
    const id = value as number;
    if (!refersTo || id === NONE || (id >= 1 && id <= creatures)) continue;
    throw errorAt(
      'invalid_scenario',
      [...at, ...name.split('.')],
      `No creature has the id ${id}. This scenario makes 1 to ${creatures}.`,
    );
  }
}

function addCreaturesAndThings({ config: { resolved, layout }, population, state }: Scheduler): void {
  const total = resolved.creatures.reduce((sum, { count = 1 }) => sum + count, 0);
  resolved.creatures.forEach((values, n) => {
    const writes = creatureWrites(layout, values);
    checkReferences(writes, total, ['creatures', n]);
    const refusal = population.reserve(values, writes);
    if (refusal) refuse(refusal, ['creatures', n]);
  });
  // Things come before the creatures have slots, so their references are written afterwards.
  const references = resolved.things.flatMap((values, n) => {
    const table = state.tables.get(values.type)!;
    const writes = thingWrites(
      layout.things.find(({ type }) => type === values.type)!,
      values,
    );
    checkReferences(writes, total, ['things', n]);
    const id = population.things.add(
      table,
      writes.filter(({ refersTo }) => !refersTo),
    );
    return writes.flatMap((write) => (write.refersTo ? { table, id, write } : []));
  });
  population.settle({ announce: false });
  for (const { table, id, write } of references) {
    if (table.slotOf(id) !== NONE) applyWrites(table, bySlot(state, [write]), table.slotOf(id));
  }
}

/** Gives a new world its scenario's creatures and things, starts its plugins, and carries out its commands. */
export function populate(scheduler: Scheduler): void {
  const { config, population, instances, driver, commands } = scheduler;
  const checked = (config.resolved.commands ?? []).map((command, n) => commands.check(command, ['commands', n]));
  scheduler.between(() => {
    addCreaturesAndThings(scheduler);
    for (const instance of instances) {
      if (instance.hooks.start) driver.call(instance, 'start', instance.hooks.start);
      population.settle();
    }
  });
  if (checked.length > 0) scheduler.apply(checked).forEach((result, n) => result.ok || refuse(result, ['commands', n]));
}
