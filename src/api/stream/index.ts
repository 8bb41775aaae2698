// GET /v1/worlds/{id}/stream
import type { FastifyPluginCallback, FastifyRequest } from 'fastify';
import { Gauge } from 'prom-client';
import { CLOSE, type Subscription } from '../../protocol/messages.ts';
import { QUERY } from '../../protocol/schemas.ts';
import { queryReader } from '../middleware/validator-compiler.ts';
import { HttpError } from '../problems.ts';
import type { ServerContext } from '../context.ts';
import { failureOf } from './errors.ts';
import { keepAlive } from './heartbeat.ts';
import { StreamSession, type StreamParameters } from './session.ts';
import { viewOf, type Format } from '../../host/stream/view.ts';

const readQuery = queryReader<Subscription & { format: Format; after?: number; window?: number }>(QUERY);

/** Adds the route that streams a world. */
export const stream: FastifyPluginCallback<ServerContext> = (
  app,
  { host, limits, waiting, registry, mayWrite, playerOf },
  done,
) => {
  const registers = [registry];
  const sockets = new Gauge({ name: 'wildtick_sockets', help: 'Open stream sockets.', registers });

  function parametersOf(request: FastifyRequest): StreamParameters {
    const { id: worldId } = request.params as { id: string };
    const { format, after, window, ...subscription } = readQuery(request.query);
    const player = playerOf(request);
    const view = { ...viewOf(format, subscription), player: player?.id };
    return { worldId, view, after, window, player, mayWrite: mayWrite(request) };
  }

  app.route({
    method: 'GET',
    url: '/v1/worlds/:id/stream',
    schema: { hide: true },
    config: { wildtick: { admitsPlayers: true } },
    // Before the upgrade, a refusal can still be an HTTP problem.
    async preValidation(request) {
      const { worldId, view } = parametersOf(request);
      await host.checkView(worldId, view);
    },
    handler({ headers }, reply) {
      if (headers.prefer === 'return=minimal') return reply.code(204).send();
      reply.headers({ upgrade: 'websocket', connection: 'upgrade' });
      throw new HttpError('upgrade_required', 'This route is a WebSocket. Open it with ws:// instead of http://.');
    },
    wsHandler(socket, request) {
      sockets.inc();
      socket.on('close', () => sockets.dec());
      keepAlive(socket);
      try {
        new StreamSession(socket, parametersOf(request), { host, limits, waiting, log: request.log });
      } catch (error) {
        socket.send(JSON.stringify(failureOf(error, request.log)));
        socket.close(CLOSE.serverError);
      }
    },
  });
  done();
};
