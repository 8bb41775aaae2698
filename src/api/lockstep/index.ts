// GET /v1/lockstep
import type { FastifyPluginCallback } from 'fastify';
import type { ServerContext } from '../context.ts';
import { HttpError } from '../problems.ts';
import { LockstepSession } from './session.ts';

/**
 * A learner may sit in a debugger for hours and answer no ping. A pong asks for no answer, but it keeps a proxy from
 * closing the socket, and lets the system find out that a machine has gone.
 */
const PONG_MS = 20_000;

/** Adds the route on which a task's worlds are stepped. */
export const lockstep: FastifyPluginCallback<ServerContext> = (app, context, done) => {
  app.route({
    method: 'GET',
    url: '/v1/lockstep',
    schema: { hide: true },
    preValidation(request, _reply, next) {
      if (!context.mayWrite(request))
        throw new HttpError('view_only', 'A task makes worlds, so it needs the full token.');
      next();
    },
    handler(_request, reply) {
      reply.header('upgrade', 'websocket').header('connection', 'Upgrade');
      throw new HttpError('upgrade_required', 'This route is a WebSocket. Open it with ws:// instead of http://.');
    },
    wsHandler(socket, request) {
      const timer = setInterval(() => socket.pong(), PONG_MS).unref();
      socket.on('close', () => clearInterval(timer));
      new LockstepSession(socket, context, request.log);
    },
  });
  done();
};
