import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { quote } from '../../core/schema/messages.ts';
import { HttpError, PROBLEM_TYPE, problemOf } from '../problems.ts';
import { logReply, pathOf } from './logging.ts';

const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'] as const;

/** Fastify's own errors in our words. Theirs can repeat the URL, where a token may stand. */
function translated(error: Partial<FastifyError>, { routeOptions }: FastifyRequest): unknown {
  if (error.code === 'FST_ERR_CTP_BODY_TOO_LARGE') {
    const name = /\/(snapshot|recording)$/.test(routeOptions.url ?? '') ? 'maxSnapshotBytes' : 'maxBodyBytes';
    const problem = `The body is larger than this server's ${name}, ${routeOptions.bodyLimit}.`;
    return new HttpError('body_too_large', `${problem} Send less, or raise that limit.`);
  }
  if (error.code === 'FST_ERR_CTP_INVALID_MEDIA_TYPE') {
    return new HttpError('unsupported_media_type', 'The Content-Type is malformed. Send one such as application/json.');
  }
  if (error.statusCode === undefined || error.statusCode >= 500) return error;
  return new HttpError('invalid_request', 'The request is malformed. Check the encoding of its URL, and its headers.');
}

/** Answers with the problem that an error stands for, and logs it. */
export function sendProblem(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  const problem = problemOf(translated(error, request));
  if (problem.status === 401) reply.header('www-authenticate', 'Bearer');
  if (problem.status === 429) reply.header('retry-after', 1);
  // Fastify would hang up on the upload, and a client that is still sending would see a broken pipe and not the reason.
  if (problem.status === 413) reply.removeHeader('connection');
  reply.code(problem.status);
  logReply(request, reply, { code: problem.code, ...(problem.status === 500 && { err: error }) });
  reply.type(PROBLEM_TYPE).send(JSON.stringify(problem));
}

/** Throws the problem for a request that no route takes. */
export function refuseUnknownRoute({ server, method, url }: FastifyRequest, reply: FastifyReply): never {
  const methodsAt = (path: string): string[] => METHODS.filter((method) => server.findRoute({ method, url: path }));
  const path = pathOf(url);
  const methods = methodsAt(path);
  // A route for static files takes a path, and then finds that it has no such file.
  if (methods.length > 0 && !methods.includes(method === 'HEAD' ? 'GET' : method)) {
    const allowed = methods.join(', ');
    reply.header('allow', allowed);
    throw new HttpError('method_not_allowed', `${quote(path)} does not take ${method}. Use one of: ${allowed}.`);
  }
  const fix = methodsAt(`/v1${path}`).length > 0 ? 'Put /v1 before it.' : 'They are listed at /docs.';
  throw new HttpError('route_not_found', `No route has the path ${quote(path)}. ${fix}`);
}
