import { partial, whole } from '../../core/schema/builders.ts';
import { Type } from '../../core/schema/typebox.ts';
import { Tick } from '../../protocol/world-info.ts';
import { checkedByWorld } from '../middleware/validator-compiler.ts';
import { named } from '../schemas/parts.ts';
import { empty, json, NewIds } from '../schemas/replies.ts';
import { CreatureParams, LIST_FILTERS, WorldParams } from '../schemas/requests.ts';
import type { App, RouteContext } from './context.ts';
import { encoded } from './encoded.ts';
import { sendOne } from './one-command.ts';

const tags = ['Creatures'];

export function creatureRoutes(app: App, { host, schemas, catalogInfo }: RouteContext): void {
  const theCreature = { 200: json('The creature.', schemas.Creature) };
  const CreaturePage = named(
    'CreaturePage',
    Type.Object({ tick: Tick, total: whole('How many pass the filters, on all pages.'), creatures: schemas.Creatures }),
  );

  app.get('/v1/worlds/:id/creatures', {
    schema: {
      operationId: 'listCreatures',
      tags,
      summary: 'List creatures',
      params: WorldParams,
      querystring: partial({
        ...LIST_FILTERS,
        limit: Type.Integer({ minimum: 1, description: 'The most on one page. 1,000 if not given.' }),
        after: whole('The last id of the page before.'),
      }),
      response: { 200: json('A page, in id order.', CreaturePage) },
    },
    handler: ({ params, query }, reply) => encoded(reply, host.json.creatures(params.id, query)),
  });

  app.post('/v1/worlds/:id/creatures', {
    schema: {
      operationId: 'spawnCreatures',
      tags,
      summary: 'Add creatures',
      description: 'The same as the command `world.spawn`.',
      params: WorldParams,
      body: checkedByWorld(schemas.NewCreature),
      'x-example': { species: Object.keys(catalogInfo.catalog.species)[0], count: 3 },
      response: { 201: json('Their ids.', NewIds) },
    },
    async handler({ params, body }, reply) {
      const { ids } = await sendOne(host, params.id, body, { type: 'world.spawn' });
      reply.code(201);
      return { ids };
    },
  });

  app.get('/v1/worlds/:id/creatures/:creature', {
    schema: {
      operationId: 'getCreature',
      tags,
      summary: 'Get a creature',
      params: CreatureParams,
      response: theCreature,
    },
    handler: ({ params: { id, creature } }) => host.creature(id, creature),
  });

  app.patch('/v1/worlds/:id/creatures/:creature', {
    schema: {
      operationId: 'updateCreature',
      tags,
      summary: 'Set writable fields of a creature',
      description: 'The same as the command `world.update`.',
      params: CreatureParams,
      body: checkedByWorld(schemas.CreatureUpdate),
      'x-example': { x: 10, z: -20 },
      response: theCreature,
    },
    async handler({ params: { id, creature }, body }) {
      await sendOne(host, id, body, { type: 'world.update', creature });
      return host.creature(id, creature);
    },
  });

  app.delete('/v1/worlds/:id/creatures/:creature', {
    schema: {
      operationId: 'removeCreature',
      tags,
      summary: 'Remove a creature',
      description: 'The same as the command `world.remove`.',
      params: CreatureParams,
      response: { 204: empty('It is gone, and its id is never used again.') },
    },
    async handler({ params: { id, creature } }, reply) {
      await sendOne(host, id, {}, { type: 'world.remove', creature });
      reply.code(204);
    },
  });
}
