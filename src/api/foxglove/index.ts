// GET /v1/worlds/{id}/foxglove
import type { FastifyPluginCallback, FastifyRequest } from 'fastify';
import type { Filters } from '../../core/read/filters.ts';
import { CLOSE } from '../../protocol/messages.ts';
import { QUERY } from '../../protocol/schemas.ts';
import { queryReader } from '../middleware/validator-compiler.ts';
import { HttpError } from '../problems.ts';
import type { ServerContext } from '../context.ts';
import { keepAlive } from '../stream/heartbeat.ts';
import { FoxgloveSession, type FoxgloveParameters } from './session.ts';

const DEFAULT_RATE = 10;
const KEYS = ['rate', 'ids', 'species', 'personality', 'area', 'follow', 'radius', 'things'];
const readQuery = queryReader<Filters & { rate?: number }>(
  Object.fromEntries(Object.entries(QUERY).filter(([key]) => KEYS.includes(key))),
);

function parametersOf(request: FastifyRequest): FoxgloveParameters {
  const { rate = DEFAULT_RATE, ...filters } = readQuery(request.query);
  return { worldId: (request.params as { id: string }).id, rate, filters };
}

/** Adds the route for Foxglove and Lichtblick. It only publishes, so either name of their subprotocol will do. */
export const foxglove: FastifyPluginCallback<ServerContext> = (app, { host, limits }, done) => {
  const environment = { host, maxMessagesPerSecond: limits.maxMessagesPerSecond };
  app.route({
    method: 'GET',
    url: '/v1/worlds/:id/foxglove',
    schema: { hide: true },
    async preValidation(request) {
      const { worldId, filters } = parametersOf(request);
      await host.foxgloveScene(worldId, { filters, topics: [], last: undefined, isFirst: false });
    },
    handler(_request, reply) {
      reply.headers({ upgrade: 'websocket', connection: 'upgrade' });
      throw new HttpError(
        'upgrade_required',
        'This route is a WebSocket. Open it in Foxglove or Lichtblick, with ws://.',
      );
    },
    wsHandler(socket, request) {
      keepAlive(socket);
      try {
        new FoxgloveSession(socket, parametersOf(request), environment);
      } catch {
        socket.close(CLOSE.deleted, 'The world was deleted.');
      }
    },
  });
  done();
};
