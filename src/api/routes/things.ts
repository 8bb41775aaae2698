import { closed, partial } from '../../core/schema/builders.ts';
import { Type } from '../../core/schema/typebox.ts';
import { Tick } from '../../protocol/world-info.ts';
import { checkedByWorld } from '../middleware/validator-compiler.ts';
import { named } from '../schemas/parts.ts';
import { empty, json, NewIds } from '../schemas/replies.ts';
import { LIST_FILTERS, ThingParams, WorldParams } from '../schemas/requests.ts';
import type { App, RouteContext } from './context.ts';
import { encoded } from './encoded.ts';
import { sendOne } from './one-command.ts';

const tags = ['Things'];

export function thingRoutes(app: App, { host, schemas, catalogInfo }: RouteContext): void {
  const ThingList = named('ThingList', Type.Object({ tick: Tick, things: Type.Array(schemas.Thing) }));
  const examples = catalogInfo.layout.things.slice(0, 1).map(({ type }) => ({ type, x: 10, z: -20 }));

  app.get('/v1/worlds/:id/things', {
    schema: {
      operationId: 'listThings',
      tags,
      summary: 'List things',
      description: 'The filters that narrow things are `things`, `area`, and `follow` with `radius`.',
      params: WorldParams,
      querystring: partial(LIST_FILTERS),
      response: { 200: json('The things, in id order.', ThingList) },
    },
    handler: ({ params, query }, reply) => encoded(reply, host.json.things(params.id, query)),
  });

  app.post('/v1/worlds/:id/things', {
    schema: {
      operationId: 'addThings',
      tags,
      summary: 'Add things',
      description: 'The same as the command `world.addThings`.',
      params: WorldParams,
      body: checkedByWorld(named('NewThings', closed({ things: schemas.NewThings }))),
      'x-example': { things: examples },
      response: { 201: json('Their ids.', NewIds) },
    },
    async handler({ params, body }, reply) {
      const { ids } = await sendOne(host, params.id, body, { type: 'world.addThings' });
      reply.code(201);
      return { ids };
    },
  });

  app.get('/v1/worlds/:id/things/:thing', {
    schema: {
      operationId: 'getThing',
      tags,
      summary: 'Get a thing',
      params: ThingParams,
      response: { 200: json('The thing.', schemas.Thing) },
    },
    handler: ({ params: { id, thing } }) => host.thing(id, thing),
  });

  app.patch('/v1/worlds/:id/things/:thing', {
    schema: {
      operationId: 'updateThing',
      tags,
      summary: 'Move a thing, or set its writable fields',
      description: 'The same as the command `world.updateThing`.',
      params: ThingParams,
      body: checkedByWorld(schemas.ThingUpdate),
      'x-example': { x: 10, z: -20 },
      response: { 200: json('The thing.', schemas.Thing) },
    },
    async handler({ params: { id, thing }, body }) {
      await sendOne(host, id, body, { type: 'world.updateThing', thing });
      return host.thing(id, thing);
    },
  });

  app.delete('/v1/worlds/:id/things/:thing', {
    schema: {
      operationId: 'removeThing',
      tags,
      summary: 'Remove a thing',
      description: 'The same as the command `world.removeThing`.',
      params: ThingParams,
      response: { 204: empty('It is gone, and its id is never used again.') },
    },
    async handler({ params: { id, thing } }, reply) {
      await sendOne(host, id, {}, { type: 'world.removeThing', thing });
      reply.code(204);
    },
  });
}
