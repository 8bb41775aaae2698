import { closed } from '../../core/schema/builders.ts';
import { Type } from '../../core/schema/typebox.ts';
import { Tick } from '../../protocol/world-info.ts';
import { checkedByWorld } from '../middleware/validator-compiler.ts';
import { named } from '../schemas/parts.ts';
import { json } from '../schemas/replies.ts';
import { WorldParams } from '../schemas/requests.ts';
import { stepProperties, stepReplies } from '../schemas/step.ts';
import type { App, RouteContext } from './context.ts';
import { encoded } from './encoded.ts';

const tags = ['Stepping'];

export function steppingRoutes(app: App, { host, schemas, playerOf }: RouteContext): void {
  const step = stepProperties(schemas);
  const { StepReply, StepOutcome } = stepReplies(schemas);
  const BatchEntry = named('BatchEntry', closed({ id: Type.String({ maxLength: 64 }), ...step }));
  const BatchReply = named('BatchReply', Type.Object({ worlds: Type.Array(StepOutcome) }));
  const CommandsReply = named('CommandsReply', Type.Object({ tick: Tick, results: Type.Array(schemas.CommandResult) }));
  const commands = [{ type: 'world.update', creature: 1, x: 10, z: -20 }];
  const observe = { ids: [1], fields: ['x', 'z'] };

  app.post('/v1/worlds/:id/step', {
    schema: {
      operationId: 'stepWorld',
      tags,
      summary: 'Act, advance and look, in one call',
      description: 'The world must be paused. With `observe`, the reply has its creatures and things.',
      params: WorldParams,
      body: checkedByWorld(named('StepRequest', closed(step))),
      'x-example': { commands, ticks: 60, observe },
      response: { 200: json('The world after the last tick.', StepReply) },
    },
    handler: ({ params, body }, reply) => encoded(reply, host.json.step(params.id, body)),
  });

  app.post('/v1/step', {
    schema: {
      operationId: 'stepWorlds',
      tags,
      summary: 'Step many worlds in one call',
      description: 'A world that refuses its part gets an `error`, and the others are stepped all the same.',
      body: named('BatchRequest', closed({ worlds: Type.Array(BatchEntry) })),
      'x-example': { worlds: [{ id: 'example', reset: { seed: 7 }, ticks: 10, observe }] },
      response: { 200: json('An outcome for each world, in the order asked.', BatchReply) },
    },
    handler: ({ body }, reply) => encoded(reply, host.stepManyAsJson(body.worlds)),
  });

  app.post('/v1/worlds/:id/commands', {
    config: { wildtick: { admitsPlayers: true } },
    schema: {
      operationId: 'sendCommands',
      tags,
      summary: 'Send commands',
      description: 'They apply between two ticks. A malformed command refuses the batch, and then none is applied.',
      params: WorldParams,
      body: named('CommandsRequest', closed({ commands: checkedByWorld(Type.Array(schemas.Command)) })),
      'x-example': { commands },
      response: { 200: json('A result for each command.', CommandsReply) },
    },
    handler(request, reply) {
      const [{ id }, { commands }, player] = [request.params, request.body, playerOf(request)];
      if (!player) return encoded(reply, host.json.send(id, commands));
      return encoded(
        reply,
        player.allowance.runBatch(commands, () => host.json.sendAs(id, player.id, commands)),
      );
    },
  });
}
