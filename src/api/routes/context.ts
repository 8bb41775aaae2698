import type { TypeBoxTypeProvider } from '@fastify/type-provider-typebox';
import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { CatalogInfo } from '../catalog-info.ts';
import type { Contents } from '../schemas/contents.ts';
import type { ServerContext } from '../context.ts';

/** A Fastify instance whose requests and replies take their types from the schemas of their routes. */
export type App = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  TypeBoxTypeProvider
>;

/** What routes are built from. */
export interface RouteContext extends ServerContext {
  readonly catalogInfo: CatalogInfo;
  readonly schemas: Contents;
}
