import { errorAt, WildtickError } from '../core/errors.ts';
import type { AnyPlugin } from '../core/plugin/declaration.ts';
import { NONE } from '../core/plugin/field.ts';
import type { AnyEvent } from '../core/runtime/event-outbox.ts';
import { isObject, type Json } from '../core/schema/json.ts';
import { quote } from '../core/schema/messages.ts';
import { checkTicks, type Simulation } from '../core/simulation.ts';
import type { World, WorldEvent } from '../core/world.ts';
import { simulationOf } from './simulation-of.ts';

const MAX_CREATURES_TOLD = 3;
const MAX_EVENTS_TOLD = 5;

function listing(values: Json): string {
  const show = (value: unknown): string => String(typeof value === 'number' ? +value.toFixed(3) : value);
  return Object.entries(values)
    .map(([key, value]) => `${key} ${show(value)}`)
    .join(', ');
}

function describe(simulation: Simulation, id: number, events: readonly AnyEvent[]): string {
  const latest = events.filter(({ creature }) => creature === id).slice(-MAX_EVENTS_TOLD);
  const history = `  last events: ${latest.map(({ type, tick }) => `${type} at tick ${tick}`).join(', ') || 'none'}`;
  if (simulation.state.creatures.slotOf(id) === NONE) return `Creature ${id} is gone.\n${history}`;
  const { species, personality, x, z, heading, hp, ...rest } = simulation.creature(id);
  return [
    `Creature ${id} (${String(personality)} ${String(species)}): ${listing({ x, z, heading, hp })}`,
    ...Object.entries(rest).flatMap(([plugin, fields]) =>
      isObject(fields) ? [`  ${plugin}: ${listing(fields)}`] : [],
    ),
    history,
  ].join('\n');
}

/** Runs `work`, and adds to `ids` each creature that it looks at. It may reach the world by any variable. */
function noting<Result>(simulation: Simulation, ids: Set<number>, work: () => Result): Result {
  const read = simulation.creature.bind(simulation);
  simulation.creature = (id) => {
    ids.add(id);
    return read(id);
  };
  try {
    return work();
  } finally {
    Reflect.deleteProperty(simulation, 'creature');
  }
}

function timeOut(simulation: Simulation, limit: number, looked: ReadonlySet<number>): WildtickError {
  const { id, count } = simulation.state.creatures;
  const ids = looked.size > 0 ? [...looked] : [...id.subarray(0, count)];
  const { events } = simulation.takeEvents();
  const lines = [
    `The condition is still false after ${limit} ticks, at tick ${simulation.tick}.`,
    ...ids.slice(0, MAX_CREATURES_TOLD).map((creature) => describe(simulation, creature, events)),
  ];
  if (ids.length === 0) lines.push('The world has no creatures.');
  if (ids.length > MAX_CREATURES_TOLD) lines.push(`And ${ids.length - MAX_CREATURES_TOLD} more.`);
  return new WildtickError('check_failed', lines.join('\n'), { tick: simulation.tick });
}

/**
 * Steps until `predicate` holds, which may be at once, and returns what `step` would. The predicate also gets the
 * events of the latest tick. It steps on past a plugin's `stop`, and returns the first reason.
 * After `limit` ticks it throws, and says what the creatures in question were doing.
 */
export function stepUntil<P extends AnyPlugin>(
  world: World<P>,
  predicate: (world: NoInfer<World<P>>, events: NoInfer<WorldEvent<P>>[]) => unknown,
  limit = 10_000,
): ReturnType<World<P>['step']> {
  const simulation = simulationOf(world, 'world');
  checkTicks(limit, ['limit']);
  if (typeof predicate !== 'function') {
    throw errorAt('invalid_argument', ['predicate'], `Expected a function, got ${quote(predicate)}.`);
  }
  const looked = new Set<number>();
  let events: WorldEvent<P>[] = [];
  const holds = (): boolean => {
    const answer = predicate(world, events);
    if (answer instanceof Promise) throw errorAt('invalid_argument', ['predicate'], 'It cannot be async.');
    return Boolean(answer);
  };
  let stopped: string | undefined;
  const result = (): ReturnType<World<P>['step']> => ({ ...world.step(0), ...(stopped !== undefined && { stopped }) });
  const stop = simulation.on('*', (event) => events.push(event as WorldEvent<P>));
  try {
    for (let left = limit; left > 0; left--) {
      if (holds()) return result();
      events = [];
      const reason = simulation.advance();
      stopped ??= reason;
    }
    if (noting(simulation, looked, holds)) return result();
  } finally {
    stop();
  }
  throw timeOut(simulation, limit, looked);
}
