// GET /v1/worlds/{id}/stream
import type { FastifyPluginCallback, FastifyRequest } from 'fastify';
import { Counter, Gauge } from 'prom-client';
import { CLOSE, type Subscription } from '../../protocol/messages.ts';
import { QUERY } from '../../protocol/schemas.ts';
import { queryReader } from '../middleware/validator-compiler.ts';
import { HttpError } from '../problems.ts';
import type { ServerContext } from '../context.ts';
import { failureOf } from './errors.ts';
import { keepAlive } from './heartbeat.ts';
import { StreamSession, type StreamParameters } from './session.ts';
import { checkView, viewOf, type Format } from './view.ts';
import { WorldHub } from './world-hub.ts';

const readQuery = queryReader<Subscription & { format: Format; after?: number; window?: number }>(QUERY);

/** Adds the route that streams a world. */
export const stream: FastifyPluginCallback<ServerContext> = (app, { host, limits, registry, mayWrite }, done) => {
  const registers = [registry];
  const sockets = new Gauge({ name: 'wildtick_sockets', help: 'Open stream sockets.', registers });
  const skipped = new Counter({
    name: 'wildtick_skipped_frames_total',
    help: 'Frames that a slow reader was not sent.',
    registers,
  });
  const hubs = new Map<string, WorldHub>();

  function parametersOf(request: FastifyRequest): StreamParameters {
    const { id: worldId } = request.params as { id: string };
    const { format, after, window, ...subscription } = readQuery(request.query);
    return { worldId, view: viewOf(format, subscription), after, window, mayWrite: mayWrite(request) };
  }

  function hubOf(id: string): WorldHub {
    if (!hubs.has(id)) hubs.set(id, new WorldHub(host, id, () => hubs.delete(id)));
    return hubs.get(id)!;
  }

  app.route({
    method: 'GET',
    url: '/v1/worlds/:id/stream',
    schema: { hide: true },
    // Before the upgrade, a refusal can still be an HTTP problem.
    preValidation(request, _reply, next) {
      const { worldId, view } = parametersOf(request);
      const world = host.watch(worldId, () => {});
      try {
        checkView(world, view);
      } finally {
        world.stop();
      }
      next();
    },
    handler({ headers }, reply) {
      if (headers.prefer === 'return=minimal') return reply.code(204).send();
      reply.header('upgrade', 'websocket');
      throw new HttpError('upgrade_required', 'This route is a WebSocket. Open it with ws:// instead of http://.');
    },
    wsHandler(socket, request) {
      sockets.inc();
      socket.on('close', () => sockets.dec());
      keepAlive(socket);
      try {
        const parameters = parametersOf(request);
        const hub = hubOf(parameters.worldId);
        new StreamSession(socket, parameters, { host, hub, limits, log: request.log, onSkip: () => skipped.inc() });
      } catch (error) {
        socket.send(JSON.stringify(failureOf(error, request.log)));
        socket.close(CLOSE.serverError);
      }
    },
  });
  done();
};
