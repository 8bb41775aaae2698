// The OpenAPI document, which @fastify/swagger builds from the schemas of the routes, and the page that shows it.
import swagger from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import Fastify, { type FastifyInstance } from 'fastify';
import { stringify } from 'yaml';
import { memoize } from '../../core/memoize.ts';
import type { JsonSchema } from '../../core/schema/builders.ts';
import { mapValues, type Json } from '../../core/schema/json.ts';
import { DOCUMENT } from '../schemas/document.ts';
import { published } from '../schemas/parts.ts';
import { needsToken } from './auth.ts';
import { prefixOf } from './paths.ts';

const PROBLEM = { $ref: '#/components/responses/Problem' };

/** An operation, with the marks that Wildtick's own routes put in their schemas. */
interface Operation {
  readonly 'x-problems'?: true;
  readonly 'x-example'?: unknown;
  readonly parameters?: readonly Json[];
  readonly requestBody?: { readonly content: Record<string, { readonly schema: JsonSchema }> };
  readonly responses: Json;
}

interface Document {
  readonly paths: Record<string, Record<string, Operation>>;
  readonly components: { readonly schemas: Json };
}

function requestBodyOf({ content }: NonNullable<Operation['requestBody']>, example: unknown): Json {
  const json = content['application/json'];
  if (!json) return { required: true, content };
  return {
    required: Boolean(json.schema.required?.length),
    content: { ...content, 'application/json': { ...json, example } },
  };
}

/** Trying a write from /docs must not touch a world that somebody cares about. */
function withExampleId(parameter: Json): Json {
  return parameter.name === 'id' ? { ...parameter, example: 'example' } : parameter;
}

/** Adds what a route's schema has no words for: the shared responses, a body's example, and that it may be empty. */
function completed(operation: Operation, method: string): object {
  const { 'x-problems': hasProblems, 'x-example': example, ...rest } = operation;
  if (!hasProblems) return operation;
  return {
    ...rest,
    parameters: method === 'get' ? rest.parameters : rest.parameters?.map(withExampleId),
    requestBody: rest.requestBody && requestBodyOf(rest.requestBody, example),
    // Not 4XX and 5XX, which some generators cannot compile.
    responses: { ...rest.responses, 400: PROBLEM, default: PROBLEM },
  };
}

function finished({ paths, components, ...rest }: Document): object {
  const schemas = { ...components.schemas };
  const completedPaths = mapValues(paths, (operations) => mapValues(operations, completed));
  const document = published({ ...rest, paths: completedPaths, components }, schemas) as Document;
  const byName = Object.entries(schemas).sort(([a], [b]) => (a < b ? -1 : 1));
  return { ...document, components: { ...document.components, schemas: Object.fromEntries(byName) } };
}

/** Has `app` describe the routes that it gets from now on. */
async function addSwagger(app: FastifyInstance): Promise<void> {
  const prefix = prefixOf(app);
  await app.register(swagger, {
    openapi: DOCUMENT,
    stripBasePath: false,
    convertConstToEnum: false,
    transform({ schema, url }) {
      const path = url.slice(prefix.length);
      return { url: path, schema: { ...(!needsToken(path) && { security: [] }), ...schema } };
    },
    transformObject: (built) => finished((built as { openapiObject: object }).openapiObject as Document),
  });
}

/** Routes keep the schemas that they were added with, so those of other plugins come from an app that never listens. */
async function redescribed(document: Document, addRoutes: (app: FastifyInstance) => unknown): Promise<Document> {
  const app = Fastify();
  await addSwagger(app);
  await addRoutes(app);
  await app.ready();
  const { paths, components } = app.swagger() as unknown as Document;
  await app.close();
  return { ...document, paths: { ...document.paths, ...paths }, components };
}

/**
 * Serves /openapi.yaml and /docs, for the routes that `app` gets from now on. The document is built on first use, and
 * again after a reload of the plugins, for which `addRoutes` adds the routes that depend on them to another app.
 */
export async function serveDocs(
  app: FastifyInstance,
  host: { readonly catalog: object },
  addRoutes: (app: FastifyInstance) => unknown,
): Promise<void> {
  await addSwagger(app);
  const firstCatalog = host.catalog;
  const documentOf = memoize(async (catalog: object) => {
    const first = app.swagger() as unknown as Document;
    return catalog === firstCatalog ? first : redescribed(first, addRoutes);
  });
  const yamlOf = memoize((document: Document) => stringify(document, { aliasDuplicateObjects: false, lineWidth: 120 }));

  app.get('/openapi.yaml', { schema: { hide: true } }, async (_request, reply) =>
    reply.type('application/yaml; charset=utf-8').send(yamlOf(await documentOf(host.catalog))),
  );

  let shown: Document | undefined;
  await app.register(swaggerUi, {
    routePrefix: '/docs',
    indexPrefix: '.',
    theme: { title: 'Wildtick HTTP API' },
    uiConfig: { layout: 'BaseLayout' },
    uiHooks: {
      preHandler(_request, _reply, done) {
        documentOf(host.catalog).then((document) => ((shown = document), done()), done);
      },
    },
    // The page reads its copy from /docs/json, which is one level down.
    transformSpecification: () => ({ ...shown, servers: [{ url: '..' }] }),
    transformSpecificationClone: false,
  });
}
