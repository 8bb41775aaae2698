import { errorAt } from '../errors.ts';
import { mapValues } from '../schema/json.ts';
import { encode } from '../storage/layout.ts';
import type { Scheduler } from './scheduler.ts';

/** Gives a new world its scenario's creatures and things, and starts its plugins. */
export function populate(scheduler: Scheduler): void {
  const { config, population, state, instances, driver } = scheduler;
  scheduler.between(() => {
    config.resolved.creatures.forEach((values, n) => {
      const refusal = population.reserve(values);
      if (refusal)
        throw errorAt(
          refusal.code === 'creature_limit' ? refusal.code : 'invalid_scenario',
          ['creatures', n],
          refusal.message,
        );
    });
    for (const { type, ...values } of config.resolved.things) {
      const table = state.tables.get(type)!;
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
    for (const instance of instances) {
      if (instance.hooks.start) driver.call(instance, 'start', instance.hooks.start);
      population.settle();
    }
  });
}
