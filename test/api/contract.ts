// An OpenAPI document as tests use it: a list of operations, and a check of replies against it.
import { Compile } from 'typebox/schema';
import { expect } from 'vitest';
import { parse } from 'yaml';
import type { Reply } from '../support/server.ts';

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- a parsed document
export type Node = any;

export interface Operation {
  readonly method: string;
  readonly path: string;
  readonly operationId: string;
  readonly parameters?: { name: string; in: 'path' | 'query'; schema: Node; example?: unknown }[];
  readonly requestBody?: { content: Record<string, { schema: Node; example?: unknown }> };
  readonly responses: Record<string, { description: string; content?: Record<string, { schema: Node }> }>;
}

function mapNodes(node: Node, change: (child: Node, key: string) => Node): Node {
  if (Array.isArray(node)) return node.map((child) => change(child, ''));
  if (typeof node !== 'object' || node === null) return node;
  return Object.fromEntries(Object.entries(node).map(([key, child]) => [key, change(child, key)]));
}

/** Every operation, with its references written out. */
export function operationsOf(yaml: string): Operation[] {
  const document = parse(yaml);
  const inline = (node: Node): Node => {
    const [, , kind, name] = node?.$ref?.split('/') ?? [];
    return name ? inline(document.components[kind][name]) : mapNodes(node, inline);
  };
  return Object.entries<Node>(inline(document.paths)).flatMap(([path, item]) =>
    Object.entries<Node>(item).map(([method, operation]) => ({ ...operation, method: method.toUpperCase(), path })),
  );
}

/** Replies may gain keys, so their schemas are open. Closing them shows a key that is sent but not documented. */
function closeObjects(node: Node): Node {
  const closed = mapNodes(node, (child, key) => (key === 'allOf' ? child : closeObjects(child)));
  return node?.type === 'object' && node.properties ? { additionalProperties: false, ...closed } : closed;
}

const checks = new Map<string, ReturnType<typeof Compile>>();

/** Fails unless the operation documents the reply's status, type and body, and the code of an error. */
export function expectDocumented({ responses, operationId }: Operation, reply: Reply, note: string): void {
  const key = reply.status < 400 ? String(reply.status) : 'default';
  const response = responses[key];
  expect(response, `Status ${reply.status} of ${note}`).toBeDefined();
  if (!response!.content) return expect(reply.body, note).toBe('');
  const content = response!.content[reply.headers['content-type']!.split(';')[0]!];
  expect(content, `The type of ${note}`).toBeDefined();
  if (Buffer.isBuffer(reply.body)) return;
  if (reply.status >= 400) expect(response!.description, note).toContain(`| ${reply.status} | \`${reply.body.code}\``);

  const name = reply.status < 400 ? operationId : 'problem';
  if (!checks.has(name)) checks.set(name, Compile(closeObjects(content!.schema)));
  const check = checks.get(name)!;
  if (!check.Check(reply.body)) expect(check.Errors(reply.body)[1], note).toEqual([]);
}

/** The path of an operation, for some world and its creature 1. */
export function pathFor({ path }: Operation, world: string, player = 'nobody'): string {
  return path
    .replace('{id}', world)
    .replace(/\{(creature|thing)\}/, '1')
    .replace('{name}', 'lawn.grass')
    .replace('{player}', player);
}

export function exampleOf({ requestBody }: Operation): unknown {
  return requestBody?.content['application/json']?.example;
}
