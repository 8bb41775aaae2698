// A Fastify instance that holds Wildtick and nothing else.
import Fastify, { LogController, type FastifyInstance } from 'fastify';
import type { Host } from '../host/host.ts';
import { refuseConnection, UpgradeAwareRequest } from './middleware/connections.ts';
import { handleNotFound, sendBadUrl } from './middleware/errors.ts';
import { loggerOf, type LoggerOption } from './middleware/logging.ts';
import { addWildtick, type CodeOptions, type PluginSettings } from './plugin.ts';

/** How long a request may take to arrive. Its reply may take as long as it needs. */
const REQUEST_TIMEOUT_MS = 300_000;
/** Room for any world id that is too long, so that its own error names the rule. */
const MAX_PARAMETER_LENGTH = 16_384;

/** How a server is set up, apart from its plugins. */
export interface ServerSettings extends PluginSettings {
  /** `true` for JSON lines on stdout, pino's options, or a pino logger. Silent if not given. */
  readonly logger?: LoggerOption | undefined;
}

/** A server that is not yet listening, and the host of its worlds. Closing the server closes the host. */
export async function buildServer(
  options: ServerSettings & CodeOptions,
): Promise<{ app: FastifyInstance; host: Host }> {
  const app = Fastify({
    loggerInstance: loggerOf(options.logger ?? false),
    logController: new LogController({ disableRequestLogging: true }),
    http: { IncomingMessage: UpgradeAwareRequest },
    routerOptions: { maxParamLength: MAX_PARAMETER_LENGTH },
    requestTimeout: REQUEST_TIMEOUT_MS,
    // Fastify applies this to closing too, and the checkpoint of a large world takes longer than its ten seconds.
    pluginTimeout: 0,
    forceCloseConnections: true,
    return503OnClosing: false,
    clientErrorHandler: refuseConnection,
    frameworkErrors: sendBadUrl,
  });
  app.setNotFoundHandler(handleNotFound);
  return { app, host: await addWildtick(app, options) };
}
