// From the bytes of a request to a value.
import type { FastifyRequest } from 'fastify';
import { messageOf } from '../../core/errors.ts';
import { quote } from '../../core/schema/messages.ts';
import { decode } from '../../text/decode.ts';
import { readDocument, TextError, type TextDocument } from '../../text/document.ts';
import { readStrictJson } from '../../text/json.ts';
import { MAX_DEPTH } from '../../text/limits.ts';
import type { ServerLimits } from '../limits.ts';
import { HttpError } from '../problems.ts';

const JSON_TYPE = /^application\/(.+\+)?json$/;
const YAML_TYPE = /^(application|text)\/(x-)?yaml$/;
/** What curl and fetch send when they are not told a type. */
const UNSTATED = ['', 'application/x-www-form-urlencoded', 'text/plain'];

const QUOTED = /"[^"]*"|'[^']*'/g;
const COMMENT = /(^|\s)#|\/\//;
/** The longest JSON in which a fault is looked for with the slow reader. */
const LONGEST_SEARCHED = 100_000;

export function bytesOf({ body }: FastifyRequest): Uint8Array {
  return (body as Buffer | undefined) ?? new Uint8Array();
}

/** Parsed, the three bytes of `{},` take twenty times as many, so a bound on bytes does not protect the heap. */
function checkObjects(text: string, most: number): void {
  if (text.length <= most) return;
  const opening = /[[{]/g;
  for (let count = 1; opening.test(text); count++) {
    if (count <= most) continue;
    const problem = `The body has more lists and objects than this server's maxBodyObjects, ${most}.`;
    throw new HttpError('body_too_large', `${problem} Send fewer, or raise that limit.`);
  }
}

function textOf(request: FastifyRequest, takesYaml: boolean, { maxBodyObjects }: ServerLimits): string {
  const bytes = bytesOf(request);
  if (bytes.length === 0) return '';
  const type = (request.headers['content-type'] ?? '').split(';', 1)[0]!.trim().toLowerCase();
  if (!JSON_TYPE.test(type) && !UNSTATED.includes(type) && !(takesYaml && YAML_TYPE.test(type))) {
    const types = takesYaml ? 'application/json or application/yaml' : 'application/json';
    throw new HttpError('unsupported_media_type', `This route cannot read ${quote(type)}. Send ${types}.`);
  }
  if ((request.headers['content-encoding'] ?? 'identity') !== 'identity') {
    throw new HttpError('unsupported_media_type', 'The body has a Content-Encoding. Send it uncompressed.');
  }
  const text = decode(bytes);
  checkObjects(text, maxBodyObjects);
  return text;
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
export function jsonOf(request: FastifyRequest, limits: ServerLimits): unknown {
  const text = textOf(request, false, limits);
  const value = readStrictJson(text);
  if (value !== undefined || text.trim() === '') return value;
  const fault = syntaxFault(text);
  if (fault !== undefined) throw new HttpError('invalid_body', `The body is not JSON: ${fault}.`);
  if (text.length <= LONGEST_SEARCHED) return readDocument(text).value;
  const causes = `a key given twice, more than ${MAX_DEPTH} levels, and bytes that are not UTF-8`;
  throw new HttpError('invalid_body', `The body is not a plain JSON object. Look for ${causes}.`);
}

/** `curl -d @file` joins the lines of a file. A comment would then swallow all that follows it, without an error. */
function readOneLine(text: string): TextDocument {
  const hint = 'The body is one line. If it is a file, send it with curl --data-binary, because -d removes line ends.';
  if (COMMENT.test(text.replace(QUOTED, '""'))) {
    throw new HttpError('invalid_body', `A comment may have swallowed the rest. ${hint}`, { line: 1 });
  }
  try {
    return readDocument(text);
  } catch (error) {
    throw error instanceof TextError ? new HttpError('invalid_body', `${error.message} ${hint}`, { line: 1 }) : error;
  }
}

/** A body that is a scenario, or changes to one, as YAML or JSON. */
export function documentOf(request: FastifyRequest, limits: ServerLimits): TextDocument {
  const text = textOf(request, true, limits);
  if (bytesOf(request).length <= limits.maxYamlBytes)
    return text.includes('\n') ? readDocument(text) : readOneLine(text);
  const value = readStrictJson(text);
  if (value !== undefined) return { value, lineOf: () => undefined };
  const problem = `The body is not plain JSON, and is larger than this server's maxYamlBytes, ${limits.maxYamlBytes}.`;
  throw new HttpError('body_too_large', `${problem} Send JSON without comments or faults, or raise that limit.`);
}
