import createFetchClient, { type Client as FetchClient } from 'openapi-fetch';
import { baseOf, headersOf, type ServerAddress } from './address.ts';
import type { paths } from './api.generated.ts';
import { errorOfReply } from './errors.ts';

/** `GET`, `POST`, `PUT`, `PATCH` and `DELETE`, typed by path. Each resolves to `{ data, error, response }`. */
export type Client = FetchClient<paths>;

/** Makes a client for the HTTP API. */
export function createClient(server: ServerAddress): Client {
  return createFetchClient<paths>({
    baseUrl: baseOf(server),
    headers: headersOf(server),
    querySerializer: { array: { style: 'form', explode: false } },
  });
}

/** The data of a call. Throws a `ClientError` if the server turned it down. */
export async function dataOf<Data>(call: Promise<{ data?: Data; error?: unknown; response: Response }>): Promise<Data> {
  const { data, error, response } = await call;
  if (!response.ok) throw errorOfReply(error, response);
  return data as Data;
}
