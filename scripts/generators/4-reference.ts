// The reference page, from the declarations of the built-in plugins.
import { format, resolveConfig } from 'prettier';
import { SERVER_LIMITS } from '../../src/api/limits.ts';
import { catalogWith } from '../../src/built-ins.ts';
import { dependenciesOf, versionOf, type AnyPlugin } from '../../src/core/plugin/declaration.ts';
import type { FieldInfo } from '../../src/core/read/column-batch.ts';
import { infoOf } from '../../src/core/read/field-readers.ts';
import { commandsOf, queriesOf } from '../../src/core/runtime/command-registry.ts';
import { eventsOf } from '../../src/core/runtime/event-bus.ts';
import type { JsonSchema } from '../../src/core/schema/builders.ts';
import { Simulation } from '../../src/core/simulation.ts';
import { CORE_VERSION } from '../../src/core/snapshot/snapshot-data.ts';
import { isShown, layoutOf, type FieldSpec, type JsonFieldSpec } from '../../src/core/storage/layout.ts';
import { ALL_ERRORS } from '../error-codes.ts';

export const path = 'docs/reference.md';

const catalog = catalogWith();
const plugins = [...catalog.plugins.values()];
const layout = layoutOf(plugins);

const code = (text: string): string => `\`${text}\``;
const cell = (value: unknown): string => String(value ?? '').replaceAll('|', '\\|');

function table(heads: readonly string[], rows: readonly (readonly unknown[])[]): string[] {
  const lines = [heads, heads.map(() => '---'), ...rows].map((row) => `| ${row.map(cell).join(' | ')} |`);
  return rows.length === 0 ? [] : [lines.join('\n')];
}

function fieldRow(
  { name, type, labels, min, max, unit, writable, description }: FieldInfo,
  isHidden = false,
): unknown[] {
  const range = min !== undefined && max !== undefined && `${min} to ${max}`.replaceAll(String(Math.PI), 'π');
  const notes = [type, range, unit, writable && 'writable', isHidden && 'hidden'].filter(Boolean);
  return [
    code(name),
    notes.join(', '),
    [description, labels && `One of ${labels.join(', ')}.`].filter(Boolean).join(' '),
  ];
}

function keysOf(properties: Record<string, object>): string {
  const describe = ([key, schema]: [string, JsonSchema]): string => {
    const isOptional = '~optional' in schema || schema.default !== undefined;
    return code(key + (isOptional ? '?' : '')) + (schema.enum ? ` (${schema.enum.join(', ')})` : '');
  };
  return Object.entries(properties).map(describe).join(', ');
}

function messagesOf(owner: string): string[] {
  const commands = commandsOf(plugins, layout).filter((command) => command.owner === owner);
  const events = [...eventsOf(plugins)].filter(([type]) => type.startsWith(`${owner}.`));
  return [
    ...table(
      ['command', 'arguments', 'does'],
      commands.map(({ type, args, returns, description }) => [
        code(type),
        keysOf(args) + (returns ? ` → ${keysOf(returns)}` : ''),
        description,
      ]),
    ),
    ...table(
      ['query', 'arguments', 'answers'],
      queriesOf(plugins)
        .filter((query) => query.owner === owner)
        .map(({ type, args, returns, description }) => [
          code(type),
          `${keysOf(args)} → ${keysOf(returns)}`,
          description,
        ]),
    ),
    ...table(
      ['event', 'payload'],
      events.map(([type, payload]) => [code(type), keysOf(payload)]),
    ),
  ];
}

function sectionOf(plugin: AnyPlugin): string[] {
  const { name, description, traits = {}, settings = {}, reports = {} } = plugin.declaration;
  const uses = dependenciesOf(plugin.declaration).map((use) => use.plugin.name + (use.isOptional ? ' (optional)' : ''));
  const isOwn = ({ plugin, field }: FieldSpec | JsonFieldSpec): boolean => plugin === name && !field.internal;
  const fields = layout.fields.filter(isOwn);
  const things = layout.things.filter(({ plugin }) => plugin === name);
  return [
    `## ${name}`,
    `${description} Version ${versionOf(plugin)}.${uses.length > 0 ? ` Uses ${uses.join(', ')}.` : ''}`,
    ...table(
      ['field', 'type', 'meaning'],
      [
        ...fields.map((spec) => fieldRow(infoOf(spec), spec.field.hidden)),
        ...layout.jsonFields
          .filter(isOwn)
          .map(({ name, field }) => [
            code(name),
            ['json', field.writable && 'writable', field.hidden && 'hidden'].filter(Boolean).join(', '),
            field.description,
          ]),
      ],
    ),
    ...table(
      ['layer', 'type', 'meaning', 'cell'],
      layout.layers.filter(isOwn).map((spec) => [...fieldRow(infoOf(spec), spec.field.hidden), spec.cell]),
    ),
    ...table(
      ['report', 'type', 'meaning'],
      Object.entries(reports as Record<string, JsonSchema>).map(([key, schema]) => [
        code(`${name}.${key}`),
        schema.type,
        schema.description,
      ]),
    ),
    ...table(
      ['thing', 'fields', 'meaning'],
      things.map(({ type, fields, jsonFields, declaration }) => {
        const shown = [...fields, ...jsonFields].filter(isShown);
        return [code(type), shown.map((spec) => code(spec.key)).join(', '), declaration.description];
      }),
    ),
    ...table(
      ['trait', 'default', 'meaning'],
      Object.entries(traits).map(([key, trait]) => {
        const others = Object.entries({ ...trait.species, ...trait.personalities }).map((pair) => pair.join(' '));
        return [code(key), [[trait.default, trait.unit].join(' ').trim(), ...others].join(', '), trait.description];
      }),
    ),
    ...table(
      ['setting', 'default', 'meaning'],
      Object.entries(settings as Record<string, JsonSchema>).map(([key, schema]) => [
        code(key),
        JSON.stringify(schema.default).replaceAll(',', ', '),
        schema.description,
      ]),
    ),
    ...messagesOf(name),
  ];
}

export async function generate(): Promise<string> {
  const page = [
    '# Reference',
    'All that the built-in plugins declare, and all limits and errors. `npm run generate` writes this page. A `?` marks what may be left out.',
    '## world',
    `The core. Version ${CORE_VERSION}.`,
    ...table(
      ['field', 'type', 'meaning'],
      Simulation.create({ plugins: [] }, catalog).schema.fields.map((info) => fieldRow(info)),
    ),
    ...messagesOf('world'),
    ...plugins.flatMap(sectionOf),
    '## Species',
    ...table(
      ['species', 'maxHp', 'color'],
      Object.entries(catalog.species).map(([name, { maxHp, color }]) => [name, maxHp, color]),
    ),
    '## Scenarios',
    ...table(
      ['name', 'holds'],
      Object.entries(catalog.scenarios).map(([name, { description }]) => [code(name), description]),
    ),
    '## Limits',
    'Those of a server. [Operating a server](operating.md#limits) says how to set them.',
    ...table(
      ['limit', 'default', 'bounds'],
      Object.entries(SERVER_LIMITS).map(([name, limit]) => [
        code(name),
        limit.default.toLocaleString('en-US'),
        limit.description,
      ]),
    ),
    '## Errors',
    'The `code` of a thrown error, of an HTTP problem and of an `error` message on a socket.',
    ...table(
      ['code', 'status', 'meaning'],
      ALL_ERRORS.map((error) => [code(error.code), error.status, error.meaning]),
    ),
  ];
  return format(page.join('\n\n'), { ...(await resolveConfig(path)), filepath: path });
}
