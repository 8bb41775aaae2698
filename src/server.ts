import type { FastifyInstance } from 'fastify';
import { buildServer, type ServerSettings } from './api/server.ts';
import { catalogWith } from './built-ins.ts';
import type { AnyPlugin } from './core/declaration.ts';
import { knownEntries } from './core/validate.ts';

export type { ServerLimits } from './api/limits.ts';

/** How a server is set up. */
export interface ServerOptions extends ServerSettings {
  /** Plugins of your own, which scenarios and snapshots can then name. */
  readonly catalog?: readonly AnyPlugin[] | undefined;
}

const OPTIONS = ['catalog', 'data', 'token', 'viewToken', 'allowOrigins', 'allowHosts', 'limits', 'logger'];

/** Resolves to a Fastify instance that is not yet listening. Its `close()` also closes the worlds and their store. */
export async function createServer(options: ServerOptions = {}): Promise<FastifyInstance> {
  // A misspelt `token` would leave the server open.
  knownEntries({ ...options }, OPTIONS, { code: 'invalid_argument' }, []);
  const { app } = await buildServer({ ...options, catalog: catalogWith(options.catalog) });
  return app;
}
