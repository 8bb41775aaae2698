import { describe, expect, test } from 'vitest';
import { createWorld } from 'wildtick';
import { startServer, type Call } from '../../support/server.ts';
import { garden } from '../plugins.ts';

const ROW = {
  maxCreatures: 6,
  addPlugins: ['garden'],
  creatures: [
    { species: 'voltik', personality: 'bold', x: 0, z: 0 },
    { species: 'embrix', personality: 'lazy', x: 10, z: 0 },
    { species: 'voltik', personality: 'lazy', x: 20, z: 0 },
    { species: 'aqualis', personality: 'timid', x: 30, z: 0 },
  ],
  things: [{ type: 'garden.flower', x: 21, z: 1, height: 2 }],
};

/** Calls the routes under one world with four creatures in a row. */
async function row(): Promise<Call> {
  const { call } = await startServer({ catalog: [garden] });
  await call('PUT', '/v1/worlds/a', ROW);
  return (method, path, body) => call(method, `/v1/worlds/a${path}`, body);
}

describe('filters', () => {
  test('each narrows the list, and they combine', async () => {
    const call = await row();
    const expected = {
      '': [1, 2, 3, 4],
      'ids=4,2,99': [2, 4],
      'ids=4&ids=2': [2, 4],
      'ids=': [],
      'species=voltik,aqualis': [1, 3, 4],
      'personality=lazy': [2, 3],
      'area=5,-1,20.5,1e1': [2, 3],
      'follow=4&radius=10': [3, 4],
      'species=voltik&personality=lazy': [3],
    };
    for (const [query, ids] of Object.entries(expected)) {
      const { body } = await call('GET', `/creatures?fields=id&${query}`);
      expect(body, query).toEqual({ tick: 0, total: ids.length, creatures: ids.map((id) => ({ id })) });
    }
  });

  test('fields take dotted names or a plugin, as rows or as columns, page by page', async () => {
    const call = await row();
    expect((await call('GET', '/creatures?fields=x,energy&limit=1')).body.creatures).toEqual([
      { id: 1, x: 0, energy: { level: 100 } },
    ]);
    expect((await call('GET', '/creatures?fields=x,sleep.asleep&layout=columns&after=1&limit=2')).body).toEqual({
      tick: 0,
      total: 4,
      creatures: { id: [2, 3], x: [10, 20], 'sleep.asleep': [false, false] },
    });
  });

  test.each([
    ['species=voltic', 'Did you mean "voltik"?'],
    ['feilds=x', 'Did you mean "fields"?'],
    ['ids=1.9', 'ids[0]: Expected the id of a creature, got 1.9.'],
    ['ids=0x10', 'got "0x10"'],
    ['radius=1e999&follow=1', 'radius: Expected a number'],
    ['limit=1&limit=2', 'limit: Given twice.'],
    ['follow=1', 'follow and radius go together'],
    ['area=5,0,1,1', 'A minimum is above its maximum.'],
  ])('?%s is refused with the fix', async (query, detail) => {
    const reply = await (await row())('GET', `/creatures?${query}`);
    expect(reply).toMatchObject({ status: 400, body: { code: 'invalid_filter' } });
    expect(reply.body.detail).toContain(detail);
  });
});

describe('one creature', () => {
  test('it is shown as the library shows it', async () => {
    const { body } = await (await row())('GET', '/creatures/2');
    expect(body).toEqual(createWorld(ROW, { catalog: [garden] }).creature(2));
  });

  test('it can be spawned, changed and removed', async () => {
    const call = await row();
    const spawned = await call('POST', '/creatures', { species: 'verdox', count: 2 });
    expect(spawned).toMatchObject({ status: 201, body: { ids: [5, 6] } });
    expect((await call('POST', '/creatures', { species: 'verdox' })).body.code).toBe('creature_limit');
    const changes = { x: -3, energy: { level: 5 }, garden: { mood: 'glad' } };
    expect((await call('PATCH', '/creatures/5', changes)).body).toMatchObject({ id: 5, ...changes });
    expect((await call('DELETE', '/creatures/5')).status).toBe(204);
    for (const method of ['GET', 'PATCH', 'DELETE']) {
      expect(await call(method, '/creatures/5')).toMatchObject({ status: 404, body: { code: 'creature_not_found' } });
    }
  });

  test.each([
    ['{"x": null}', ['x'], 'x: Expected a number from -95 to 95, got null.'],
    ['{"x": "5"}', ['x'], 'x: Expected a number from -95 to 95, got "5". Write it without quotes.'],
    ['{"x": 1e999}', ['x'], 'x: Expected a number from -95 to 95, got Infinity.'],
    ['{"energy": {"levle": 1}}', ['energy', 'levle'], 'energy.levle: Unknown key "levle". Did you mean "level"?'],
    ['{"creature": 2, "x": 1}', ['creature'], 'creature: The route sets this key. Leave it out.'],
    ['[]', [], 'Expected an object, got a list.'],
  ])('the change %s is refused at its own place', async (body, path, detail) => {
    expect(await (await row())('PATCH', '/creatures/1', body)).toMatchObject({ status: 400, body: { path, detail } });
  });
});

describe("a user's plugin", () => {
  test('its commands, events, things and aggregates are served', async () => {
    const call = await row();
    const commands = [1, 1].map((creature) => ({ type: 'garden.pick', creature }));
    expect((await call('POST', '/commands', { commands })).body.results[1]).toEqual({ ok: true, total: 2 });

    const { events } = (await call('GET', '/events?events=garden.picked')).body;
    expect(events).toMatchObject([1, 2].map((seq) => ({ type: 'garden.picked', seq, creature: 1, flowers: 1 })));
    expect((await call('GET', '/events?after=1')).body).toEqual({ events: [events[1]], missed: 0, seq: 2 });
    expect((await call('GET', '/things?follow=3&radius=2')).body.things).toMatchObject(ROW.things);
    expect((await call('GET', '/things?follow=1&radius=2')).body.things).toEqual([]);
    const { fields } = (await call('GET', '/stats?species=voltik')).body;
    expect(fields['garden.picked']).toEqual({ min: 0, max: 2, mean: 1 });
  });

  test('GET /plugins has what a client needs for switches, inputs and an inspector', async () => {
    const { call } = await startServer({ catalog: [garden] });
    const { plugins, core } = (await call('GET', '/v1/plugins')).body;
    const [sleep, own] = ['sleep', 'garden'].map((name) => plugins.find(({ id }: { id: string }) => id === name));
    expect(sleep).toMatchObject({ builtIn: true, default: true, uses: [{ name: 'movement' }, { name: 'energy' }] });
    expect(plugins[0].fields.find(({ name }: { name: string }) => name === 'movement.activity').labels).toContain(
      'sleeping',
    );
    expect(own).toMatchObject({
      builtIn: false,
      default: false,
      fields: [
        { name: 'garden.picked', writable: true, max: 1000 },
        { labels: ['calm', 'glad'] },
        { type: 'creature' },
      ],
      traits: { reach: { default: 2, min: 0, max: 9, species: { voltik: 3 } } },
      settings: { bunch: { type: 'integer', default: 1, minimum: 1, maximum: 10 } },
      things: [{ type: 'garden.flower', color: '#ff00ff', radius: 0.3 }],
      commands: [{ type: 'garden.pick', schema: { required: ['type', 'creature'] } }],
      events: [{ type: 'garden.picked' }],
    });
    expect(core.commands).toMatchObject(
      ['spawn', 'update', 'remove', 'addThings', 'updateThing', 'removeThing'].map((name) => ({
        type: `world.${name}`,
      })),
    );
  });
});

test('a wrong key in a change of a creature is answered with keys that the route takes', async () => {
  const { call } = await startServer();
  await call('PUT', '/v1/worlds/w', { extends: 'meadow' });
  const { body } = await call('PATCH', '/v1/worlds/w/creatures/1', { 'energy.level': 5 });
  expect(body.detail).toContain('Use one of: x, z, heading, hp, energy, stance.');
});

test('so is a wrong key in a change of a thing', async () => {
  const { call } = await startServer();
  await call('PUT', '/v1/worlds/w', { addPlugins: ['collision'] });
  const { body } = await call('PATCH', '/v1/worlds/w/things/1', { somethingElse: 5 });
  const choices = /Use one of: (.*)\.$/.exec(body.detail)![1]!.split(', ');
  expect(choices).toEqual(expect.arrayContaining(['x', 'z', 'open']));
  expect(choices.filter((key) => key === 'type' || key === 'thing')).toEqual([]);
});
