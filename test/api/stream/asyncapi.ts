import { readFileSync } from 'node:fs';
import { Compile } from 'typebox/compile';
import { parse } from 'yaml';
import type { Message } from './test-socket.ts';

export const ASYNCAPI = readFileSync(new URL('../../../asyncapi.yaml', import.meta.url), 'utf8');

const { messages, schemas } = parse(ASYNCAPI).components;

function inline(part: Message): Message {
  if (typeof part !== 'object' || part === null) return part;
  if (Array.isArray(part)) return part.map(inline);
  if (part.$ref) return inline(schemas[part.$ref.split('/').at(-1)]);
  return Object.fromEntries(Object.entries(part).map(([key, value]) => [key, inline(value)]));
}

/** The schema of a message in asyncapi.yaml, without references. */
export function payloadOf(type: string): Message {
  return inline(messages[type].payload);
}

const validators = Object.fromEntries(Object.keys(messages).map((type) => [type, Compile(payloadOf(type))]));

/** How a message differs from asyncapi.yaml. */
export function faultsOf(message: Message): unknown[] {
  return faultsAs(message.type, message);
}

/** The same, for a message whose name is not its type. */
export function faultsAs(name: string, message: Message): unknown[] {
  const validator = validators[name]!;
  return validator.Check(message) ? [] : [message, ...validator.Errors(message)];
}
