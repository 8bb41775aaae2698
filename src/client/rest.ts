import createFetchClient, { type Client as FetchClient } from 'openapi-fetch';
import { baseOf, headersOf, queryOf, type ServerAddress } from './address.ts';
import type { paths } from './api.generated.ts';
import { errorOfReply } from './errors.ts';
import type { Plugins, VocabularyOf } from './typed.ts';

/** `GET`, `POST`, `PUT`, `PATCH` and `DELETE`, typed by path. Each resolves to `{ data, error, response }`. */
export type Client = FetchClient<paths>;

/** A client whose commands, queries, events and fields are checked against some plugins and the built-in ones. */
export type TypedClient<P extends Plugins> = FetchClient<paths<VocabularyOf<P>>>;

/** Makes a client for the HTTP API. `createClient<typeof myPlugin>(…)` gives it the types of your plugins. */
export function createClient(server: ServerAddress): Client;
export function createClient<P extends Plugins>(server: ServerAddress): TypedClient<P>;
// Again, because `ReturnType` looks at the last.
export function createClient(server: ServerAddress): Client;
export function createClient(server: ServerAddress): unknown {
  return createFetchClient<paths>({
    baseUrl: baseOf(server),
    headers: headersOf(server),
    // The default would leave an empty list out, and so ask for everything.
    querySerializer: (query) => queryOf(query).toString(),
    // Snapshots and recordings go as they are.
    bodySerializer: (body: unknown) => (body instanceof Uint8Array ? body : JSON.stringify(body)),
  });
}

/** The data of a call. Throws a `ClientError` if the server turned it down, and what `fetch` throws if there is none. */
export async function dataOf<Data>(call: Promise<{ data?: Data; error?: unknown; response: Response }>): Promise<Data> {
  const { data, error, response } = await call;
  if (!response.ok) throw errorOfReply(error, response);
  return data as Data;
}
