// The OpenAPI document of some routes.
import type { TSchema } from 'typebox';
import { ERROR_CODES } from '../core/errors.ts';
import { Creature, type JsonSchema } from '../core/schema/builders.ts';
import type { Json } from '../core/schema/json.ts';
import { HOST_ERROR_CODES } from '../host/errors.ts';
import { Components } from './components.ts';
import { API_ERROR_CODES, PROBLEM_TYPE, STATUSES, type ProblemCode } from './problems.ts';
import { BYTES_TYPE, type Answer, type Body, type Route } from './route.ts';
import type { RouteGroup } from './routes/index.ts';
import { WorldId } from './schemas/requests.ts';
import { Problem } from './schemas/world.ts';
import { VERSION } from './version.ts';

const INTRODUCTION = `A deterministic creature simulation. Create a world from a scenario, send it commands, step it or \
let it run, and read what happens. The WebSocket at \`/v1/worlds/{id}/stream\` is described in the package's asyncapi.yaml.

Requests are checked strictly: an unknown key is refused, and nothing is coerced. Replies may gain keys, events and \
labels, so pass over those that you do not know.`;

const BYTES = { [BYTES_TYPE]: { schema: { type: 'string', format: 'binary' } } };
const PATH_PARAMETERS: Readonly<Record<string, TSchema>> = {
  id: { ...WorldId, description: 'The id of a world.' },
  creature: { ...Creature, examples: [1] },
};

/** The response for the errors of one class of status, with a table of their codes. */
function problemResponse(hundreds: number, lead: string): Json {
  const meanings = { ...ERROR_CODES, ...HOST_ERROR_CODES, ...API_ERROR_CODES };
  const rows = (Object.entries(STATUSES) as [ProblemCode, number][])
    .filter(([, status]) => Math.floor(status / 100) === hundreds)
    .map(([code, status]) => `| ${status} | \`${code}\` | ${meanings[code]} |`);
  const description = [lead, '', '| status | code | meaning |', '|---|---|---|', ...rows].join('\n');
  return { description, content: { [PROBLEM_TYPE]: { schema: Problem } } };
}

function parameter(place: 'path' | 'query', name: string, { description, ...schema }: JsonSchema): Json {
  const form = place === 'path' ? { required: true } : schema.type === 'array' && { explode: false };
  return { name, in: place, description, ...form, schema };
}

function requestBody(body: Body): Json {
  if (body.format === 'bytes') return { required: true, content: BYTES };
  const { format, schema, example } = body;
  const yaml = format === 'scenario' ? { schema } : undefined;
  return {
    required: Boolean((schema as JsonSchema).required?.length),
    content: { 'application/json': { schema, example }, 'application/yaml': yaml },
  };
}

function response({ description, schema, locates }: Answer): Json {
  return {
    description,
    headers: locates && { Location: { description: 'The path of the world.', schema: { type: 'string' } } },
    content: schema === 'bytes' ? BYTES : schema && { 'application/json': { schema } },
  };
}

function operation(tag: string, { path, name, summary, description, query = {}, body, answer }: Route): Json {
  const parameters = [
    ...Array.from(path.matchAll(/\{(\w+)\}/g), ([, key]) => parameter('path', key!, PATH_PARAMETERS[key!]!)),
    ...Object.entries(query).map(([key, schema]) => parameter('query', key, schema)),
  ];
  return {
    operationId: name,
    tags: [tag],
    summary,
    description,
    security: path.startsWith('/v1/') ? undefined : [],
    parameters: parameters.length > 0 ? parameters : undefined,
    requestBody: body && requestBody(body),
    responses: {
      [answer.status ?? 200]: response(answer),
      '4XX': { $ref: '#/components/responses/Refused' },
      '5XX': { $ref: '#/components/responses/Failed' },
    },
  };
}

export function openApiOf(groups: readonly RouteGroup[]): Json {
  const components = new Components();
  const paths: Record<string, Json> = {};
  for (const { name, routes } of groups) {
    for (const route of routes) {
      (paths[route.path] ??= {})[route.method.toLowerCase()] = components.hoist(operation(name, route));
    }
  }
  const responses = components.hoist({
    Refused: problemResponse(4, 'The request was refused. Apart from plugin_failed, nothing has changed.'),
    Failed: problemResponse(5, 'The server could not carry out the request.'),
  });
  const token = { type: 'http', scheme: 'bearer', description: 'Needed if the server was started with a token.' };
  return {
    openapi: '3.1.0',
    info: {
      title: 'Wildtick',
      version: VERSION,
      description: INTRODUCTION,
      license: { name: 'MIT', identifier: 'MIT' },
    },
    servers: [{ url: '.', description: 'The server that this document came from.' }],
    security: [{}, { token: [] }],
    tags: groups.map(({ name, description }) => ({ name, description })),
    paths,
    components: { securitySchemes: { token }, responses, schemas: components.schemas },
  };
}
