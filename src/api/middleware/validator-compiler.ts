// The server checks the envelope of a request. Commands, filters and scenarios are left to the world they are for.
import type { FastifySchemaCompiler } from 'fastify';
import type { TObject, TProperties, TSchema } from 'typebox';
import { errorAt, WildtickError, type ErrorCode } from '../../core/errors.ts';
import { partial, type JsonSchema } from '../../core/schema/builders.ts';
import { mapValues, own, type Json } from '../../core/schema/json.ts';
import { validator, type Validator } from '../../core/schema/validate.ts';

const DECIMAL = /^-?\d+(\.\d+)?([eE][-+]?\d+)?$/;

/** Marks a part of a request that only its world can judge, since it depends on that world's plugins and names. */
export function checkedByWorld<Schema extends TSchema>(schema: Schema): Schema {
  return { ...schema, 'x-unchecked': true };
}

/** Text that does not spell what the schema asks for stays text, and the check then says so. */
function fromText(schema: JsonSchema | undefined, text: string): unknown {
  if (schema?.type === 'array') {
    return text === '' ? [] : text.split(',').map((item) => fromText(schema.items as JsonSchema, item.trim()));
  }
  if (schema?.type === 'number' || schema?.type === 'integer') return DECIMAL.test(text) ? Number(text) : text;
  if (schema?.type === 'boolean' && (text === 'true' || text === 'false')) return text === 'true';
  return text;
}

/**
 * Checks the parameters of a URL, all optional. It converts plain decimals, `true` and `false`, and lists that are
 * separated by commas or given by repeating their key.
 */
export function queryReader<T = Json>(properties: TProperties, code: ErrorCode = 'invalid_argument'): Validator<T> {
  const check = validator<T>(partial(properties), { code });
  const convert = (written: string | string[], key: string): unknown => {
    const schema: JsonSchema | undefined = own(properties, key);
    if (!Array.isArray(written)) return fromText(schema, written);
    if (schema && schema.type !== 'array') throw errorAt(code, [key], 'Given twice. Keep one.');
    return fromText(schema, written.join(','));
  };
  return (query) => check(mapValues(query as Record<string, string | string[]>, convert));
}

function refuseQuery(takesBody: boolean): Validator<Json> {
  const problem = `This route takes no parameters in its URL. ${takesBody ? 'Send them in the body.' : 'Leave them out.'}`;
  return (query) => {
    for (const key in query as Json) throw errorAt('invalid_argument', [key.slice(0, 100)], problem);
    return {};
  };
}

function validatorOf(schema: TObject, part: string | undefined, method: string): Validator<unknown> {
  if (part === 'body') return validator(schema, { code: 'invalid_argument' });
  if (part === 'params') return queryReader(schema.properties);
  if (Object.keys(schema.properties).length > 0) return queryReader(schema.properties, 'invalid_filter');
  return refuseQuery(['POST', 'PUT', 'PATCH'].includes(method));
}

/** Takes the place of Ajv, which coerces values, drops unknown keys and does not name the fix. */
export const validatorCompiler: FastifySchemaCompiler<TObject> = ({ schema, httpPart, method }) => {
  const check = validatorOf(schema, httpPart, method);
  return (data) => {
    try {
      return { value: check(data) };
    } catch (error) {
      if (error instanceof WildtickError) return { error };
      throw error;
    }
  };
};
