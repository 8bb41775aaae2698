import type { CatalogInfo } from '../catalog-info.ts';
import type { Contents } from '../schemas/contents.ts';
import type { StreamOptions } from '../stream-options.ts';

/** What routes are built from. */
export interface RouteContext extends StreamOptions {
  readonly offer: CatalogInfo;
  readonly schemas: Contents;
}
