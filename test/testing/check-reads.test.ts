import { describe, expect, it } from 'vitest';
import { Creature, definePlugin, field, layer, query, Type } from 'wildtick';
import { checkPlugin } from 'wildtick/testing';
import { thrownBy } from '../support/worlds.ts';

const QUICK = {
  scenario: { terrain: { halfSize: 10, scatter: { tree: 9 } }, creatures: [{ species: 'voltik', count: 20 }] },
  ticks: 45,
  soakTicks: 0,
};

const declaration = {
  name: 'probe',
  fields: { total: field.number(), name: field.json(Type.String()) },
  state: { asked: Type.Integer({ default: 0 }) },
  layers: { heat: layer(field.number({ min: 0, max: 1 }), { cell: 5 }) },
  reports: { count: Type.Integer() },
  queries: { look: query({ creature: Creature }, { returns: { value: Type.Number() } }) },
};
const SOUND = {
  prepare: () => ({ calls: 0 }),
  report: ({ count }) => ({ count }),
  queries: { look: () => ({ value: 1 }) },
};

const check = (hooks, parts = {}) =>
  checkPlugin(definePlugin({ ...declaration, ...parts }, { ...SOUND, ...hooks }), QUICK);
const look = (handler) => ({ queries: { look: handler } });
const fails = (hooks, problem, parts) =>
  expect(thrownBy(() => check(hooks, parts))).toMatchObject({
    code: 'check_failed',
    message: expect.stringMatching(problem),
    details: { plugin: 'probe' },
  });

it.for([
  [
    'a query that writes a field',
    look(({ fields }, { creature }) => ({ value: ++fields.total[creature] })),
    /query .*probe.look.* changes probe.total of creature/,
  ],
  [
    'a query that writes a layer',
    look(({ layers }) => ({ value: (layers.heat.values[3] = 1) })),
    /changes probe.heat\[3\]/,
  ],
  ['a query that draws', look(({ random }) => ({ value: random() })), /cannot call random/],
  ['a query that counts in its cache', look(({ cache }) => ({ value: cache.calls++ })), /differs after a restore/],
  ['a query without a handler', { queries: {} }, /has no handler/],
  [
    'a report that writes state',
    { report: ({ state }) => ({ count: ++state.asked }) },
    /its report changes probe.state.asked/,
  ],
  ['reports without a hook', { report: undefined }, /has no hook report/],
  ['a layer out of range', { step: ({ layers }) => void (layers.heat.values[2] = 3) }, /probe.heat\[2\] is 3/],
  [
    'a JSON field that breaks its schema',
    { step: ({ fields }) => void (fields.name[0] = 3) },
    /probe.name of creature 1 breaks its schema/,
  ],
])('finds %s', ([, hooks, problem]) => fails(hooks, problem));

it('finds an option that does nothing', () => {
  fails({}, /option max does nothing in the flag field "on"/, { fields: { on: field.flag({ max: 1 }) } });
});

describe('a list that a later call has reused', () => {
  const loops = {
    'for of': (list, body) => {
      for (const item of list) body(item);
    },
    index: (list, body) => {
      for (let n = 0; n < list.length; n++) body(list[n]);
    },
    forEach: (list, body) => list.forEach(body),
  };
  const searches = {
    near: ({ near, x, z }, i) => near(x[i], z[i], 5),
    nearNow: ({ nearNow, x, z }, i) => nearNow(x[i], z[i], 5),
    neighbours: ({ layers }, i) => layers.heat.neighbours(i % 16),
    'terrain.near': ({ terrain, x, z }, i) => terrain.near(x[i], z[i], 9),
  };
  const nested = (loop, search, keep = (list) => list) => ({
    step: (context) => loop(keep(search(context, 0)), (i) => void search(context, i + 1).length),
  });

  it.for(Object.keys(loops))('is named in a loop by %s', (name) => {
    fails(nested(loops[name], searches.near), /in step it reads a list that a later call has reused/);
  });

  it.for(Object.keys(searches))('is named for %s, and a copy of it passes', (name) => {
    fails(nested(loops.index, searches[name]), /later call has reused/);
    check(nested(loops.index, searches[name], (list) => list.slice()));
  });
});
