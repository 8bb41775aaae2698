import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { CodedError } from '../../core/errors.ts';
import { quote } from '../../core/schema/messages.ts';
import { HttpError, PROBLEM_TYPE, problemOf } from '../problems.ts';
import { logReply } from './logging.ts';
import { pathOf, prefixOf } from './paths.ts';

const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'] as const;

/** Answers with the problem that an error stands for, and logs it. */
function sendProblem(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
  const problem = problemOf(error);
  if (problem.status === 401) reply.header('www-authenticate', 'Bearer');
  if (problem.status === 429) reply.header('retry-after', 1);
  if (problem.status === 426) reply.header('connection', 'upgrade');
  // Fastify would hang up on the upload, and a client that is still sending would see a broken pipe and not the reason.
  if (problem.status === 413 || problem.status === 429) reply.removeHeader('connection');
  reply.code(problem.status);
  logReply(request, reply, { code: problem.code, ...(problem.status === 500 && { err: error }) });
  reply.type(PROBLEM_TYPE).send(JSON.stringify(problem));
}

/** An error with a status of its own comes from a user's route or hook, and is left to the handler above this one. */
export function handleError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  const status = error.statusCode ?? (reply.statusCode >= 400 ? reply.statusCode : undefined);
  if (status === undefined || error instanceof CodedError) return sendProblem(error, request, reply);
  reply.code(status);
  logReply(request, reply, { code: error.code, ...(status >= 500 && { err: error }) });
  throw error;
}

/** Answers a URL that the router cannot read. Fastify's own message repeats it, and a token may stand there. */
export function sendBadUrl(_error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  const message = 'The request is malformed. Check the encoding of its URL, and its headers.';
  sendProblem(new HttpError('invalid_request', message), request, reply);
}

/** The error for a request that no route takes. */
export function unknownRoute({ server, method, url }: FastifyRequest, reply: FastifyReply): HttpError {
  const methodsAt = (path: string): string[] => METHODS.filter((method) => server.findRoute({ method, url: path }));
  const path = pathOf(url);
  const methods = methodsAt(path);
  // A route for static files takes a path, and then finds that it has no such file.
  if (methods.length > 0 && !methods.includes(method)) {
    const allowed = methods.join(', ');
    reply.header('allow', allowed);
    return new HttpError('method_not_allowed', `${quote(path)} does not take ${method}. Use one of: ${allowed}.`);
  }
  const prefix = prefixOf(server);
  const lacksVersion = methodsAt(`${prefix}/v1${path.slice(prefix.length)}`).length > 0;
  const fix = lacksVersion
    ? `Put /v1 ${prefix ? `after ${prefix}` : 'before it'}.`
    : `They are listed at ${prefix}/docs.`;
  return new HttpError('route_not_found', `No route has the path ${quote(path)}. ${fix}`);
}

/** The handler for a request that no route takes. */
export function handleNotFound(request: FastifyRequest, reply: FastifyReply): void {
  sendProblem(unknownRoute(request, reply), request, reply);
}
