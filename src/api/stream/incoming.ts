// From the bytes of a client's message to a checked value.
import { messageOf } from '../../core/errors.ts';
import { isObject, type Json } from '../../core/schema/json.ts';
import { quote } from '../../core/schema/messages.ts';
import { Type } from '../../core/schema/typebox.ts';
import { validator } from '../../core/schema/validate.ts';
import type { MessageId, Subscription } from '../../protocol/messages.ts';
import type { StepRequest } from '../../protocol/requests.ts';
import { clientMessages, MessageId as MessageIdSchema } from '../../protocol/schemas.ts';
import { readStrictJson } from '../../text/json.ts';
import { MAX_DEPTH } from '../../text/limits.ts';
import { SocketError } from './errors.ts';

export type Incoming =
  | { readonly type: 'command'; readonly command: unknown }
  | { readonly type: 'query'; readonly query: unknown }
  | ({ readonly type: 'step' } & StepRequest)
  | ({ readonly type: 'subscribe' } & Subscription)
  | { readonly type: 'ack'; readonly frames: number };

const OPTIONS = { code: 'invalid_argument' } as const;
/** The world checks commands and queries, so they need no copy here. */
const UNCHECKED = Type.Unknown({ 'x-unchecked': true });
const SCHEMAS = clientMessages(UNCHECKED, UNCHECKED, {});
// The host checks the keys of a step.
const checkMessage = validator<Incoming & { id?: MessageId }>(
  Type.Union(Object.values({ ...SCHEMAS, step: { ...SCHEMAS.step, additionalProperties: true } })),
  OPTIONS,
);
const checkId = validator<MessageId>(MessageIdSchema, OPTIONS);

/** The object that a message holds. */
export function parse(data: Buffer, isBinary: boolean): Json {
  if (isBinary) throw invalid('Send JSON in a text message. Only the server sends binary ones.');
  const text = data.toString();
  const strict = readStrictJson(text);
  if (isObject(strict)) return strict;
  throw invalid(faultIn(text));
}

/** Read apart from the rest, so that the answer to a bad message can still repeat it. */
export function idOf({ id }: Json): MessageId | undefined {
  return id === undefined ? id : checked(() => checkId(id, ['id']));
}

/** The message without its id. */
export function check(message: Json): Incoming {
  const incoming = checked(() => checkMessage(message));
  delete incoming.id;
  return incoming;
}

function checked<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw invalid(messageOf(error));
  }
}

function faultIn(text: string): string {
  try {
    const value: unknown = JSON.parse(text);
    if (!isObject(value)) return `Expected an object such as { "type": "subscribe", "ids": [1] }, got ${quote(value)}.`;
    return `The message has a key twice, more than ${MAX_DEPTH} levels, or the mark of a damaged character (U+FFFD).`;
  } catch (error) {
    return `The message is not JSON: ${messageOf(error)}.`;
  }
}

function invalid(message: string): SocketError {
  return new SocketError('invalid_message', message);
}
