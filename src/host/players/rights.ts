import { errorAt } from '../../core/errors.ts';
import { NONE } from '../../core/plugin/field.ts';
import { commandsOf, queriesOf } from '../../core/runtime/command-registry.ts';
import { unknownName } from '../../core/schema/messages.ts';
import { validator } from '../../core/schema/validate.ts';
import type { Simulation } from '../../core/simulation.ts';
import { PlayerRequest, type Rights } from '../../protocol/players.ts';

const checkRequest = validator<Partial<Rights>>(PlayerRequest, { code: 'invalid_argument' });

/** Some rights with the changes of a request. Throws if those name what the world does not have. */
export function changedRights(simulation: Simulation, rights: Rights, request: unknown): Rights {
  const { visibleBy = rights.visibleBy, radius = rights.radius, ...given } = checkRequest(request);
  const { config, schema, state } = simulation;
  const queries = queriesOf(config.plugins);

  const listOf = (
    key: 'commands' | 'queries' | 'fields' | 'events',
    what: string,
    known: readonly string[],
  ): string[] => {
    given[key]?.forEach((name, n) => {
      if (!known.includes(name)) throw errorAt('invalid_argument', [key, n], unknownName(what, name, known));
    });
    return [...new Set(given[key] ?? rights[key])];
  };
  given.creatures?.forEach((id, n) => {
    // One that has died may stay in the list.
    if (state.creatures.slotOf(id) !== NONE || rights.creatures.includes(id)) return;
    throw errorAt('creature_not_found', ['creatures', n], `No creature has the id ${id}.`);
  });
  if (visibleBy !== null && visibleBy !== rights.visibleBy) {
    const fitting = queries.filter(({ args, returns }) => args.creature && returns.creatures).map(({ type }) => type);
    const problem = `${unknownName('query', visibleBy, fitting)} It must take a creature and return creatures.`;
    if (!fitting.includes(visibleBy)) throw errorAt('invalid_argument', ['visibleBy'], problem);
  }
  const shown = [...schema.fields, ...schema.jsonFields, ...schema.reports, ...schema.layers, ...config.plugins];
  return {
    creatures: [...new Set(given.creatures ?? rights.creatures)].sort((a, b) => a - b),
    commands: listOf(
      'commands',
      'command',
      commandsOf(config.plugins, config.layout).map(({ type }) => type),
    ),
    queries: listOf(
      'queries',
      'query',
      queries.map(({ type }) => type),
    ),
    radius,
    fields: listOf(
      'fields',
      'field',
      shown.map(({ name }) => name),
    ),
    visibleBy,
    events: listOf('events', 'event', schema.eventTypes),
  };
}
