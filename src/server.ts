import type { FastifyInstance } from 'fastify';
import { buildServer, type ServerSettings } from './api/server.ts';
import { catalogWith } from './built-ins.ts';
import type { AnyPlugin } from './core/plugin/declaration.ts';
import { partial } from './core/schema/builders.ts';
import { Type } from './core/schema/typebox.ts';
import { validator } from './core/schema/validate.ts';

export type { ServerLimits } from './api/limits.ts';

/** How a server is set up. */
export interface ServerOptions extends ServerSettings {
  /** Plugins of your own, which scenarios and snapshots can then name. */
  readonly catalog?: readonly AnyPlugin[] | undefined;
}

const UNCHECKED = { 'x-unchecked': true };
const OPTIONS = partial({
  catalog: UNCHECKED,
  data: Type.String({ minLength: 1 }),
  // Their own check does not repeat them in its message.
  token: UNCHECKED,
  viewToken: UNCHECKED,
  allowOrigins: Type.Array(Type.String()),
  allowHosts: Type.Array(Type.String()),
  limits: UNCHECKED,
  logger: UNCHECKED,
});

/** Resolves to a Fastify instance that is not yet listening. Its `close()` also closes the worlds and their store. */
export async function createServer(options: ServerOptions = {}): Promise<FastifyInstance> {
  // A misspelt `token` would leave the server open.
  validator(OPTIONS, { code: 'invalid_argument' })(options);
  const { app } = await buildServer({ ...options, catalog: catalogWith(options.catalog) });
  return app;
}
