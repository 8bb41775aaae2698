import { Type } from '../../core/schema/typebox.ts';
import type { ControlRequest as Control } from '../../host/contract.ts';
import type { Answer, Body, Route } from '../route.ts';
import { ControlRequest, ResetRequest } from '../schemas/requests.ts';
import { World } from '../schemas/world.ts';
import type { RouteContext } from './context.ts';

export const THE_WORLD: Answer = { description: 'The world.', schema: World };
export const NEW_WORLD: Answer = { status: 201, description: 'The new world, paused.', schema: World, locates: true };

export function worldRoutes({ host, schemas }: RouteContext): Route[] {
  const scenario: Body = { format: 'scenario', schema: schemas.Scenario, example: { extends: 'meadow', seed: 7 } };
  return [
    {
      method: 'GET',
      path: '/v1/worlds',
      name: 'listWorlds',
      summary: 'List the worlds',
      answer: { description: 'Every world of this server.', schema: Type.Object({ worlds: Type.Array(World) }) },
      handle: async () => ({ worlds: await host.list() }),
    },
    {
      method: 'POST',
      path: '/v1/worlds',
      name: 'createWorld',
      summary: 'Create a world under a new id',
      body: scenario,
      answer: NEW_WORLD,
      handle: ({ body }) => host.create(body),
    },
    {
      method: 'PUT',
      path: '/v1/worlds/{id}',
      name: 'putWorld',
      summary: 'Create or replace the world of this id',
      body: scenario,
      answer: NEW_WORLD,
      handle: ({ id, body }) => host.create(body, id),
    },
    {
      method: 'GET',
      path: '/v1/worlds/{id}',
      name: 'getWorld',
      summary: 'Get a world',
      answer: THE_WORLD,
      handle: ({ id }) => host.info(id),
    },
    {
      method: 'PATCH',
      path: '/v1/worlds/{id}',
      name: 'controlWorld',
      summary: 'Run or pause a world, or set its speed',
      body: { format: 'json', schema: ControlRequest, example: { status: 'running', speed: 2 } },
      answer: THE_WORLD,
      handle: ({ id, body }) => host.control(id, body as Control),
    },
    {
      method: 'DELETE',
      path: '/v1/worlds/{id}',
      name: 'deleteWorld',
      summary: 'Delete a world and its history',
      answer: { status: 204, description: 'It is gone.' },
      handle: ({ id }) => host.delete(id),
    },
    {
      method: 'POST',
      path: '/v1/worlds/{id}/reset',
      name: 'resetWorld',
      summary: 'Start a world again',
      description: 'As if it were newly created from its present scenario: paused, at tick 0 and without history.',
      body: { format: 'json', schema: ResetRequest, example: { seed: 7 } },
      answer: THE_WORLD,
      handle: ({ id, body }) => host.reset(id, body as { seed?: number }),
    },
    {
      method: 'GET',
      path: '/v1/worlds/{id}/scenario',
      name: 'getScenario',
      summary: "Get a world's scenario",
      answer: {
        description: 'The scenario as resolved. It makes the same world again.',
        schema: schemas.ResolvedScenario,
      },
      handle: ({ id }) => host.scenario(id),
    },
    {
      method: 'PATCH',
      path: '/v1/worlds/{id}/scenario',
      name: 'changeScenario',
      summary: 'Change the plugins, settings, species, personalities or terrain of a live world',
      description: 'State carries over by name, and the epoch rises. A refused change leaves the world as it was.',
      body: { format: 'scenario', schema: schemas.ScenarioChanges, example: { terrain: { scatter: { tree: 200 } } } },
      answer: THE_WORLD,
      handle: ({ id, body }) => host.amend(id, body),
    },
  ];
}
