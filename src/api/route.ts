// A route is declared once. Its checks and its place in the OpenAPI document both come from that.
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { TProperties, TSchema } from 'typebox';
import { errorAt } from '../core/errors.ts';
import { Creature } from '../core/schema/builders.ts';
import type { Json } from '../core/schema/json.ts';
import { isCoded } from '../host/errors.ts';
import type { ServerLimits } from './limits.ts';
import { bytesOf, documentOf, jsonOf } from './middleware/body-parsers.ts';
import { bodyReader, queryReader } from './middleware/validator-compiler.ts';
import { HttpError } from './problems.ts';

export const BYTES_TYPE = 'application/octet-stream';

/** A request, read and checked. `id` and `creature` are from the path, if it has them. */
export interface Call {
  readonly id: string;
  readonly creature: number;
  readonly query: Json;
  readonly body: unknown;
  readonly request: FastifyRequest;
}

/** A `scenario` may also be YAML, and is checked by the core alone. */
export type Body =
  | { readonly format: 'json' | 'scenario'; readonly schema: TSchema; readonly example: Json }
  | { readonly format: 'bytes' };

export interface Answer {
  readonly status?: 200 | 201 | 204;
  readonly description: string;
  readonly schema?: TSchema | 'bytes';
  /** The answer is a new world, whose URL goes in `Location`. */
  readonly locates?: true;
}

export interface Route {
  readonly method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** As OpenAPI writes it: `/v1/worlds/{id}`. */
  readonly path: string;
  /** Its `operationId`. */
  readonly name: string;
  readonly summary: string;
  readonly description?: string;
  readonly query?: TProperties;
  readonly body?: Body;
  readonly answer: Answer;
  readonly handle: (call: Call) => unknown;
}

type Handler = (call: Omit<Call, 'body'>) => unknown;

const PREFIX = /^(\/[\w.~-]+)+(?=\/?$)/;

/** Calls a route that takes a scenario, and adds to an error the line that it is about. */
function withScenario({ handle }: Route, limits: ServerLimits): Handler {
  return async (call) => {
    const document = documentOf(call.request, limits);
    try {
      return await handle({ ...call, body: document.value === undefined ? {} : document.value });
    } catch (error) {
      const line = isCoded(error) && error.details.path ? document.lineOf(error.details.path) : undefined;
      if (line === undefined || !isCoded(error)) throw error;
      throw new HttpError(error.code, error.message, { ...error.details, line });
    }
  };
}

function withBody(route: Route, limits: ServerLimits): Handler {
  const { body, handle } = route;
  if (body === undefined) return (call) => handle({ ...call, body: undefined });
  if (body.format === 'bytes') return (call) => handle({ ...call, body: bytesOf(call.request) });
  if (body.format === 'scenario') return withScenario(route, limits);
  const check = bodyReader(body.schema);
  return (call) => handle({ ...call, body: check(jsonOf(call.request, limits)) });
}

function noQuery({ body }: Route): (query: unknown) => Json {
  const problem = `This route takes no parameters in its URL. ${body ? 'Send them in the body.' : 'Leave them out.'}`;
  return (query) => {
    for (const key in query as Json) throw errorAt('invalid_argument', [key.slice(0, 100)], problem);
    return {};
  };
}

function send({ headers }: FastifyRequest, reply: FastifyReply, answer: Answer, result: unknown): void {
  reply.code(answer.status ?? 200);
  if (answer.locates) {
    const prefix = PREFIX.exec(String(headers['x-forwarded-prefix']))?.[0] ?? '';
    reply.header('location', `${prefix}/v1/worlds/${(result as { id: string }).id}`);
  }
  if (answer.schema === 'bytes') reply.type(BYTES_TYPE);
  reply.send(answer.schema && result);
}

function addRoute(app: FastifyInstance, route: Route, limits: ServerLimits): void {
  const readQuery = route.query ? queryReader(route.query, 'invalid_filter') : noQuery(route);
  const readCreature = queryReader<{ creature: number }>({ creature: Creature });
  const handle = withBody(route, limits);
  app.route<{ Params: { id: string; creature?: string } }>({
    method: route.method,
    url: route.path.replace(/\{(\w+)\}/g, ':$1'),
    bodyLimit: route.body?.format === 'bytes' ? limits.maxSnapshotBytes : limits.maxBodyBytes,
    async handler(request, reply) {
      const { id, creature: written } = request.params;
      const creature = written === undefined ? 0 : readCreature({ creature: written }).creature;
      send(request, reply, route.answer, await handle({ id, creature, query: readQuery(request.query), request }));
      return reply;
    },
  });
}

/** Serves routes. Fastify gets none of their schemas, because it would coerce requests and drop keys from replies. */
export async function serveRoutes(app: FastifyInstance, routes: readonly Route[], limits: ServerLimits): Promise<void> {
  // In a scope of their own, so that routes which a user adds keep Fastify's parsers.
  await app.register((scope, _options, done) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, bytes, done) => done(null, bytes));
    for (const route of routes) addRoute(scope, route, limits);
    done();
  });
}
