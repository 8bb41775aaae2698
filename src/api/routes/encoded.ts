import { joinJson, type EncodedJson } from '../../host/threads/encoded-json.ts';

/** A handler's result from `host.json`. It was written beside its world, and goes out as it is. */
export async function encoded(reply: { type(type: string): unknown }, json: Promise<EncodedJson>): Promise<never> {
  const body = joinJson([await json]);
  reply.type('application/json; charset=utf-8');
  return body as never;
}
