import type { TProperties } from 'typebox';
import { closed, oneOf, partial } from '../../core/schema/builders.ts';
import { mapValues } from '../../core/schema/json.ts';
import { Type } from '../../core/schema/typebox.ts';
import { OBSTACLE_KINDS } from '../../core/spatial/terrain.ts';
import type { StepRequest } from '../../host/contract.ts';
import { checkedByWorld } from '../middleware/validator-compiler.ts';
import type { Route } from '../route.ts';
import type { Contents } from '../schemas/contents.ts';
import { named, Tick, whole } from '../schemas/parts.ts';
import { Observe, ResetRequest } from '../schemas/requests.ts';
import { Epoch, Fault, Missed, Time } from '../schemas/world.ts';
import type { RouteContext } from './context.ts';

function requestProperties({ Command }: Contents): TProperties {
  return {
    reset: { anyOf: [Type.Boolean(), ResetRequest], description: 'Resets the world first.' },
    commands: checkedByWorld(Type.Array(Command, { description: 'Carried out in order, before the first tick.' })),
    ticks: whole('1 if not given. 0 acts and looks without advancing.'),
    observe: checkedByWorld(Observe),
    expectTick: whole('If the world is at another tick, the step is refused with tick_mismatch.'),
    expectEpoch: whole('If the world is in another epoch, the step is refused with epoch_mismatch.'),
    requestId: Type.String({ minLength: 1, maxLength: 200, description: 'A repeat gets the first reply again.' }),
  };
}

function replyProperties({ CommandResult, Creature, Creatures, Event, Thing }: Contents): TProperties {
  const Offset = named('Offset', Type.Object({ dx: Type.Number(), dz: Type.Number(), distance: Type.Number() }));
  const Obstacle = named(
    'Obstacle',
    Type.Object({ kind: oneOf(OBSTACLE_KINDS), x: Type.Number(), z: Type.Number(), radius: Type.Number() }),
  );
  const Surroundings = Type.Object({
    id: Type.Integer(),
    creatures: Type.Array({ allOf: [Creature, Offset] }),
    things: Type.Array({ allOf: [Thing, Offset] }),
    obstacles: Type.Array({ allOf: [Obstacle, Offset] }, { description: 'The distance is to the rim.' }),
  });
  return {
    tick: Tick,
    time: Time,
    epoch: Epoch,
    results: Type.Array(CommandResult, { description: 'One for each command.' }),
    events: Type.Array(Event, { description: 'All since the last step.' }),
    missed: Missed,
    creatures: Type.Optional(Creatures),
    things: Type.Optional(Type.Array(Thing)),
    nearby: Type.Optional(Type.Array(named('Surroundings', Surroundings, 'Around one creature, nearest first.'))),
  };
}

export function steppingRoutes({ host, schemas }: RouteContext): Route[] {
  const request = requestProperties(schemas);
  const reply = replyProperties(schemas);
  const entry = closed({
    id: Type.String({ maxLength: 64 }),
    ...mapValues(request, (schema) => Type.Optional(schema)),
  });
  const outcome = {
    anyOf: [Type.Object({ id: Type.String(), ...reply }), Type.Object({ id: Type.String(), error: Fault })],
  };
  const commands = [{ type: 'world.update', creature: 1, x: 10, z: -20 }];
  const observe = { ids: [1], fields: ['x', 'z'] };
  return [
    {
      method: 'POST',
      path: '/v1/worlds/{id}/step',
      name: 'stepWorld',
      summary: 'Act, advance and look, in one call',
      description: 'The world must be paused. With `observe`, the reply has its creatures and things.',
      body: {
        format: 'json',
        schema: named('StepRequest', partial(request)),
        example: { commands, ticks: 60, observe },
      },
      answer: { description: 'The world after the last tick.', schema: named('StepReply', Type.Object(reply)) },
      handle: ({ id, body }) => host.step(id, body as StepRequest),
    },
    {
      method: 'POST',
      path: '/v1/step',
      name: 'stepWorlds',
      summary: 'Step many worlds in one call',
      description: 'A world that refuses its part gets an `error`, and the others are stepped all the same.',
      body: {
        format: 'json',
        schema: named('BatchRequest', closed({ worlds: Type.Array(named('BatchEntry', entry)) })),
        example: { worlds: [{ id: 'default', reset: { seed: 7 }, ticks: 10, observe }] },
      },
      answer: {
        description: 'An outcome for each world, in the order asked.',
        schema: named('BatchReply', Type.Object({ worlds: Type.Array(named('StepOutcome', outcome)) })),
      },
      handle: async ({ body }) => ({
        worlds: await host.stepMany((body as { worlds: (StepRequest & { id: string })[] }).worlds),
      }),
    },
    {
      method: 'POST',
      path: '/v1/worlds/{id}/commands',
      name: 'sendCommands',
      summary: 'Send commands',
      description: 'They apply between two ticks. A malformed command refuses the batch, and then none is applied.',
      body: {
        format: 'json',
        schema: named('CommandsRequest', closed({ commands: checkedByWorld(Type.Array(schemas.Command)) })),
        example: { commands },
      },
      answer: {
        description: 'A result for each command.',
        schema: named('CommandsReply', Type.Object({ tick: Tick, results: Type.Array(schemas.CommandResult) })),
      },
      handle: ({ id, body }) => host.send(id, (body as { commands: unknown[] }).commands),
    },
  ];
}
