import { filterProperties } from '../../core/read/filters.ts';
import { closed, partial, whole } from '../../core/schema/builders.ts';
import { Type } from '../../core/schema/typebox.ts';
import { Tick } from '../../protocol/world-info.ts';
import { checkedByWorld } from '../middleware/validator-compiler.ts';
import { named } from '../schemas/parts.ts';
import { json } from '../schemas/replies.ts';
import { LIST_FILTERS, WorldParams } from '../schemas/requests.ts';
import { Layer, Missed, statsSchema } from '../schemas/world.ts';
import type { App, RouteContext } from './context.ts';
import { encoded } from './encoded.ts';

const tags = ['Readings'];

export function readRoutes(app: App, { host, schemas, playerOf }: RouteContext): void {
  const filters = filterProperties();
  const QueryReply = named('QueryReply', Type.Object({ tick: Tick, results: Type.Array(schemas.QueryResult) }));
  const EventPage = named(
    'EventPage',
    Type.Object({ events: Type.Array(schemas.Event), missed: Missed, seq: whole('The `after` of the next call.') }),
  );

  app.post('/v1/worlds/:id/query', {
    config: { wildtick: { isRead: true, admitsPlayers: true } },
    schema: {
      operationId: 'queryWorld',
      tags,
      summary: 'Ask plugins questions',
      description: 'All are answered at one tick, and none changes the world. The view token may ask.',
      params: WorldParams,
      body: named('QueryRequest', closed({ queries: checkedByWorld(Type.Array(schemas.Query)) })),
      'x-example': { queries: [] },
      response: { 200: json('A result for each query.', QueryReply) },
    },
    handler(request, reply) {
      const [{ id }, { queries }, player] = [request.params, request.body, playerOf(request)];
      if (!player) return encoded(reply, host.json.query(id, queries));
      return encoded(
        reply,
        player.allowance.runBatch(queries, () => host.json.queryAs(id, player.id, queries)),
      );
    },
  });

  app.get('/v1/worlds/:id/layers/:name', {
    schema: {
      operationId: 'getLayer',
      tags,
      summary: 'Get the values of a layer',
      params: Type.Object({ ...WorldParams.properties, name: Type.String({ description: 'Such as `eco.grass`.' }) }),
      response: { 200: json('The layer.', Layer) },
    },
    handler: ({ params }, reply) => encoded(reply, host.json.layer(params.id, params.name)),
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
      querystring: partial({ ...LIST_FILTERS, reports: filters.reports! }),
      response: {
        200: json('Figures for the creatures that pass the filters, and the reports.', statsSchema(schemas.Reports)),
      },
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
