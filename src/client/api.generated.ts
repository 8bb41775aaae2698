// Generated from openapi.yaml by `npm run generate`.
export type paths = Record<string, never>;
export type components = { schemas: Record<string, never> };
