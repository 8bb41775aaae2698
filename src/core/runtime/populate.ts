import { errorAt } from '../errors.ts';
import { mapValues } from '../schema/builders.ts';
import { encode } from '../storage/layout.ts';
import type { Scheduler } from './scheduler.ts';

/** Gives a new world its scenario's creatures and things, and starts its plugins. */
export function populate(scheduler: Scheduler): void {
  const { blueprint, population, store, members, driver } = scheduler;
  scheduler.between(() => {
    blueprint.resolved.creatures.forEach((values, n) => {
      const refusal = population.enlist(values);
      if (refusal)
        throw errorAt(
          refusal.code === 'creature_limit' ? refusal.code : 'invalid_scenario',
          ['creatures', n],
          refusal.message,
        );
    });
    for (const { type, ...values } of blueprint.resolved.things) {
      const table = store.tables.get(type)!;
      population.spawnThing(
        table,
        mapValues(values, (value, key) =>
          encode(
            table.specs.find(({ name }) => name === key)!,
            value,
          ),
        ),
      );
    }
    population.settle({ announce: false });
    for (const member of members) {
      if (member.hooks.start) driver.call(member, 'start', member.hooks.start);
      population.settle();
    }
  });
}
