import { filterProperties } from '../../core/read/filters.ts';
import { partial } from '../../core/schema/builders.ts';
import { Type } from '../../core/schema/typebox.ts';
import { whole } from '../../protocol/whole.ts';
import { Tick } from '../../protocol/world-info.ts';
import { named } from '../schemas/parts.ts';
import { json } from '../schemas/replies.ts';
import { WorldParams } from '../schemas/requests.ts';
import { Missed, Stats } from '../schemas/world.ts';
import type { App, RouteContext } from './context.ts';
import { encoded } from './encoded.ts';

const tags = ['Readings'];

export function readRoutes(app: App, { host, schemas }: RouteContext): void {
  const filters = filterProperties();
  const ThingList = named('ThingList', Type.Object({ tick: Tick, things: Type.Array(schemas.Thing) }));
  const EventPage = named(
    'EventPage',
    Type.Object({ events: Type.Array(schemas.Event), missed: Missed, seq: whole('The `after` of the next call.') }),
  );

  app.get('/v1/worlds/:id/things', {
    schema: {
      operationId: 'listThings',
      tags,
      summary: 'List things',
      description: 'The filters that narrow things are `things`, `area`, and `follow` with `radius`.',
      params: WorldParams,
      querystring: partial(filters),
      response: { 200: json('The things, in id order.', ThingList) },
    },
    handler: ({ params, query }, reply) => encoded(reply, host.json.things(params.id, query)),
  });

  app.get('/v1/worlds/:id/events', {
    schema: {
      operationId: 'listEvents',
      tags,
      summary: 'List recent events',
      params: WorldParams,
      querystring: partial({
        after: whole('Only events with a higher seq.'),
        limit: Type.Integer({ minimum: 1, description: 'The most in one reply.' }),
        events: filters.events!,
      }),
      response: { 200: json('The events that are still kept, oldest first.', EventPage) },
    },
    handler: ({ params, query }, reply) => encoded(reply, host.json.events(params.id, query)),
  });

  app.get('/v1/worlds/:id/stats', {
    schema: {
      operationId: 'getStats',
      tags,
      summary: 'Get aggregates, and the time that each plugin takes',
      params: WorldParams,
      querystring: partial(filters),
      response: { 200: json('Figures for the creatures that pass the filters.', Stats) },
    },
    handler: ({ params, query }) => host.stats(params.id, query),
  });

  app.get('/v1/worlds/:id/hash', {
    schema: {
      operationId: 'getHash',
      tags,
      summary: 'Get the hash of all state',
      params: WorldParams,
      response: { 200: json('Equal states have equal hashes.', Type.Object({ tick: Tick, hash: Type.String() })) },
    },
    handler: ({ params }) => host.hash(params.id),
  });
}
