// The schemas of a step and its reply, with the commands, creatures and events of one server filled in.
import type { TProperties, TSchema } from 'typebox';
import { oneOf } from '../../core/schema/builders.ts';
import { Type } from '../../core/schema/typebox.ts';
import { OBSTACLE_KINDS } from '../../core/spatial/terrain.ts';
import { WALL_KINDS } from '../../core/spatial/walls.ts';
import { StepRequest } from '../../protocol/requests.ts';
import { Epoch, Tick, Time } from '../../protocol/world-info.ts';
import { checkedByWorld } from '../middleware/validator-compiler.ts';
import type { Contents } from './contents.ts';
import { named } from './parts.ts';
import { observeSchema, ResetRequest } from './requests.ts';
import { Fault, Layers, Missed } from './world.ts';

const Offset = named('Offset', Type.Object({ dx: Type.Number(), dz: Type.Number(), distance: Type.Number() }));
const Obstacle = named(
  'Obstacle',
  Type.Object({ kind: oneOf(OBSTACLE_KINDS), x: Type.Number(), z: Type.Number(), radius: Type.Number() }),
);
const WallPoint = named(
  'WallPoint',
  Type.Object({ kind: oneOf(WALL_KINDS), height: Type.Number(), x: Type.Number(), z: Type.Number() }),
  'The nearest point of one straight edge.',
);

/** The keys of a step. */
export function stepProperties({ Command, Query }: Contents): typeof StepRequest.properties {
  const commands = Type.Array(Command, { description: 'Carried out in order, before the first tick.' });
  return {
    ...StepRequest.properties,
    reset: Type.Optional(Type.Union([Type.Boolean(), ResetRequest], { description: 'Resets the world first.' })),
    commands: Type.Optional(Type.Unsafe<readonly unknown[]>(checkedByWorld(commands))),
    observe: Type.Optional(Type.Unknown({ ...checkedByWorld(observeSchema(Query)) })),
  };
}

function replyProperties({
  CommandResult,
  Creature,
  Creatures,
  Event,
  QueryResult,
  Reports,
  Thing,
}: Contents): TProperties {
  const Surroundings = Type.Object({
    id: Type.Integer(),
    creatures: Type.Array({ allOf: [Creature, Offset] }),
    things: Type.Array({ allOf: [Thing, Offset] }),
    obstacles: Type.Array({ allOf: [Obstacle, Offset] }, { description: 'The distance is to the rim.' }),
    walls: Type.Optional(
      Type.Array({ allOf: [WallPoint, Offset] }, { description: 'If the world has any. The distance is to the face.' }),
    ),
  });
  return {
    tick: Tick,
    time: Time,
    epoch: Epoch,
    results: Type.Array(CommandResult, { description: 'One for each command.' }),
    events: Type.Array(Event, { description: 'All since the last step.' }),
    missed: Missed,
    stopped: Type.Optional(Type.String({ description: 'The reason, if a plugin ended the step.' })),
    creatures: Type.Optional(Creatures),
    things: Type.Optional(Type.Array(Thing)),
    nearby: Type.Optional(Type.Array(named('Surroundings', Surroundings, 'Around one creature, nearest first.'))),
    queries: Type.Optional(Type.Array(QueryResult, { description: 'One for each query.' })),
    reports: Type.Optional(Reports),
    layers: Type.Optional(Layers),
  };
}

/** The reply to a step, and one world's part of the reply to a step of many. */
export function stepReplies(contents: Contents): Record<'StepReply' | 'StepOutcome', TSchema> {
  const reply = replyProperties(contents);
  const anyOf = [Type.Object({ id: Type.String(), ...reply }), Type.Object({ id: Type.String(), error: Fault })];
  return { StepReply: named('StepReply', Type.Object(reply)), StepOutcome: named('StepOutcome', { anyOf }) };
}
