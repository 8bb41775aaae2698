// What a browser opens: the web client, and the API's own documentation. All their links are relative.
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import files from '@fastify/static';
import swagger, { type StaticDocumentSpec } from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import type { FastifyInstance } from 'fastify';
import { stringify } from 'yaml';
import type { Json } from '../../core/schema/json.ts';

const WEB_CLIENT = fileURLToPath(new URL('../../../dist/web', import.meta.url));

/** The OpenAPI document is built when it is first asked for. */
export async function servePages(app: FastifyInstance, openApi: () => Json): Promise<void> {
  let yaml: string | undefined;
  app.get('/openapi.yaml', (_request, reply) => {
    yaml ??= stringify(openApi(), { aliasDuplicateObjects: false, lineWidth: 120 });
    reply.type('application/yaml; charset=utf-8').send(yaml);
  });

  await app.register(swagger, { mode: 'static', specification: { document: {} as StaticDocumentSpec['document'] } });
  await app.register(swaggerUi, {
    routePrefix: '/docs',
    indexPrefix: '.',
    theme: { title: 'Wildtick HTTP API' },
    uiConfig: { layout: 'BaseLayout' },
    // The page reads its copy from /docs/json, which is one level down.
    transformSpecification: () => ({ ...openApi(), servers: [{ url: '..' }] }),
  });

  // Without a wildcard, a wrong path or method still reaches the handler that explains it.
  if (existsSync(WEB_CLIENT)) await app.register(files, { root: WEB_CLIENT, wildcard: false });
}
