// The checks that every request passes before its route, in their order.
import cors from '@fastify/cors';
import websocket from '@fastify/websocket';
import type { FastifyInstance, FastifyRequest, onRequestHookHandler } from 'fastify';
import type { ServerLimits } from '../limits.ts';
import { HttpError } from '../problems.ts';
import type { Caller, Players, Tokens } from './auth.ts';
import { unknownRoute } from './errors.ts';
import { prefixOf } from './paths.ts';
import { limitRate } from './rate-limit.ts';

/** How long a browser may remember the answer to a preflight, in seconds. */
const PREFLIGHT_AGE = 600;

/** The paths of the WebSocket routes that are added from now on. */
function socketRoutesOf(app: FastifyInstance): ReadonlySet<string | undefined> {
  const urls = new Set<string>();
  app.addHook('onRoute', ({ url, websocket, wsHandler }) => {
    if (websocket ?? wsHandler) urls.add(url);
  });
  return urls;
}

/** Counts from the request, and not from the handshake, so that upgrades which arrive together cannot all slip through. */
function socketCounter(maxSockets: number): (request: FastifyRequest, player: Caller | undefined) => void {
  let open = 0;
  return ({ ws, raw: { socket } }, player) => {
    if (open >= maxSockets) {
      throw new HttpError(
        'too_many_sockets',
        `This server's maxSockets is ${maxSockets}. Close one, or raise that limit.`,
      );
    }
    const release = player?.allowance.openSocket();
    // An injected upgrade has no socket.
    if (!ws || socket?.destroyed !== false) return release?.();
    open++;
    socket.once('close', () => {
      open--;
      release?.();
    });
  };
}

/** Guards every route of `app`. If the app around it has @fastify/websocket or @fastify/cors, those are used. */
export async function addGuards(
  app: FastifyInstance,
  checkOrigin: onRequestHookHandler,
  tokens: Tokens,
  limits: ServerLimits,
  players: Players,
): Promise<void> {
  // First, because its hooks mark upgrades, and end those that are refused.
  if (!app.hasRequestDecorator('ws')) {
    await app.register(websocket, {
      options: { maxPayload: limits.maxMessageBytes },
      // After a bad frame, ws itself closes the socket with the proper code.
      errorHandler: (error, _socket, request) => request.log.debug({ err: error }, 'A socket failed'),
      preClose: (done) => done(),
    });
  }
  app.addHook('onRequest', checkOrigin);
  // Every other origin has been refused. Preflights carry no token, so they are answered before that is asked for.
  if (!app.hasRequestDecorator('corsPreflightEnabled')) {
    await app.register(cors, {
      origin: true,
      methods: ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'],
      exposedHeaders: ['location', 'retry-after'],
      maxAge: PREFLIGHT_AGE,
      strictPreflight: false,
    });
  }
  await limitRate(app, limits.maxRequestsPerSecond);

  const prefix = prefixOf(app);
  const socketRoutes = socketRoutesOf(app);
  const countSocket = socketCounter(limits.maxSockets);
  app.addHook('onRequest', async (request, reply) => {
    reply.header('x-content-type-options', 'nosniff');
    const { url } = request.routeOptions;
    const isSocketRoute = socketRoutes.has(url);
    // The matched route decides, because a URL can spell its path in many ways.
    await tokens.admit(request, (url ?? request.url).slice(prefix.length), isSocketRoute, players);
    if (request.is404) throw unknownRoute(request, reply);
    if (isSocketRoute) countSocket(request, tokens.playerOf(request));
    else if (request.ws) {
      throw new HttpError('route_not_found', `This path has no WebSocket. Connect to ${prefix}/v1/worlds/{id}/stream.`);
    }
  });
}
