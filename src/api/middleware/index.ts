// The checks that every request passes before its route, in their order.
import cors from '@fastify/cors';
import rateLimit from '@fastify/rate-limit';
import websocket from '@fastify/websocket';
import type { FastifyInstance, FastifyRequest, onRequestHookHandler } from 'fastify';
import type { ServerLimits } from '../limits.ts';
import { HttpError } from '../problems.ts';
import type { Tokens } from './auth.ts';
import { refuseUnknownRoute } from './errors.ts';

/** How long a browser may remember the answer to a preflight, in seconds. */
const PREFLIGHT_AGE = 600;

async function limitRate(app: FastifyInstance, max: number): Promise<void> {
  await app.register(rateLimit, { global: false, max, timeWindow: 1000, allowList: ({ url }) => url === '/health' });
  const count = app.createRateLimit();
  app.addHook('onRequest', async (request) => {
    const state = await count(request);
    if (state.isAllowed || !state.isExceeded) return;
    const fix = 'Step many worlds in one call, or raise that limit.';
    throw new HttpError('too_many_requests', `This server's maxRequestsPerSecond is ${max}. ${fix}`);
  });
}

/** The paths of the WebSocket routes that are added from now on. */
function socketRoutesOf(app: FastifyInstance): ReadonlySet<string | undefined> {
  const urls = new Set<string>();
  app.addHook('onRoute', ({ url, websocket, wsHandler }) => {
    if (websocket ?? wsHandler) urls.add(url);
  });
  return urls;
}

/** Counts from the request, and not from the handshake, so that upgrades which arrive together cannot all slip through. */
function socketCounter(maxSockets: number): (request: FastifyRequest) => void {
  let open = 0;
  return ({ ws, raw: { socket } }) => {
    if (open >= maxSockets) {
      throw new HttpError(
        'too_many_sockets',
        `This server's maxSockets is ${maxSockets}. Close one, or raise that limit.`,
      );
    }
    // An injected upgrade has no socket.
    if (!ws || socket?.destroyed !== false) return;
    open++;
    socket.once('close', () => open--);
  };
}

export async function addGate(
  app: FastifyInstance,
  siteGuard: onRequestHookHandler,
  tokens: Tokens,
  limits: ServerLimits,
): Promise<void> {
  // First, because its hooks mark upgrades, and end those that are refused.
  await app.register(websocket, {
    options: { maxPayload: limits.maxMessageBytes },
    // After a bad frame, ws itself closes the socket with the proper code.
    errorHandler: (error, _socket, request) => request.log.debug({ err: error }, 'A socket failed'),
    preClose: (done) => done(),
  });
  app.addHook('onRequest', siteGuard);
  // The guard has refused every other origin. Preflights carry no token, so they are answered before that is asked for.
  await app.register(cors, {
    origin: true,
    methods: ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'],
    exposedHeaders: ['location', 'retry-after'],
    maxAge: PREFLIGHT_AGE,
    strictPreflight: false,
  });
  await limitRate(app, limits.maxRequestsPerSecond);
  const socketRoutes = socketRoutesOf(app);
  const countSocket = socketCounter(limits.maxSockets);
  app.addHook('onRequest', (request, reply, done) => {
    reply.header('x-content-type-options', 'nosniff');
    const isSocketRoute = socketRoutes.has(request.routeOptions.url);
    tokens.admit(request, isSocketRoute);
    if (request.is404) refuseUnknownRoute(request, reply);
    if (isSocketRoute) countSocket(request);
    else if (request.ws)
      throw new HttpError('route_not_found', 'This path has no WebSocket. Connect to /v1/worlds/{id}/stream.');
    done();
  });
}
