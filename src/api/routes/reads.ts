import { filterProperties } from '../../core/read/filters.ts';
import { Type } from '../../core/schema/typebox.ts';
import type { Route } from '../route.ts';
import { named, Tick, whole } from '../schemas/parts.ts';
import { Missed, Stats } from '../schemas/world.ts';
import type { RouteContext } from './context.ts';

export function readingRoutes({ host, schemas }: RouteContext): Route[] {
  const filters = filterProperties();
  const things = Type.Object({ tick: Tick, things: Type.Array(schemas.Thing) });
  const events = Type.Object({
    events: Type.Array(schemas.Event),
    missed: Missed,
    seq: whole('The `after` of the next call.'),
  });
  return [
    {
      method: 'GET',
      path: '/v1/worlds/{id}/things',
      name: 'listThings',
      summary: 'List things',
      description: 'The filters that narrow things are `things`, `area`, and `follow` with `radius`.',
      query: filters,
      answer: { description: 'The things, in id order.', schema: named('ThingList', things) },
      handle: ({ id, query }) => host.things(id, query),
    },
    {
      method: 'GET',
      path: '/v1/worlds/{id}/events',
      name: 'listEvents',
      summary: 'List recent events',
      query: {
        after: whole('Only events with a higher seq.'),
        limit: Type.Integer({ minimum: 1, description: 'The most in one reply.' }),
        events: filters.events!,
      },
      answer: { description: 'The events that are still kept, oldest first.', schema: named('EventPage', events) },
      handle: ({ id, query }) => host.events(id, query),
    },
    {
      method: 'GET',
      path: '/v1/worlds/{id}/stats',
      name: 'getStats',
      summary: 'Get aggregates, and the time that each plugin takes',
      query: filters,
      answer: { description: 'Figures for the creatures that pass the filters.', schema: Stats },
      handle: ({ id, query }) => host.stats(id, query),
    },
    {
      method: 'GET',
      path: '/v1/worlds/{id}/hash',
      name: 'getHash',
      summary: 'Get the hash of all state',
      answer: {
        description: 'Equal states have equal hashes.',
        schema: Type.Object({ tick: Tick, hash: Type.String() }),
      },
      handle: ({ id }) => host.hash(id),
    },
  ];
}
