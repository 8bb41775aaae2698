// The AsyncAPI document of the stream. What it shares with the HTTP API is taken from openapi.yaml.
import { readFileSync } from 'node:fs';
import { parse, stringify } from 'yaml';
import { published } from '../../src/api/schemas/parts.ts';
import { partial } from '../../src/core/schema/builders.ts';
import { mapValues, type Json } from '../../src/core/schema/json.ts';
import { clientMessages, QUERY, serverMessages } from '../../src/protocol/schemas.ts';

export const path = 'asyncapi.yaml';

const INTRODUCTION = `Watch and control one world over a WebSocket. The server sends \`hello\`, then a frame at once \
and on every change. Lists in the query are separated by commas. Pass over keys, events and labels that you do not know.`;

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
  result: { type: 'result', id: 1, ok: true },
  error: { type: 'error', id: 1, code: 'invalid_message', message: 'command: Missing.' },
};

const BINARY_FRAME = {
  summary: 'A frame in the binary format, which docs/binary-format.md lays out.',
  contentType: 'application/octet-stream',
  payload: { type: 'string', format: 'binary' },
};

const schemaRef = (name: string): Json => ({ $ref: `#/components/schemas/${name}` });

/** The named schemas that `part` refers to, directly or through others. */
function reachable(part: unknown, all: Json, found: Json = {}): Json {
  for (const [, name] of JSON.stringify(part).matchAll(/"#\/components\/schemas\/(\w+)"/g)) {
    if (!(name! in found)) reachable((found[name!] = all[name!]), all, found);
  }
  return found;
}

function messagesOf(schemas: Record<string, object>): Json {
  return mapValues(schemas, (schema, type) => {
    const { description, ...payload } = published(schema) as Json;
    return { summary: description, payload, examples: EXAMPLES[type] && [{ payload: EXAMPLES[type] }] };
  });
}

function operation(action: string, summary: string, messages: Json): Json {
  return {
    action,
    summary,
    channel: { $ref: '#/channels/stream' },
    messages: Object.keys(messages).map((name) => ({ $ref: `#/channels/stream/messages/${name}` })),
  };
}

export function generate(): string {
  const openApi = parse(readFileSync(new URL('../../openapi.yaml', import.meta.url), 'utf8'));
  const { schemas } = openApi.components;
  const shared = Object.fromEntries(SHARED.map((name) => [name, schemaRef(name)]));
  const sent = { ...messagesOf(serverMessages(shared as never)), binaryFrame: BINARY_FRAME };
  const received = messagesOf(clientMessages(schemaRef('Command'), schemaRef('Query'), schemas.StepRequest.properties));
  const messages = { ...sent, ...received };
  const token = { type: 'string', description: "The server's token, its view token or a player's, if it has one." };
  const document = {
    asyncapi: '3.1.0',
    info: {
      title: 'Wildtick stream',
      version: openApi.info.version,
      description: INTRODUCTION,
      license: { name: 'MIT' },
    },
    defaultContentType: 'application/json',
    servers: { local: { host: 'localhost:8080', protocol: 'ws', description: 'Where wildtick serve listens.' } },
    channels: {
      stream: {
        address: '/v1/worlds/{id}/stream',
        parameters: { id: { description: 'The id of a world.', examples: ['default'] } },
        bindings: { ws: { method: 'GET', query: published(partial({ ...QUERY, token })) } },
        messages: mapValues(messages, (_, name) => ({ $ref: `#/components/messages/${name}` })),
      },
    },
    operations: {
      show: operation('send', 'What the server sends.', sent),
      listen: operation('receive', 'What a client may send.', received),
    },
    components: { messages, schemas: reachable(messages, schemas) },
  };
  return stringify(document, { aliasDuplicateObjects: false, lineWidth: 120 });
}
