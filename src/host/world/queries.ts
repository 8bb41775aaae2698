// The queries of one request or observation.
import { errorAt, type Path } from '../../core/errors.ts';
import type { CommandResult } from '../../core/plugin/context.ts';
import type { AnyCommand } from '../../core/runtime/command-registry.ts';
import { quote } from '../../core/schema/messages.ts';
import type { Simulation } from '../../core/simulation.ts';
import { HostError } from '../errors.ts';
import { checkLimit, VALUES_PER_CREATURE, type HostLimits } from '../limits.ts';

/** Queries in normal form. Throws if one of them is malformed. */
export function checkQueries(simulation: Simulation, queries: unknown, limits: HostLimits, at: Path): AnyCommand[] {
  if (!Array.isArray(queries)) throw errorAt('invalid_query', at, `Expected a list of queries, got ${quote(queries)}.`);
  checkLimit(limits, 'maxQueriesPerBatch', queries.length, 'queries', at);
  return queries.map((query, n) => simulation.checkQuery(query, [...at, n]));
}

function valuesIn(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 1;
  let count = 1;
  for (const item of Array.isArray(value) ? value : Object.values(value)) count += valuesIn(item);
  return count;
}

/**
 * Answers the queries of one batch, and throws `limit_exceeded` once they are too much together. It gives up well
 * before the watchdog would, which would blame a plugin and fail the world for what a mere reader has asked.
 */
export function answererOf(simulation: Simulation, limits: HostLimits): (query: AnyCommand) => CommandResult {
  const { maxCreaturesPerReply, maxTickSeconds } = limits;
  const deadline = performance.now() + (1000 * maxTickSeconds) / 2;
  let room = VALUES_PER_CREATURE * maxCreaturesPerReply;
  const refuse = (problem: string): never => {
    throw new HostError('limit_exceeded', `${problem} Ask fewer at a time, or raise that limit.`).at(['queries']);
  };
  return (query) => {
    if (performance.now() > deadline) refuse(`They take over half of this server's maxTickSeconds, ${maxTickSeconds}.`);
    const answer = room > 0 ? simulation.query(query) : undefined;
    if (answer && (room -= valuesIn(answer)) >= 0) return answer;
    const limit = `maxCreaturesPerReply, ${maxCreaturesPerReply}, with ${VALUES_PER_CREATURE} values as one creature`;
    return refuse(`Their answers are above this server's ${limit}.`);
  };
}
