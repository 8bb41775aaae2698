import { setImmediate } from 'node:timers/promises';
import Fastify, { LogController, type FastifyBaseLogger, type FastifyInstance } from 'fastify';
import type { Catalog } from '../core/plugin/catalog.ts';
import { Host } from '../host/host.ts';
import { catalogInfoOf } from './catalog-info.ts';
import { foxglove } from './foxglove/index.ts';
import { serverLimitsOf, type ServerLimits } from './limits.ts';
import { serveMetrics } from './metrics.ts';
import { Tokens } from './middleware/auth.ts';
import { closeSockets, refuseConnection, Request } from './middleware/connections.ts';
import { refuseUnknownRoute, sendProblem } from './middleware/errors.ts';
import { addGate } from './middleware/index.ts';
import { loggerOf, logReply, type LoggerOption } from './middleware/logging.ts';
import { siteGuard } from './middleware/origin-check.ts';
import { servePages } from './middleware/static.ts';
import { openApiOf } from './openapi.ts';
import { serveRoutes } from './route.ts';
import { routesOf } from './routes/index.ts';
import { contentsOf } from './schemas/contents.ts';
import type { StreamOptions } from './stream-options.ts';
import { stream } from './stream/index.ts';

/** How long a request may take to arrive. Its reply may take as long as it needs. */
const ARRIVAL_MS = 300_000;
/** Room for any world id that is too long, so that its own error names the rule. */
const LONGEST_PARAMETER = 16_384;

/** How a server is set up, apart from its plugins. */
export interface ServerSettings {
  /** The folder in which worlds are stored. Without one they live in memory only. */
  readonly data?: string | undefined;
  /** If given, /v1 and /metrics need it. Give one before you listen on anything but loopback. */
  readonly token?: string | undefined;
  /** A second token, which may only read and watch. */
  readonly viewToken?: string | undefined;
  /** Origins besides loopback whose pages may call the server, such as `https://example.com`. */
  readonly allowOrigins?: readonly string[] | undefined;
  /** Names besides loopback under which the server may be reached, such as `sim.example.com`. */
  readonly allowHosts?: readonly string[] | undefined;
  readonly limits?: Partial<ServerLimits> | undefined;
  /** `true` for JSON lines on stdout, pino's options, or a pino logger. Silent if not given. */
  readonly logger?: LoggerOption | undefined;
}

function createApp(logger: FastifyBaseLogger): FastifyInstance {
  const app = Fastify({
    loggerInstance: logger,
    logController: new LogController({ disableRequestLogging: true }),
    http: { IncomingMessage: Request },
    routerOptions: { maxParamLength: LONGEST_PARAMETER },
    requestTimeout: ARRIVAL_MS,
    forceCloseConnections: true,
    return503OnClosing: false,
    clientErrorHandler: refuseConnection,
    frameworkErrors: sendProblem,
  });
  app.setErrorHandler(sendProblem);
  app.setNotFoundHandler(refuseUnknownRoute);
  app.addHook('onResponse', (request, reply, done) => {
    if (reply.statusCode < 400) logReply(request, reply);
    done();
  });
  return app;
}

async function addRoutes(app: FastifyInstance, options: StreamOptions): Promise<void> {
  const offer = catalogInfoOf(options.host.catalog);
  const groups = routesOf({ ...options, offer, schemas: contentsOf(offer) });
  await serveRoutes(
    app,
    groups.flatMap(({ routes }) => routes),
    options.limits,
  );
  await app.register(stream, options);
  await app.register(foxglove, options);
  await servePages(app, () => openApiOf(groups));
}

/** A server that is not yet listening, and the host of its worlds. Closing the server closes the host. */
export async function buildServer(
  options: ServerSettings & { readonly catalog: Catalog },
): Promise<{ app: FastifyInstance; host: Host }> {
  const { catalog, data, token, viewToken, allowHosts = [], allowOrigins = [], logger = false } = options;
  const limits = serverLimitsOf(options.limits);
  const tokens = new Tokens(token, viewToken);
  const app = createApp(loggerOf(logger));
  await addGate(app, siteGuard(allowHosts, allowOrigins), tokens, limits);

  const host = await Host.open({ catalog, limits, data, log: app.log });
  app.addHook('preClose', async () => {
    await closeSockets(app.websocketServer);
    await host.close();
    // Lets the requests that were cut short send their replies before the connections go.
    await setImmediate();
  });
  try {
    await addRoutes(app, { host, limits, registry: serveMetrics(app, host), mayWrite: tokens.mayWrite });
  } catch (error) {
    await host.close();
    throw error;
  }
  return { app, host };
}
