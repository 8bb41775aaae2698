import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { energy } from 'wildtick';
import { parse } from 'yaml';
import { startServer, type Call } from '../../support/server.ts';
import { exampleOf, expectDocumented, operationsOf, pathFor } from '../contract.ts';
import { garden, lawn } from '../plugins.ts';

test("Redocly has nothing to say about openapi.yaml, or about a document with a user's plugin", async () => {
  const { call } = await startServer({ catalog: [garden, lawn] });
  const folder = await mkdtemp(join(tmpdir(), 'wildtick-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const served = join(folder, 'served.yaml');
  await writeFile(served, (await call('GET', '/openapi.yaml')).body);

  const lint = ['node_modules/@redocly/cli/bin/cli.js', 'lint', 'openapi.yaml', served, '--format=json'];
  const env = { ...process.env, REDOCLY_TELEMETRY: 'off', REDOCLY_SUPPRESS_UPDATE_NOTICE: 'true' };
  const { stdout } = await promisify(execFile)(process.execPath, lint, { env });
  expect(stdout.match(/"problems": \[\]/g), stdout).toHaveLength(2);
});

test('the example of every operation in openapi.yaml works, and gets the documented reply', async () => {
  const server = await startServer({ catalog: [lawn], token: 'full' });
  const { host } = server;
  const call: Call = (method, path, body) => server.call(method, path, body, { authorization: 'Bearer full' });
  for (const operation of operationsOf((await call('GET', '/openapi.yaml')).body)) {
    await host.create({ extends: 'wilds', addPlugins: ['lawn'] }, 'default');
    await host.create({ extends: 'meadow' }, 'example');
    const path = pathFor(operation, 'default', (await host.addPlayer('default', {}, 'hash')).id);
    const body = exampleOf(operation) ?? (operation.requestBody && (await call('GET', path)).body);
    const reply = await call(operation.method, path, body);
    expect(reply.status, operation.operationId).toBeLessThan(300);
    expectDocumented(operation, reply, operation.operationId);
  }
});

test("a user's plugin is in the served document with no further code", async () => {
  const { call } = await startServer({ catalog: [garden, energy.override({ step() {} }, { variant: 'tireless' })] });
  const { schemas } = parse((await call('GET', '/openapi.yaml')).body).components;

  expect(Object.keys(schemas.Creature.properties.garden.properties)).toEqual(['picked', 'mood', 'friend']);
  expect(Object.keys(schemas.CreatureUpdate.properties.garden.properties)).toEqual(['picked', 'mood']);
  expect(schemas.Command.anyOf).toContainEqual({ $ref: '#/components/schemas/GardenPickCommand' });
  expect(schemas.GardenPickCommand.examples).toEqual([{ type: 'garden.pick', creature: 1 }]);
  expect(schemas.GardenPickedEvent.required).toEqual(['type', 'tick', 'seq', 'creature', 'flowers']);
  expect(schemas.GardenFlowerThing.properties.height.type).toBe('number');
  expect(Object.keys(schemas.Settings.properties.garden.properties)).toEqual(['reach', 'bunch']);
  expect(schemas.Scenario.properties.plugins.items.examples).toEqual(
    expect.arrayContaining(['garden', 'energy:tireless']),
  );
});

test('after a reload, the document is that of a server which was started with the new plugins', async () => {
  const [{ call, host }, fresh] = [await startServer({ catalog: [lawn] }), await startServer({ catalog: [garden] })];
  expect((await call('GET', '/openapi.yaml')).body).not.toContain('garden.pick');
  const reload = await host.prepareReload({ catalog: fresh.host.catalog, digests: {} });
  await reload();
  for (const path of ['/openapi.yaml', '/docs/json'])
    expect((await call('GET', path)).body).toEqual((await fresh.call('GET', path)).body);
});

test('no example of a write names the default world', async () => {
  const writes = operationsOf(await readFile('openapi.yaml', 'utf8')).filter(({ method }) => method !== 'GET');
  for (const operation of writes) {
    const examples = [exampleOf(operation), operation.parameters?.map(({ example }) => example)];
    expect(JSON.stringify(examples), operation.operationId).not.toContain('default');
  }
});

test('the document has none of what trips generators: ranges of statuses, and integers without a size', async () => {
  const yaml = await readFile('openapi.yaml', 'utf8');
  for (const { responses } of operationsOf(yaml)) expect(Object.keys(responses).join()).toMatch(/^20\d,400,default$/);
  JSON.stringify(parse(yaml), (key, node) => {
    if (node?.type === 'integer') expect(node.format, key).toBe('int64');
    return node;
  });
  expect(parse(yaml).components.schemas.CreaturePage.properties.creatures.oneOf[0].type).toBe('array');
});
