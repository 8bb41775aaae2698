// From the bytes of a request to a value.
import type { FastifyError, FastifyInstance, FastifyRequest } from 'fastify';
import { messageOf } from '../../core/errors.ts';
import { quote } from '../../core/schema/messages.ts';
import { isCoded } from '../../host/errors.ts';
import { decode } from '../../text/decode.ts';
import { readDocument, TextError, type TextDocument } from '../../text/document.ts';
import { readStrictJson } from '../../text/json.ts';
import { MAX_DEPTH } from '../../text/limits.ts';
import type { ServerContext } from '../context.ts';
import { parsedSizeOf } from '../json-size.ts';
import type { ServerLimits } from '../limits.ts';
import { HttpError } from '../problems.ts';
import { BYTES_TYPE } from '../schemas/replies.ts';

/** What a route `consumes` if its body is a scenario, or changes to one. */
export const JSON_OR_YAML = ['application/json', 'application/yaml'];

const JSON_TYPE = /^application\/(.+\+)?json$/;
const YAML_TYPE = /^(application|text)\/(x-)?yaml$/;
/** What curl and fetch send when they are not told a type. */
const UNSTATED = ['', 'application/x-www-form-urlencoded', 'text/plain'];

const QUOTED = /"[^"]*"|'[^']*'/g;
const COMMENT = /(^|\s)#|\/\//;
/** The longest JSON in which a fault is looked for with the slow reader. */
const MAX_SEARCHED_LENGTH = 100_000;

function bytesOf({ body }: FastifyRequest): Uint8Array {
  return body instanceof Uint8Array ? body : new Uint8Array();
}

function textOf(request: FastifyRequest, takesYaml: boolean): string {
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
  return decode(bytes);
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
function jsonOf(text: string): unknown {
  const value = readStrictJson(text);
  if (value !== undefined || text.trim() === '') return value;
  const fault = syntaxFault(text);
  if (fault !== undefined) throw new HttpError('invalid_body', `The body is not JSON: ${fault}.`);
  if (text.length <= MAX_SEARCHED_LENGTH) return readDocument(text).value;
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
function documentOf(text: string, bytes: number, limits: ServerLimits): TextDocument {
  if (bytes <= limits.maxYamlBytes) return text.includes('\n') ? readDocument(text) : readOneLine(text);
  const value = readStrictJson(text);
  if (value !== undefined) return { value, lineOf: () => undefined };
  const problem = `The body is not plain JSON, and is larger than this server's maxYamlBytes, ${limits.maxYamlBytes}.`;
  throw new HttpError('body_too_large', `${problem} Send JSON without comments or faults, or raise that limit.`);
}

/** Fastify's errors about a body, in words that name the fix. */
function translated(error: FastifyError, { routeOptions: { schema, bodyLimit } }: FastifyRequest): Error {
  if (error.code === 'FST_ERR_CTP_BODY_TOO_LARGE') {
    const name = schema?.consumes?.includes(BYTES_TYPE) ? 'maxSnapshotBytes' : 'maxBodyBytes';
    const problem = `The body is larger than this server's ${name}, ${bodyLimit}.`;
    return new HttpError('body_too_large', `${problem} Send less, or raise that limit.`);
  }
  if (error.code === 'FST_ERR_CTP_INVALID_MEDIA_TYPE') {
    return new HttpError('unsupported_media_type', 'The Content-Type is malformed. Send one such as application/json.');
  }
  if (error.code !== 'FST_ERR_CTP_INVALID_CONTENT_LENGTH' && error.code !== 'ECONNRESET') return error;
  return new HttpError('invalid_request', 'The body is not as long as its Content-Length says.');
}

/**
 * Reads the bodies of a scope as their routes' `consumes` says, since curl and fetch often state a wrong type.
 * An empty body counts as `{}`, and an error about a value in a scenario gains its line.
 */
export function useBodyParsers(scope: FastifyInstance, { limits, waiting }: ServerContext): void {
  const documents = new WeakMap<FastifyRequest, TextDocument>();
  const releases = new WeakMap<FastifyRequest, () => void>();

  function parse(request: FastifyRequest, consumes: readonly string[] = []): unknown {
    const bytes = bytesOf(request);
    const takesYaml = consumes.includes('application/yaml');
    const text = consumes.includes(BYTES_TYPE) ? undefined : textOf(request, takesYaml);
    releases.set(request, waiting.take(text === undefined ? bytes.length : parsedSizeOf(text, limits.maxBodyObjects)));
    if (text === undefined) return bytes;
    if (!takesYaml) return jsonOf(text);
    const document = documentOf(text, bytes.length, limits);
    documents.set(request, document);
    return document.value;
  }

  scope.removeAllContentTypeParsers();
  scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, bytes, done) => done(null, bytes));
  scope.addHook('onRoute', (route) => {
    route.bodyLimit = route.schema?.consumes?.includes(BYTES_TYPE) ? limits.maxSnapshotBytes : limits.maxBodyBytes;
  });
  scope.addHook('preValidation', (request, _reply, done) => {
    const { schema } = request.routeOptions;
    if (schema?.body) {
      const value = parse(request, schema.consumes);
      request.body = value === undefined ? {} : value;
    } else request.body = undefined;
    done();
  });
  // Not when the client hangs up, since its write goes on waiting.
  scope.addHook('onSend', (request, _reply, payload, done) => {
    releases.get(request)?.();
    done(null, payload);
  });
  scope.setErrorHandler((error: FastifyError, request) => {
    const document = error.validationContext === undefined ? documents.get(request) : undefined;
    if (!document || !isCoded(error) || !error.details.path) throw translated(error, request);
    const line = document.lineOf(error.details.path);
    throw line === undefined ? error : new HttpError(error.code, error.message, { ...error.details, line });
  });
}
