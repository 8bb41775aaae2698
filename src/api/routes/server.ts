import { Type } from '../../core/schema/typebox.ts';
import { catalogInfoOf, describeCatalog } from '../catalog-info.ts';
import { PluginList, Server } from '../schemas/catalog-info.ts';
import { json } from '../schemas/replies.ts';
import { VERSION } from '../version.ts';
import type { App, RouteContext } from './context.ts';

const tags = ['Server'];
const config = { wildtick: { admitsPlayers: true } } as const;

const Health = Type.Object({
  status: Type.Literal('ok'),
  trouble: Type.Optional(Type.String({ description: 'The error code that writes get at present: `storage_failed`.' })),
});

export function serverRoutes(app: App, { host, catalogInfo, schemas, limits, mayWrite, playerOf }: RouteContext): void {
  // A reload gives the host another catalog.
  let described = { catalog: host.catalog, plugins: describeCatalog(catalogInfo) };
  const scenarios = Object.entries(catalogInfo.catalog.scenarios).map(([name, entry]) => ({ name, ...entry }));
  const Entry = Type.Object({ name: Type.String(), description: Type.String(), scenario: schemas.Scenario });

  app.get('/v1/server', {
    config,
    schema: {
      operationId: 'getServer',
      tags,
      summary: 'Version, limits and access',
      response: { 200: json('The server.', Server) },
    },
    handler(request) {
      const server = { version: VERSION, access: mayWrite(request) ? 'full' : 'view', durable: host.isDurable, limits };
      const player = playerOf(request);
      if (!player) return server;
      const { id, world, creatures, commands, queries } = player;
      return { ...server, access: 'player', player: { id, world, creatures, commands, queries } };
    },
  });

  app.get('/v1/plugins', {
    config,
    schema: {
      operationId: 'listPlugins',
      tags,
      summary: 'List the plugins',
      response: { 200: json('All that a scenario can turn on, with what each declares.', PluginList) },
    },
    handler: () => {
      const { catalog } = host;
      if (catalog !== described.catalog) described = { catalog, plugins: describeCatalog(catalogInfoOf(catalog)) };
      return described.plugins;
    },
  });

  app.get('/v1/scenarios', {
    schema: {
      operationId: 'listScenarios',
      tags,
      summary: 'List the built-in scenarios',
      response: { 200: json('What `extends` can name.', Type.Object({ scenarios: Type.Array(Entry) })) },
    },
    handler: () => ({ scenarios }),
  });

  app.get('/health', {
    schema: {
      operationId: 'getHealth',
      tags,
      summary: 'Check that the server answers',
      description: 'Needs no token.',
      response: { 200: json('It does.', Health) },
    },
    handler: () => {
      const fault = host.storageFault;
      // The message can name paths, and this route is open to all.
      return { status: 'ok' as const, ...(fault && { trouble: fault.code }) };
    },
  });
}
