// The types of the client's HTTP calls, from openapi.yaml.
import { readFileSync } from 'node:fs';
import openapiTS, { astToString } from 'openapi-typescript';
import ts from 'typescript';

export const path = 'src/client/api.generated.ts';

export async function generate(): Promise<string> {
  const openApi = readFileSync(new URL('../../openapi.yaml', import.meta.url), 'utf8');
  const types = await openapiTS(openApi, {
    // A key with a default may be left out of a request.
    defaultNonNullable: false,
    transform: ({ format }) => (format === 'binary' ? ts.factory.createTypeReferenceNode('Uint8Array') : undefined),
  });
  return `// Generated from openapi.yaml by \`npm run generate\`.\n${astToString(types)}`;
}
