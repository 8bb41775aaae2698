import type { FastifyInstance, FastifyPluginAsync, RegisterOptions } from 'fastify';
import fastifyPlugin from 'fastify-plugin';
import { handleNotFound } from './api/middleware/errors.ts';
import { addWildtick } from './api/plugin.ts';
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

/** How Wildtick is set up inside your app, whose logger it uses. */
export type WildtickPluginOptions = Omit<ServerOptions, 'logger'>;

const UNCHECKED = { 'x-unchecked': true };
const OPTIONS = {
  catalog: UNCHECKED,
  data: Type.String({ minLength: 1 }),
  // Their own check does not repeat them in its message.
  token: UNCHECKED,
  viewToken: UNCHECKED,
  allowOrigins: Type.Array(Type.String()),
  allowHosts: Type.Array(Type.String()),
  limits: UNCHECKED,
};

/** A misspelt `token` would leave the server open. */
function checkOptions(options: object, otherKeys: readonly string[]): void {
  const others = Object.fromEntries(otherKeys.map((key) => [key, UNCHECKED]));
  validator(partial({ ...OPTIONS, ...others }), { code: 'invalid_argument' })(options);
}

/** Resolves to a Fastify instance that is not yet listening. Its `close()` also closes the worlds and their store. */
export async function createServer(options: ServerOptions = {}): Promise<FastifyInstance> {
  checkOptions(options, ['logger']);
  const { app } = await buildServer({ ...options, catalog: catalogWith(options.catalog) });
  return app;
}

/** The same server as a Fastify plugin: `app.register(wildtickPlugin, { prefix: '/sim' })`. It closes with the app. */
export const wildtickPlugin: FastifyPluginAsync<WildtickPluginOptions> = fastifyPlugin(
  async (app: FastifyInstance, options: WildtickPluginOptions & RegisterOptions) => {
    checkOptions(options, ['prefix', 'logLevel', 'logSerializers']);
    // Without a prefix, unknown paths are the app's to answer.
    if (options.prefix) app.setNotFoundHandler(handleNotFound);
    await addWildtick(app, { ...options, catalog: catalogWith(options.catalog) });
  },
  { name: 'wildtick', fastify: '5.x', encapsulate: true },
);
