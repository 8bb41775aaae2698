import type { FastifyInstance, FastifyPluginAsync, RegisterOptions } from 'fastify';
import fastifyPlugin from 'fastify-plugin';
import { handleNotFound } from './api/middleware/errors.ts';
import { addWildtick, type CodeOptions } from './api/plugin.ts';
import { buildServer, type ServerSettings } from './api/server.ts';
import { errorAt } from './core/errors.ts';
import { extendCatalog } from './core/plugin/catalog.ts';
import type { AnyPlugin } from './core/plugin/declaration.ts';
import { partial } from './core/schema/builders.ts';
import { Type } from './core/schema/typebox.ts';
import { validator } from './core/schema/validate.ts';
import type { ThreadOptions } from './host/contract.ts';
import { loadPluginFiles } from './loader/plugin-files.ts';
import { codeOf } from './loader/server-code.ts';
import { MAX_THREADS, threadsWith } from './loader/threads.ts';

export type { ServerLimits } from './api/limits.ts';

/** How a server is set up. */
export interface ServerOptions extends ServerSettings {
  /** Plugins of your own, which scenarios and snapshots can then name. */
  readonly catalog?: readonly AnyPlugin[] | undefined;
  /** Files or packages that default-export plugins of your own, as for `--plugin`. */
  readonly plugins?: readonly string[] | undefined;
  /** How many worker threads the worlds are spread over. With 0, the default, they run on this thread. */
  readonly threads?: number | undefined;
}

/** How Wildtick is set up inside your app, whose logger it uses. */
export type WildtickPluginOptions = Omit<ServerOptions, 'logger'>;

const UNCHECKED = { 'x-unchecked': true };
const OPTIONS = {
  catalog: UNCHECKED,
  plugins: Type.Array(Type.String({ minLength: 1 })),
  threads: Type.Integer({ minimum: 0, maximum: MAX_THREADS }),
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

async function codeOptionsOf({
  catalog = [],
  plugins,
  threads = 0,
}: WildtickPluginOptions): Promise<CodeOptions & { threads: ThreadOptions }> {
  if (threads > 0 && catalog.length > 0) {
    const problem =
      'It holds objects, which cannot go to another thread. Name their files in plugins, or give threads: 0.';
    throw errorAt('invalid_argument', ['catalog'], problem);
  }
  const files = await loadPluginFiles(plugins);
  const code = await codeOf(files);
  return { ...code, catalog: extendCatalog(code.catalog, catalog), threads: threadsWith(threads, files) };
}

/** Resolves to a Fastify instance that is not yet listening. Its `close()` also closes the worlds and their store. */
export async function createServer(options: ServerOptions = {}): Promise<FastifyInstance> {
  checkOptions(options, ['logger']);
  const { app } = await buildServer({ ...options, ...(await codeOptionsOf(options)) });
  return app;
}

/** The same server as a Fastify plugin: `app.register(wildtickPlugin, { prefix: '/sim' })`. It closes with the app. */
export const wildtickPlugin: FastifyPluginAsync<WildtickPluginOptions> = fastifyPlugin(
  async (app: FastifyInstance, options: WildtickPluginOptions & RegisterOptions) => {
    checkOptions(options, ['prefix', 'logLevel', 'logSerializers']);
    // Without a prefix, unknown paths are the app's to answer.
    if (options.prefix) app.setNotFoundHandler(handleNotFound);
    await addWildtick(app, { ...options, ...(await codeOptionsOf(options)) });
  },
  { name: 'wildtick', fastify: '5.x', encapsulate: true },
);
