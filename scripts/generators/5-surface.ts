// All that users' programs can depend on. A line that changes or goes is a break; a new line is a promise.
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { SERVER_LIMITS } from '../../src/api/limits.ts';
import { catalogWith } from '../../src/built-ins.ts';
import { buildProgram } from '../../src/cli/program.ts';
import type { JsonSchema } from '../../src/core/schema/builders.ts';
import { AGENT, EPISODE, GO_ON, HOLD } from '../../src/protocol/lockstep.ts';
import { ALL_ERRORS } from '../error-codes.ts';
import { publicTypes } from '../public-types.ts';
import { pythonNames } from '../python-names.ts';

export const path = 'test/public-surface.txt';

interface Operation {
  readonly operationId: string;
  readonly parameters?: readonly { readonly name?: string; readonly $ref?: string }[];
}

/** A line for something, and one for each of its parts, so that a new part changes no line. */
function withParts(name: string, parts: readonly (string | undefined)[]): string[] {
  return [name, ...parts.map((part) => `${name} ${part}`)];
}

/** The named schemas of a generated document, each with its keys. */
function shapesIn(file: string): string[] {
  const keysOf = ({ properties = {}, required = [] }: JsonSchema): string[] =>
    Object.keys(properties).map((key) => (required.includes(key) ? key : `${key}?`));
  const { schemas = {}, messages = {} } = parse(readFileSync(file, 'utf8')).components;
  const payloads = Object.entries<{ payload?: JsonSchema }>(messages).map(
    ([name, { payload = {} }]) => [`message ${name}`, payload] as const,
  );
  return [...payloads, ...Object.entries<JsonSchema>(schemas)].flatMap(([name, schema]) =>
    withParts(name, keysOf(schema)),
  );
}

function routes(): string[] {
  const paths: Record<string, Record<string, Operation>> = parse(readFileSync('openapi.yaml', 'utf8')).paths;
  return Object.entries(paths).flatMap(([route, operations]) =>
    Object.entries(operations).flatMap(([method, { operationId, parameters = [] }]) =>
      withParts(`${method.toUpperCase()} ${route}`, [
        `as ${operationId}`,
        ...parameters.map(({ name, $ref }) => name ?? $ref?.split('/').at(-1)),
      ]),
    ),
  );
}

async function commandLine(): Promise<string[]> {
  return (await buildProgram()).commands.flatMap((command) => [
    `${command.name()} ${command.usage()}`,
    ...command.options.map(({ flags }) => `${command.name()} ${flags}`),
  ]);
}

function pluginNames(): string[] {
  return [...catalogWith().plugins.values()].flatMap(({ name, declaration }) => {
    const { fields = {}, traits, settings, things, layers, reports, commands, events, queries } = declaration;
    const lines = <Entry>(
      part: string,
      entries: Readonly<Record<string, Entry>> = {},
      partsOf: (entry: Entry) => string[] = () => [],
    ): string[] =>
      Object.entries(entries).flatMap(([key, entry]) => withParts(`${part} ${name}.${key}`, partsOf(entry)));
    return [
      ...lines('field', Object.fromEntries(Object.entries(fields).filter(([, field]) => !field.internal))),
      ...lines('trait', traits),
      ...lines('setting', settings),
      ...lines('thing', things, (thing) =>
        Object.entries(thing.fields ?? {}).flatMap(([key, { internal }]) => (internal ? [] : key)),
      ),
      ...lines('layer', layers),
      ...lines('report', reports),
      ...lines('command', commands, Object.keys),
      ...lines('event', events, Object.keys),
      ...lines('query', queries, ({ args, returns }) => [
        ...Object.keys(args),
        ...Object.keys(returns).map((key) => `returns ${key}`),
      ]),
    ];
  });
}

export async function generate(): Promise<string> {
  const { exports, facts } = publicTypes();
  const sections = {
    Exports: exports,
    Types: facts,
    'Built-in plugins': pluginNames(),
    Routes: routes(),
    'HTTP shapes': shapesIn('openapi.yaml'),
    'Stream messages': shapesIn('asyncapi.yaml'),
    'Lockstep numbers': Object.entries({ seed: { GO_ON, HOLD }, episode: EPISODE, agent: AGENT }).flatMap(
      ([part, codes]) => Object.entries(codes).map(([name, code]) => `/v1/lockstep ${part} ${name} ${code}`),
    ),
    Python: pythonNames(),
    'Command line': await commandLine(),
    Limits: Object.keys(SERVER_LIMITS),
    'Error codes': ALL_ERRORS.map(({ code, status }) => [code, status].join(' ').trim()),
  };
  return Object.entries(sections)
    .map(([title, lines]) => `# ${title}\n\n${lines.join('\n')}\n`)
    .join('\n');
}
