import type { FastifyPluginCallbackTypebox } from '@fastify/type-provider-typebox';
import { Type } from '../../core/schema/typebox.ts';
import { catalogInfoOf } from '../catalog-info.ts';
import { useBodyParsers } from '../middleware/body-parsers.ts';
import { limitPendingBytes } from '../middleware/pending-bytes.ts';
import { validatorCompiler } from '../middleware/validator-compiler.ts';
import { contentsOf } from '../schemas/contents.ts';
import type { ServerContext } from '../context.ts';
import { creatureRoutes } from './creatures.ts';
import { historyRoutes } from './history.ts';
import { playerRoutes } from './players.ts';
import { readRoutes } from './reads.ts';
import { serverRoutes } from './server.ts';
import { steppingRoutes } from './stepping.ts';
import { thingRoutes } from './things.ts';
import { worldRoutes } from './worlds.ts';

/** The REST routes. They have a scope of their own, so that routes which a user adds keep Fastify's defaults. */
export const restRoutes: FastifyPluginCallbackTypebox<ServerContext> = (app, options, done) => {
  useBodyParsers(app, options);
  limitPendingBytes(app, options);
  app.setValidatorCompiler(validatorCompiler);
  // Fastify's own serializer would drop keys that a schema does not list.
  app.setSerializerCompiler(() => (reply) => JSON.stringify(reply));
  app.addHook('onRoute', (route) => {
    // A list in a URL is separated by commas, and a route that declares no parameters refuses all.
    const querystring = { ...(route.schema?.querystring ?? Type.Object({})), explode: false };
    Object.assign(route, { schema: { ...route.schema, querystring, 'x-problems': true } });
  });

  const catalogInfo = catalogInfoOf(options.host.catalog);
  const context = { ...options, catalogInfo, schemas: contentsOf(catalogInfo) };
  for (const add of [
    worldRoutes,
    steppingRoutes,
    creatureRoutes,
    thingRoutes,
    readRoutes,
    historyRoutes,
    playerRoutes,
    serverRoutes,
  ]) {
    add(app, context);
  }
  done();
};
