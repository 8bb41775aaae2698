// The messages of the Foxglove WebSocket protocol, version 1, as far as a server that only publishes needs them.
import { oneOf } from '../../core/schema/builders.ts';
import { isObject } from '../../core/schema/json.ts';
import { Type } from '../../core/schema/typebox.ts';
import { validator } from '../../core/schema/validate.ts';
import type { EncodedJson } from '../../host/threads/encoded-json.ts';

export const [WARNING, ERROR] = [1, 2];
const [MESSAGE_DATA, TIME] = [1, 2];

const Id = Type.Integer({ minimum: 0, maximum: 0xffffffff });
const open = { additionalProperties: true };
const checkRequest = validator<Request>(
  Type.Object(
    {
      op: oneOf(['subscribe', 'unsubscribe']),
      subscriptions: Type.Array(Type.Object({ id: Id, channelId: Id }, open), { maxItems: 64, default: [] }),
      subscriptionIds: Type.Array(Id, { maxItems: 64, default: [] }),
    },
    open,
  ),
  { code: 'invalid_argument' },
);

export interface Request {
  readonly op: 'subscribe' | 'unsubscribe';
  readonly subscriptions: readonly { readonly id: number; readonly channelId: number }[];
  readonly subscriptionIds: readonly number[];
}

/** Throws if a client's message is not one of the two that this server takes. */
export function readRequest(data: Buffer, isBinary: boolean): Request {
  let message: unknown;
  try {
    message = isBinary ? undefined : JSON.parse(data.toString());
  } catch {
    // Answered below, like any other message that is no object.
  }
  if (!isObject(message)) throw new Error('Expected a JSON object whose op is subscribe or unsubscribe.');
  return checkRequest(message);
}

export function messageData(subscription: number, nanoseconds: bigint, json: EncodedJson): Buffer {
  const head = Buffer.alloc(13, MESSAGE_DATA);
  head.writeUInt32LE(subscription, 1);
  head.writeBigUInt64LE(nanoseconds, 5);
  return Buffer.concat([head, typeof json === 'string' ? Buffer.from(json) : json]);
}

export function time(nanoseconds: bigint): Buffer {
  const bytes = Buffer.alloc(9, TIME);
  bytes.writeBigUInt64LE(nanoseconds, 1);
  return bytes;
}
