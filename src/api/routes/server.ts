import { Type } from '../../core/schema/typebox.ts';
import { describeOffer } from '../catalog-info.ts';
import type { Route } from '../route.ts';
import { PluginList, Server } from '../schemas/catalog-info.ts';
import { VERSION } from '../version.ts';
import type { RouteContext } from './context.ts';

export function serverRoutes({ host, offer, schemas, limits, mayWrite }: RouteContext): Route[] {
  const plugins = describeOffer(offer);
  const scenarios = Object.entries(offer.catalog.scenarios).map(([name, entry]) => ({ name, ...entry }));
  const Entry = Type.Object({ name: Type.String(), description: Type.String(), scenario: schemas.Scenario });
  return [
    {
      method: 'GET',
      path: '/v1/server',
      name: 'getServer',
      summary: 'Version, limits and access',
      answer: { description: 'The server.', schema: Server },
      handle: ({ request }) => ({
        version: VERSION,
        access: mayWrite(request) ? 'full' : 'view',
        durable: host.isDurable,
        limits,
      }),
    },
    {
      method: 'GET',
      path: '/v1/plugins',
      name: 'listPlugins',
      summary: 'List the plugins',
      answer: { description: 'All that a scenario can turn on, with what each declares.', schema: PluginList },
      handle: () => plugins,
    },
    {
      method: 'GET',
      path: '/v1/scenarios',
      name: 'listScenarios',
      summary: 'List the built-in scenarios',
      answer: { description: 'What `extends` can name.', schema: Type.Object({ scenarios: Type.Array(Entry) }) },
      handle: () => ({ scenarios }),
    },
    {
      method: 'GET',
      path: '/health',
      name: 'getHealth',
      summary: 'Check that the server answers',
      description: 'Needs no token.',
      answer: { description: 'It does.', schema: Type.Object({ status: Type.Literal('ok') }) },
      handle: () => ({ status: 'ok' }),
    },
  ];
}
