// The AsyncAPI document of the stream and of the lockstep wire. What it shares with the HTTP API is taken from openapi.yaml.
import { readFileSync } from 'node:fs';
import { parse, stringify } from 'yaml';
import { published } from '../../src/api/schemas/parts.ts';
import { partial } from '../../src/core/schema/builders.ts';
import { mapValues, type Json } from '../../src/core/schema/json.ts';
import { AGENT, EPISODE, Extras, GO_ON, HOLD, LockstepFailure, Open, Ready } from '../../src/protocol/lockstep.ts';
import { clientMessages, QUERY, serverMessages } from '../../src/protocol/schemas.ts';

export const path = 'asyncapi.yaml';

const INTRODUCTION = `Wildtick's WebSockets. Pass over keys, events and labels that you do not know.`;

const STREAM = `Watch and control one world. The server sends \`hello\`, then a frame at once and on every change. \
Lists in the query are separated by commas.`;

const LOCKSTEP = `Step many worlds of a task, with one array of numbers each way. The two sides take turns, and each \
message gets one answer. docs/lockstep.md has the details.`;

const SHARED = [
  'World',
  'Terrain',
  'Field',
  'ThingType',
  'Creature',
  'Columns',
  'Thing',
  'Event',
  'JsonField',
  'LayerType',
  'Layers',
  'Reports',
  'Player',
];

const EXAMPLES: Record<string, Json> = {
  command: { type: 'command', id: 1, command: { type: 'world.update', creature: 1, x: 10, z: -4 } },
  step: { type: 'step', id: 2, ticks: 60, observe: { ids: [1], fields: ['x', 'z'] } },
  subscribe: { type: 'subscribe', id: 3, fields: ['x', 'z', 'heading'], area: [-20, -20, 20, 20] },
  ack: { type: 'ack', frames: 12 },
  lockstepOpen: {
    type: 'open',
    task: {
      scenario: { creatures: [{ species: 'voltik' }] },
      action: { command: { type: 'movement.drive' }, arguments: ['x', 'z'] },
      observe: { fields: ['x', 'z'] },
      reward: 'x',
    },
    worlds: 32,
  },
  result: { type: 'result', id: 1, ok: true },
  error: { type: 'error', id: 1, code: 'invalid_message', message: 'command: Missing.' },
};

function binary(summary: string, description?: string): Json {
  return {
    summary,
    description,
    contentType: 'application/octet-stream',
    payload: { type: 'string', format: 'binary' },
  };
}

const BINARY_FRAME = binary('A frame in the binary format, which docs/binary-format.md lays out.');

const codesOf = (codes: Record<string, number>): string =>
  Object.entries(codes)
    .map(([name, code]) => `${code} ${name}`)
    .join(', ');

const STEP = binary(
  'Steps the worlds, as little-endian 64-bit floats.',
  `For each world a seed that starts an episode, ${GO_ON} to go on or ${HOLD} to hold. Then an action for each row of the ` +
    'last reply, where all NaN is no command. Then perhaps a list of StepExtra, as JSON in UTF-8.',
);

const REPLY = binary(
  'Answers a step, as little-endian 64-bit floats.',
  `For each world its episode's state (${codesOf(EPISODE)}), its tick and its number of rows. Then for each row an ` +
    `agent's id, species, reward, state (the sum of ${codesOf(AGENT)}) and observation.`,
);

const schemaRef = (name: string): Json => ({ $ref: `#/components/schemas/${name}` });

/** The named schemas that `part` refers to, directly or through others. */
function reachable(part: unknown, all: Json, found: Json = {}): Json {
  for (const [, name] of JSON.stringify(part).matchAll(/"#\/components\/schemas\/(\w+)"/g)) {
    if (!(name! in found)) reachable((found[name!] = all[name!]), all, found);
  }
  return found;
}

/** Named schemas go into `components`. */
function messagesOf(schemas: Record<string, object>, components?: Json): Json {
  return mapValues(schemas, (schema, type) => {
    const { description, ...payload } = published(schema, components) as Json;
    return { summary: description, payload, examples: EXAMPLES[type] && [{ payload: EXAMPLES[type] }] };
  });
}

const refsTo = (messages: Json): Json => mapValues(messages, (_, name) => ({ $ref: `#/components/messages/${name}` }));

function operation(channel: string, action: string, summary: string, messages: Json): Json {
  return {
    action,
    summary,
    channel: { $ref: `#/channels/${channel}` },
    messages: Object.keys(messages).map((name) => ({ $ref: `#/channels/${channel}/messages/${name}` })),
  };
}

export function generate(): string {
  const openApi = parse(readFileSync(new URL('../../openapi.yaml', import.meta.url), 'utf8'));
  const { schemas } = openApi.components;
  const shared = Object.fromEntries(SHARED.map((name) => [name, schemaRef(name)]));
  const sent = { ...messagesOf(serverMessages(shared as never)), binaryFrame: BINARY_FRAME };
  const received = messagesOf(clientMessages(schemaRef('Command'), schemaRef('Query'), schemas.StepRequest.properties));
  const ownSchemas: Json = {};
  const asked = { ...messagesOf({ lockstepOpen: Open }, ownSchemas), lockstepStep: STEP };
  const answered = {
    ...messagesOf({ lockstepReady: Ready, lockstepError: LockstepFailure }, ownSchemas),
    lockstepReply: REPLY,
  };
  published(Extras, ownSchemas);
  const messages = { ...sent, ...received, ...asked, ...answered };
  const token = { type: 'string', description: "The server's token, its view token or a player's, if it has one." };
  const document = {
    asyncapi: '3.1.0',
    info: {
      title: 'Wildtick sockets',
      version: openApi.info.version,
      description: INTRODUCTION,
      license: { name: 'MIT' },
    },
    defaultContentType: 'application/json',
    servers: { local: { host: 'localhost:8080', protocol: 'ws', description: 'Where wildtick serve listens.' } },
    channels: {
      stream: {
        address: '/v1/worlds/{id}/stream',
        description: STREAM,
        parameters: { id: { description: 'The id of a world.', examples: ['default'] } },
        bindings: { ws: { method: 'GET', query: published(partial({ ...QUERY, token })) } },
        messages: refsTo({ ...sent, ...received }),
      },
      lockstep: {
        address: '/v1/lockstep',
        description: LOCKSTEP,
        bindings: {
          ws: { method: 'GET', query: partial({ token: { ...token, description: "The server's token." } }) },
        },
        messages: refsTo({ ...asked, ...answered }),
      },
    },
    operations: {
      show: operation('stream', 'send', 'What the server sends.', sent),
      listen: operation('stream', 'receive', 'What a client may send.', received),
      answer: operation('lockstep', 'send', 'What the server answers.', answered),
      takeTurn: operation('lockstep', 'receive', 'What a client may ask.', asked),
    },
    components: { messages, schemas: { ...reachable({ sent, received }, schemas), ...ownSchemas } },
  };
  return stringify(document, { aliasDuplicateObjects: false, lineWidth: 120 });
}
