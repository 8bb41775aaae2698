// The whole server, as it is added to a Fastify instance.
import { setImmediate } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';
import type { HostOptions } from '../host/contract.ts';
import { Host } from '../host/host.ts';
import { resolveLimits } from '../host/limits.ts';
import { ByteBudget } from './byte-budget.ts';
import { foxglove } from './foxglove/index.ts';
import { SERVER_LIMITS, type ServerLimits } from './limits.ts';
import { lockstep } from './lockstep/index.ts';
import { serveMetrics } from './metrics.ts';
import { Tokens } from './middleware/auth.ts';
import { closeSockets } from './middleware/connections.ts';
import { serveDocs } from './middleware/docs.ts';
import { handleError } from './middleware/errors.ts';
import { addGuards } from './middleware/guards.ts';
import { logReply, LOG_SERIALIZERS } from './middleware/logging.ts';
import { originCheck } from './middleware/origin-check.ts';
import { serveWebClient } from './middleware/static.ts';
import { Allowances } from './player-limits.ts';
import { restRoutes } from './routes/index.ts';
import { stream } from './stream/index.ts';

/** How Wildtick is set up, apart from its plugins. */
export interface PluginSettings {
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
}

/** The plugins, and the threads that run them. */
export type CodeOptions = Pick<HostOptions, 'catalog' | 'digests' | 'takesEdits' | 'threads'>;

/**
 * Adds the guards, routes and pages to `app`, and returns the host of its worlds, which closes with it.
 * Routes that `app` gets later are behind the same guards, and appear in /docs.
 */
export async function addWildtick(app: FastifyInstance, options: PluginSettings & CodeOptions): Promise<Host> {
  const { catalog, digests, takesEdits, threads, data, token, viewToken, allowHosts = [], allowOrigins = [] } = options;
  const limits = resolveLimits(SERVER_LIMITS, options.limits);
  const tokens = new Tokens(token, viewToken);
  const checkOrigin = originCheck(allowHosts, allowOrigins);
  app.setErrorHandler(handleError);
  app.addHook('onResponse', (request, reply, done) => {
    if (reply.statusCode < 400) logReply(request, reply);
    done();
  });

  const host = await Host.open({ catalog, digests, takesEdits, threads, limits, data, log: app.log });
  // Stored worlds come back only now, so that none can keep the server from listening. An app that never does has requests.
  let resumed: Promise<void> | undefined;
  const resume = (done: () => void): void => {
    resumed ??= setImmediate().then(() => host.resume());
    done();
  };
  app.addHook('onListen', resume);
  app.addHook('onRequest', (_request, _reply, done) => resume(done));
  app.addHook('preClose', async () => {
    await closeSockets(app.websocketServer);
    await host.close();
    // Lets the requests that were cut short send their replies before the connections go.
    await setImmediate();
  });
  try {
    await addGuards(app, checkOrigin, tokens, limits, { host, allowances: new Allowances(limits) });
    const { mayWrite, playerOf, newPlayerToken } = tokens;
    const registry = serveMetrics(app, host);
    const waiting = new ByteBudget(limits.maxPendingBytes, 'Requests that wait for their worlds');
    // The app's own logger may write whole URLs, and that of a socket can hold the token.
    const context = {
      host,
      limits,
      waiting,
      registry,
      mayWrite,
      playerOf,
      newPlayerToken,
      logSerializers: LOG_SERIALIZERS,
    };
    await serveDocs(app, host, (other) => other.register(restRoutes, context));
    await app.register(restRoutes, context);
    await app.register(stream, context);
    await app.register(foxglove, context);
    await app.register(lockstep, context);
    await serveWebClient(app);
  } catch (error) {
    await host.close();
    throw error;
  }
  return host;
}
