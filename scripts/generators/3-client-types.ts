// The types of the client's HTTP calls, from openapi.yaml.
import { readFileSync } from 'node:fs';
import openapiTS, { astToString } from 'openapi-typescript';
import ts from 'typescript';

export const path = 'src/client/api.generated.ts';

/** The schemas to which users' plugins add: more choices, or more keys. */
const UNIONS = { Command: 'command', Query: 'query', QueryResult: 'answer', Event: 'event', Thing: 'thing' };
const OBJECTS = {
  Creature: 'creature',
  NewCreature: 'writable',
  CreatureUpdate: 'writable',
  Settings: 'settings',
  Reports: 'reports',
};
const FILTERS = {
  fields: 'fieldName',
  things: 'thingName',
  events: 'eventName',
  reports: 'reportName',
  layers: 'layerName',
};

/** Gives the types a parameter for what users' plugins add. Its default adds nothing. */
function withAdditions(types: string): string {
  const keys = (parts: object, type: string): string[] =>
    [...new Set(Object.values(parts))].map((key) => `${key}: ${type};`);
  const none = [...keys(UNIONS, 'never'), ...keys(OBJECTS, 'unknown'), ...keys(FILTERS, 'string')];
  const widened = (reference: string, name: string): string => {
    // It has the built-in queries too. Where there are none, the document's schema takes any type.
    if (name === 'Query') return `([X["query"]] extends [never] ? ${reference} : X["query"])`;
    if (name in UNIONS) return `(${reference} | X["${UNIONS[name as keyof typeof UNIONS]}"])`;
    return name in OBJECTS ? `(${reference} & X["${OBJECTS[name as keyof typeof OBJECTS]}"])` : reference;
  };
  const generic = types
    .replace(
      /^export interface (paths|components|operations) /gm,
      'export interface $1<X extends Additions = NoAdditions> ',
    )
    .replace(/\b(components|operations)\[/g, '$1<X>[')
    .replace(/components<X>\["schemas"\]\["(\w+)"\]/g, widened)
    .replace(/^( +)(\w+)\?: string\[\];/gm, (line, indent: string, key: string) =>
      key in FILTERS ? `${indent}${key}?: X["${FILTERS[key as keyof typeof FILTERS]}"][];` : line,
    );
  const declarations = [
    `export interface NoAdditions { ${none.join(' ')} }`,
    'export type Additions = Record<keyof NoAdditions, unknown>;',
  ];
  return `${declarations.join('\n')}\n${generic}`;
}

export async function generate(): Promise<string> {
  const openApi = readFileSync(new URL('../../openapi.yaml', import.meta.url), 'utf8');
  const types = await openapiTS(openApi, {
    // A key with a default may be left out of a request.
    defaultNonNullable: false,
    transform: ({ format }) => (format === 'binary' ? ts.factory.createTypeReferenceNode('Uint8Array') : undefined),
  });
  return `// Generated from openapi.yaml by \`npm run generate\`.\n${withAdditions(astToString(types))}`;
}
