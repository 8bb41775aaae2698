// From the bytes of a request to a value.
import type { FastifyRequest } from 'fastify';
import { messageOf } from '../core/errors.ts';
import { quote } from '../core/suggest.ts';
import { decode } from '../text/decode.ts';
import { readDocument, type TextDocument } from '../text/document.ts';
import { readStrictJson } from '../text/json.ts';
import { MOST_DEPTH } from '../text/limits.ts';
import { Refusal } from './problems.ts';

const JSON_TYPE = /^application\/(.+\+)?json$/;
const YAML_TYPE = /^(application|text)\/(x-)?yaml$/;
/** What curl and fetch send when they are not told a type. */
const UNSTATED = ['', 'application/x-www-form-urlencoded', 'text/plain'];

export function bytesOf({ body }: FastifyRequest): Uint8Array {
  return (body as Buffer | undefined) ?? new Uint8Array();
}

function textOf(request: FastifyRequest, takesYaml: boolean): string {
  const bytes = bytesOf(request);
  if (bytes.length === 0) return '';
  const type = (request.headers['content-type'] ?? '').split(';', 1)[0]!.trim().toLowerCase();
  if (JSON_TYPE.test(type) || UNSTATED.includes(type) || (takesYaml && YAML_TYPE.test(type))) return decode(bytes);
  const types = takesYaml ? 'application/json or application/yaml' : 'application/json';
  throw new Refusal('unsupported_media_type', `This route cannot read ${quote(type)}. Send ${types}.`);
}

/** Why the engine's parser refuses a text, if it does. */
function syntaxFault(text: string): string | undefined {
  try {
    JSON.parse(text);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** The value of a body that must be JSON, or undefined if it is empty. */
export function jsonOf(request: FastifyRequest, maxYamlBytes: number): unknown {
  const text = textOf(request, false);
  const value = readStrictJson(text);
  if (value !== undefined || text.trim() === '') return value;
  if (text.length > maxYamlBytes) {
    const causes = `wrong syntax, a key given twice, or more than ${MOST_DEPTH} levels`;
    throw new Refusal('invalid_body', `The body is not plain JSON. Look for ${causes}.`);
  }
  // The slower reader names the line of a fault, but it also takes what is only YAML.
  const document = readDocument(text);
  const fault = syntaxFault(text);
  if (fault === undefined) return document.value;
  throw new Refusal('invalid_body', `The body is not JSON: ${fault}.`);
}

/** A body that is a scenario, or changes to one, as YAML or JSON. */
export function documentOf(request: FastifyRequest, maxYamlBytes: number): TextDocument {
  const text = textOf(request, true);
  if (bytesOf(request).length <= maxYamlBytes) return readDocument(text);
  const value = readStrictJson(text);
  if (value !== undefined) return { value, lineOf: () => undefined };
  const fix = 'Send JSON without comments or faults, or raise the limit maxYamlBytes.';
  throw new Refusal('body_too_large', `A body that is not plain JSON may have at most ${maxYamlBytes} bytes. ${fix}`);
}
