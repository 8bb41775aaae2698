// The schemas of the commands, queries, events and reports of a server's plugins.
import { isDeepStrictEqual } from 'node:util';
import type { TSchema } from 'typebox';
import { commandSchema } from '../../core/runtime/command-registry.ts';
import { whole, type JsonSchema } from '../../core/schema/builders.ts';
import { mapValues } from '../../core/schema/json.ts';
import { Type } from '../../core/schema/typebox.ts';
import { Tick } from '../../protocol/world-info.ts';
import type { CatalogInfo } from '../catalog-info.ts';
import { named, pascalCase } from './parts.ts';

const Refused = Type.Object({ ok: Type.Literal(false), code: Type.String(), message: Type.String() });

/** Linters object to an `anyOf` of one. */
function union(anyOf: readonly TSchema[]): TSchema {
  return anyOf.length > 1 ? { anyOf } : anyOf[0]!;
}

export function commandsSchema({ commands }: CatalogInfo): TSchema {
  const anyOf = commands.map((command) => {
    const { type, description, example } = command;
    const schema = { ...commandSchema(command), ...(example && { examples: [{ type, ...example }] }) };
    return named(`${pascalCase(type)}Command`, schema, description);
  });
  return named('Command', { anyOf }, 'A world takes the commands of the core and of its plugins.');
}

export function resultSchema({ commands }: CatalogInfo): TSchema {
  const returned: Record<string, TSchema[]> = {};
  for (const [key, schema] of commands.flatMap(({ returns = {} }) => Object.entries(returns))) {
    const known = (returned[key] ??= []);
    if (!known.some((other) => isDeepStrictEqual(other, schema))) known.push(schema);
  }
  const extras = mapValues(returned, (anyOf) => Type.Optional(union(anyOf)));
  const done = Type.Object({ ...extras, ok: Type.Literal(true) });
  return named('CommandResult', { anyOf: [done, Refused] }, 'A command that the rules turn down changes nothing.');
}

export function eventSchema({ events }: CatalogInfo): TSchema {
  const seq = whole('Rises with each event of a world.');
  const anyOf = [...events].map(([type, payload]) =>
    named(`${pascalCase(type)}Event`, Type.Object({ type: Type.Literal(type), tick: Tick, seq, ...payload })),
  );
  return named('Event', { anyOf }, 'Later releases may add types. Pass over those that you do not know.');
}

export function querySchema({ queries }: CatalogInfo): TSchema {
  const anyOf = queries.map((query) => {
    const { type, description, example } = query;
    const schema = { ...commandSchema(query), ...(example && { examples: [{ type, ...example }] }) };
    return named(`${pascalCase(type)}Query`, schema, description);
  });
  const schema = anyOf.length > 0 ? union(anyOf) : Type.Object({ type: Type.String() });
  return named('Query', schema, 'A world answers the queries of its plugins.');
}

export function answerSchema({ queries }: CatalogInfo): TSchema {
  const answers = queries.map(({ type, returns }) =>
    named(`${pascalCase(type)}Result`, Type.Object({ ...returns, ok: Type.Literal(true) })),
  );
  return named('QueryResult', union([...answers, Refused]), 'An answer, or the reason why there is none.');
}

export function reportsSchema({ plugins }: CatalogInfo): TSchema {
  // A number that is not finite is null.
  const shown = (schema: JsonSchema): TSchema =>
    Type.Optional(
      schema.type === 'number' || schema.type === 'integer' ? { ...schema, type: [schema.type, 'null'] } : schema,
    );
  const entries = plugins.flatMap(({ name, declaration: { reports } }): [string, TSchema][] =>
    reports ? [[name, Type.Optional(Type.Object(mapValues(reports, shown)))]] : [],
  );
  return named('Reports', Type.Object(Object.fromEntries(entries)), 'What plugins report about the whole world.');
}
