// The small pieces from which the schemas of requests and replies are put together.
import type { TSchema } from 'typebox';
import { Type } from '../../core/schema/typebox.ts';

/** Gives a schema its name among the components of the OpenAPI document. */
export function named(name: string, schema: TSchema, description?: string): TSchema {
  return { ...schema, ...(description && { description }), 'x-component': name };
}

/** A whole number from 0. */
export function whole(description: string): TSchema {
  return Type.Integer({ minimum: 0, maximum: Number.MAX_SAFE_INTEGER, description });
}

/** An object whose keys are not known in advance. */
export function mapOf(values: TSchema, description?: string): TSchema {
  return { type: 'object', additionalProperties: values, ...(description && { description }) };
}

/** `flee.scare` as `FleeScare`. */
export function pascalCase(type: string): string {
  return type.replace(/(?:^|\.)(.)/g, (_, first: string) => first.toUpperCase());
}

export const Names = Type.Array(Type.String());
export const Tick = whole('The number of steps that the world has taken.');
