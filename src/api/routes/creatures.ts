import { errorAt, formatPath } from '../../core/errors.ts';
import { filterProperties } from '../../core/read/filters.ts';
import { isObject, own, type Json } from '../../core/schema/json.ts';
import { quote } from '../../core/schema/messages.ts';
import { Type } from '../../core/schema/typebox.ts';
import { isCoded } from '../../host/errors.ts';
import type { Host } from '../../host/host.ts';
import { checkedByWorld } from '../middleware/validator-compiler.ts';
import { HttpError, STATUSES, type ProblemCode } from '../problems.ts';
import type { Route } from '../route.ts';
import { named, Tick, whole } from '../schemas/parts.ts';
import type { RouteContext } from './context.ts';

/** An error about `commands[0].x` as one about `x`, which is what the client wrote. */
function aboutBody(error: unknown): unknown {
  if (!isCoded(error) || error.code !== 'invalid_command' || !error.details.path) return error;
  const { path } = error.details;
  // The keys that the route sets come first among those of a command, and are no choice for the client.
  const problem = error.message.slice(`${formatPath(path)}: `.length).replace(/(?<=one of: )type, (creature, )?/, '');
  return errorAt(error.code, path.slice(path.indexOf(0) + 1), problem);
}

/** Sends the one command that a route stands for: `body`, with the keys that the route sets itself. */
async function sendOne(host: Host, id: string, body: unknown, fixed: Json): Promise<Json> {
  if (!isObject(body)) throw errorAt('invalid_command', [], `Expected an object, got ${quote(body)}.`);
  const stray = Object.keys(fixed).find((key) => key in body);
  if (stray !== undefined) throw errorAt('invalid_command', [stray], 'The route sets this key. Leave it out.');
  const { results } = await host.send(id, [{ ...body, ...fixed }]).catch((error: unknown) => {
    throw aboutBody(error);
  });
  const result = results[0]!;
  if (result.ok) return result;
  throw new HttpError(own(STATUSES, result.code) ? (result.code as ProblemCode) : 'command_refused', result.message);
}

export function creatureRoutes({ host, schemas, offer }: RouteContext): Route[] {
  const theCreature = { description: 'The creature.', schema: schemas.Creature };
  const page = Type.Object({
    tick: Tick,
    total: whole('How many pass the filters, on all pages.'),
    creatures: schemas.Creatures,
  });
  return [
    {
      method: 'GET',
      path: '/v1/worlds/{id}/creatures',
      name: 'listCreatures',
      summary: 'List creatures',
      query: {
        ...filterProperties(),
        limit: Type.Integer({ minimum: 1, description: 'The most on one page. 1,000 if not given.' }),
        after: whole('The last id of the page before.'),
      },
      answer: { description: 'A page, in id order.', schema: named('CreaturePage', page) },
      handle: ({ id, query }) => host.creatures(id, query),
    },
    {
      method: 'POST',
      path: '/v1/worlds/{id}/creatures',
      name: 'spawnCreatures',
      summary: 'Add creatures',
      description: 'The same as the command `world.spawn`.',
      body: {
        format: 'json',
        schema: checkedByWorld(schemas.NewCreature),
        example: { species: Object.keys(offer.catalog.species)[0], count: 3 },
      },
      answer: { status: 201, description: 'Their ids.', schema: Type.Object({ ids: Type.Array(Type.Integer()) }) },
      handle: async ({ id, body }) => ({ ids: (await sendOne(host, id, body, { type: 'world.spawn' })).ids }),
    },
    {
      method: 'GET',
      path: '/v1/worlds/{id}/creatures/{creature}',
      name: 'getCreature',
      summary: 'Get a creature',
      answer: theCreature,
      handle: ({ id, creature }) => host.creature(id, creature),
    },
    {
      method: 'PATCH',
      path: '/v1/worlds/{id}/creatures/{creature}',
      name: 'updateCreature',
      summary: 'Set writable fields of a creature',
      description: 'The same as the command `world.update`.',
      body: { format: 'json', schema: checkedByWorld(schemas.CreatureUpdate), example: { x: 10, z: -20 } },
      answer: theCreature,
      async handle({ id, creature, body }) {
        await sendOne(host, id, body, { type: 'world.update', creature });
        return host.creature(id, creature);
      },
    },
    {
      method: 'DELETE',
      path: '/v1/worlds/{id}/creatures/{creature}',
      name: 'removeCreature',
      summary: 'Remove a creature',
      description: 'The same as the command `world.remove`.',
      answer: { status: 204, description: 'It is gone, and its id is never used again.' },
      handle: ({ id, creature }) => sendOne(host, id, {}, { type: 'world.remove', creature }),
    },
  ];
}
