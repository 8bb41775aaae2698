import type { FastifyReply, FastifyRequest } from 'fastify';
import { WildtickError } from '../../core/errors.ts';
import { Type } from '../../core/schema/typebox.ts';
import { newWorldId } from '../../host/host.ts';
import type { WorldInfo } from '../../protocol/world-info.ts';
import { JSON_OR_YAML } from '../middleware/body-parsers.ts';
import { locationOf } from '../middleware/paths.ts';
import { checkedByWorld } from '../middleware/validator-compiler.ts';
import { empty, json, NEW_WORLD, THE_WORLD } from '../schemas/replies.ts';
import { ControlRequest, ResetRequest, WorldParams } from '../schemas/requests.ts';
import { World } from '../schemas/world.ts';
import type { App, RouteContext } from './context.ts';
import { encoded } from './encoded.ts';

const tags = ['Worlds'];
/** The start of an id, with room for the random part. */
const ID_PREFIX = /^([a-z0-9][a-z0-9_-]{0,51})?$/;

/** For a world that its request does not name. With the header, a proxy gets an id that it will route to this server. */
export function newIdFor({ headers }: FastifyRequest): string {
  const prefix = String(headers['x-id-prefix'] ?? '');
  if (ID_PREFIX.test(prefix)) return prefix + newWorldId();
  const expected = 'up to 52 lower-case letters, digits, _ and -, starting with a letter or a digit';
  throw new WildtickError('invalid_argument', `The header X-Id-Prefix must be ${expected}.`);
}

/** Makes the reply that of a new world. */
export function created(reply: FastifyReply, world: WorldInfo): WorldInfo {
  reply.code(201).header('location', locationOf(reply.request, world.id));
  return world;
}

export function worldRoutes(app: App, { host, schemas }: RouteContext): void {
  const scenario = {
    consumes: JSON_OR_YAML,
    body: checkedByWorld(schemas.Scenario),
    'x-example': { extends: 'meadow', seed: 7 },
  };

  app.get('/v1/worlds', {
    schema: {
      operationId: 'listWorlds',
      tags,
      summary: 'List the worlds',
      response: { 200: json('Every world of this server.', Type.Object({ worlds: Type.Array(World) })) },
    },
    handler: async () => ({ worlds: await host.list() }),
  });

  app.post('/v1/worlds', {
    schema: {
      operationId: 'createWorld',
      tags,
      summary: 'Create a world under a new id',
      ...scenario,
      response: NEW_WORLD,
    },
    handler: async (request, reply) => created(reply, await host.create(request.body, newIdFor(request))),
  });

  app.put('/v1/worlds/:id', {
    schema: {
      operationId: 'putWorld',
      tags,
      summary: 'Create or replace the world of this id',
      params: WorldParams,
      ...scenario,
      response: NEW_WORLD,
    },
    handler: async ({ params, body }, reply) => created(reply, await host.create(body, params.id)),
  });

  app.get('/v1/worlds/:id', {
    schema: { operationId: 'getWorld', tags, summary: 'Get a world', params: WorldParams, response: THE_WORLD },
    handler: ({ params }) => host.info(params.id),
  });

  app.patch('/v1/worlds/:id', {
    schema: {
      operationId: 'controlWorld',
      tags,
      summary: 'Run or pause a world, or set its speed',
      params: WorldParams,
      body: ControlRequest,
      'x-example': { status: 'running', speed: 2 },
      response: THE_WORLD,
    },
    handler: ({ params, body }) => host.control(params.id, body),
  });

  app.delete('/v1/worlds/:id', {
    schema: {
      operationId: 'deleteWorld',
      tags,
      summary: 'Delete a world and its history',
      params: WorldParams,
      response: { 204: empty('It is gone.') },
    },
    async handler({ params }, reply) {
      await host.delete(params.id);
      reply.code(204);
    },
  });

  app.post('/v1/worlds/:id/reset', {
    schema: {
      operationId: 'resetWorld',
      tags,
      summary: 'Start a world again',
      description: 'As if it were newly created from its present scenario: paused, at tick 0 and without history.',
      params: WorldParams,
      body: ResetRequest,
      'x-example': { seed: 7 },
      response: THE_WORLD,
    },
    handler: ({ params, body }) => host.reset(params.id, body),
  });

  app.get('/v1/worlds/:id/scenario', {
    schema: {
      operationId: 'getScenario',
      tags,
      summary: "Get a world's scenario",
      params: WorldParams,
      response: { 200: json('The scenario as resolved. It makes the same world again.', schemas.ResolvedScenario) },
    },
    handler: ({ params }, reply) => encoded(reply, host.json.scenario(params.id)),
  });

  app.patch('/v1/worlds/:id/scenario', {
    schema: {
      operationId: 'changeScenario',
      tags,
      summary: 'Change the plugins, settings, species, personalities or terrain of a live world',
      description: 'State carries over by name, and the epoch rises. A refused change leaves the world as it was.',
      params: WorldParams,
      consumes: JSON_OR_YAML,
      body: checkedByWorld(schemas.ScenarioChanges),
      'x-example': { terrain: { scatter: { tree: 200 } } },
      response: THE_WORLD,
    },
    handler: ({ params, body }) => host.amend(params.id, body),
  });
}
