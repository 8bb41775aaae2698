// The messages of a stream as JSON Schema: what the server checks, and what asyncapi.yaml is made from.
import type { TProperties, TSchema } from 'typebox';
import { filterProperties } from '../core/read/filters.ts';
import { closed, oneOf, partial, whole } from '../core/schema/builders.ts';
import { Type } from '../core/schema/typebox.ts';
import { DEFAULT_RATE } from './messages.ts';
import { WorldInfo } from './world-info.ts';

/** The codes that sockets add to those of HTTP, with their meanings. */
export const STREAM_ERROR_CODES = {
  invalid_message: 'A message on a socket is not JSON, or its type, a key or a value is wrong.',
  too_many_messages: 'One socket sent more than maxMessagesPerSecond.',
  reader_behind: 'A socket that may skip nothing was not read fast enough.',
} as const;

/** The client's name for a message. */
export const MessageId = Type.Union([Type.String({ maxLength: 200 }), Type.Number()], {
  description: 'Yours to choose. The answer repeats it.',
  'x-expected': 'a number, or a string of at most 200 characters',
});

const FRAME_RATE = {
  rate: Type.Number({
    minimum: 0.01,
    maximum: 240,
    description: `At most this many frames a second. ${DEFAULT_RATE} by default.`,
  }),
  every: whole('Instead of rate: each tick that is a multiple of this, with none skipped.', 1),
};

/** The parameters of a stream's URL. */
export const QUERY: TProperties = {
  format: oneOf(['json', 'binary'], { default: 'json', description: 'How frames are written. The rest is JSON.' }),
  ...FRAME_RATE,
  after: whole('Starts with the events that follow this seq.'),
  window: whole('Skips frames while this many are not acknowledged. It has no effect with every.', 1),
  ...filterProperties(),
};

function message(type: string, description: string, required: TProperties, optional: TProperties = {}): TSchema {
  const properties = { type: Type.Literal(type), ...required, ...optional };
  return partial(properties, { description, required: ['type', ...Object.keys(required)] });
}

/** What a client may send, by type. The world checks commands, queries and steps, so their schemas are passed in. */
export function clientMessages(command: TSchema, query: TSchema, step: TProperties): Record<string, TSchema> {
  const id = MessageId;
  return {
    command: message('command', 'Carries out one command between two ticks.', { command }, { id }),
    query: message('query', 'Asks a plugin a question. The view token may.', { query }, { id }),
    step: message('step', 'Acts, advances and looks, like POST /v1/worlds/{id}/step.', {}, { id, ...step }),
    subscribe: message(
      'subscribe',
      'Replaces the filters. The pace stays unless rate or every is given.',
      {},
      { id, ...FRAME_RATE, ...filterProperties() },
    ),
    ack: closed(
      { type: Type.Literal('ack'), frames: whole('How many frames this socket has had in all.', 1) },
      { description: 'Acknowledges frames on a socket that was opened with a window. It gets no answer.' },
    ),
  };
}

/** The schemas that a stream shares with the HTTP API. */
export type Shared = Readonly<
  Record<
    | 'World'
    | 'Terrain'
    | 'Field'
    | 'ThingType'
    | 'Creature'
    | 'Columns'
    | 'Thing'
    | 'Event'
    | 'JsonField'
    | 'LayerType'
    | 'Layers'
    | 'Reports'
    | 'Player',
    TSchema
  >
>;

/** What the server sends as JSON, by type. Later releases may add keys. */
export function serverMessages(shared: Shared): Record<string, TSchema> {
  const {
    World,
    Terrain,
    Field,
    ThingType,
    Creature,
    Columns,
    Thing,
    Event,
    JsonField,
    LayerType,
    Layers,
    Reports,
    Player,
  } = shared;
  const open = (type: string, description: string, properties: TProperties): TSchema =>
    Type.Object({ type: Type.Literal(type), ...properties }, { description });
  const Species = Type.Object({ color: Type.String({ description: 'A CSS colour.' }), maxHp: Type.Number() });
  const id = Type.Optional(MessageId);
  return {
    hello: open('hello', 'Comes first, and again before the first frame of a new epoch, a failure or other fields.', {
      world: { anyOf: [World, Type.Omit(WorldInfo, ['seed', 'creatureCount'], { description: 'For a player.' })] },
      player: Type.Optional(Player),
      ownFields: Type.Optional(Type.Array(Field, { description: "Of a player's own creatures." })),
      terrain: Terrain,
      species: { type: 'object', additionalProperties: Species, description: 'By name.' },
      fields: Type.Array(Field, { description: 'Of creatures, the id first. Binary frames have them in this order.' }),
      things: Type.Array(ThingType, { description: 'The types of things in this view.' }),
      jsonFields: Type.Optional(Type.Array(JsonField, { description: 'Of creatures. Binary frames leave them out.' })),
      layers: Type.Optional(Type.Array(LayerType, { description: 'With the filter layers.' })),
    }),
    tick: open('tick', 'A frame in the JSON format. It is complete in itself.', {
      tick: whole('How many steps the world has taken.'),
      time: Type.Number({ description: 'Simulated seconds.' }),
      status: oneOf(['paused', 'running', 'failed']),
      speed: Type.Number({ description: 'Simulated seconds in a real one, while it runs.' }),
      seq: whole('Give this as after to get the events that follow this frame.'),
      events: Type.Array(Event, { description: "The events since this socket's last frame." }),
      missed: whole('How many events since then are no longer kept.'),
      creatures: { anyOf: [Type.Array(Creature), Columns] },
      own: Type.Optional(Type.Array(Creature, { description: "With layout=columns: a player's own creatures." })),
      things: Type.Array(Thing),
      reports: Type.Optional(Reports),
      layers: Type.Optional(Layers),
    }),
    result: open('result', 'Answers a command, a query, a step or a subscribe, with the keys of its HTTP reply.', {
      id,
      ok: Type.Boolean({ description: "False if the world's rules turned a command down." }),
      appliedTick: Type.Optional(whole('For a command: the tick at which it was carried out.')),
      code: Type.Optional(Type.String()),
      message: Type.Optional(Type.String()),
    }),
    error: open('error', 'Answers a bad message, which changed nothing, or says why the socket is about to close.', {
      id,
      code: Type.String({ description: 'Stable.' }),
      message: Type.String({ description: 'For people.' }),
    }),
  };
}
