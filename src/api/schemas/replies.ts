// The `response` entries of routes.
import type { TSchema } from 'typebox';
import { Type } from '../../core/schema/typebox.ts';
import { World } from './world.ts';

export const BYTES_TYPE = 'application/octet-stream';

export const Bytes = Type.Unsafe<Uint8Array>({ type: 'string', format: 'binary' });

interface Reply<Type extends string, Schema> {
  readonly description: string;
  readonly content: Readonly<Record<Type, { readonly schema: Schema }>>;
}

export function json<Schema extends TSchema>(description: string, schema: Schema): Reply<'application/json', Schema> {
  return { description, content: { 'application/json': { schema } } };
}

export function bytes(description: string): Reply<typeof BYTES_TYPE, typeof Bytes> {
  return { description, content: { [BYTES_TYPE]: { schema: Bytes } } };
}

export function empty(description: string): TSchema {
  return { type: 'null', description };
}

export const NewIds = Type.Object({ ids: Type.Unsafe<unknown>(Type.Array(Type.Integer())) });

export const THE_WORLD = { 200: json('The world.', World) };

export const NEW_WORLD = {
  201: {
    ...json('The new world, paused.', World),
    headers: { Location: { type: 'string', description: 'The path of the world.' } },
  },
};
