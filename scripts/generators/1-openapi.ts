import { createServer } from '../../src/server.ts';

export const path = 'openapi.yaml';

/** What a server with the built-in plugins serves. */
export async function generate(): Promise<string> {
  const app = await createServer();
  const { body } = await app.inject('/openapi.yaml');
  await app.close();
  return body;
}
