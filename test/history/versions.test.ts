// A rule can change without costing anybody a recording or a history.
import { describe, expect, test } from 'vitest';
import { command, createWorld, definePlugin, event, field, layer, restoreWorld, Type } from 'wildtick';
import { coded, hashOf, openHost } from '../host/support.ts';
import { folderWith } from '../support/cli.ts';
import { thrownBy } from '../support/worlds.ts';

const first = {
  name: 'tally',
  fields: { total: field.integer(), mood: field.choice({ calm: {} }, { open: true }) },
  commands: { add: { amount: Type.Integer() } },
};
const add = ({ fields }, { amount }) => void (fields.total[0] += amount);
/** Counts 1 a tick. */
const v1 = definePlugin(first, { step: ({ fields }) => void fields.total[0]++, commands: { add } });

const second = {
  ...first,
  version: 2,
  oldestVersion: 1,
  fields: {
    ...first.fields,
    mood: field.choice({ calm: {}, wild: { since: 2 } }, { open: true }),
    bonus: field.number({ initial: 1, since: 2 }),
    tag: field.json(Type.String(), { since: 2 }),
  },
  traits: { greed: { default: 3, since: 2 } },
  settings: { pace: Type.Integer({ default: 10, since: 2 }) },
  state: { upgrades: Type.Integer({ default: 0, since: 2 }) },
  things: { coin: { since: 2 } },
  layers: { dust: layer(field.flag(), { cell: 50, since: 2 }) },
  commands: { ...first.commands, clear: command({}, { since: 2 }) },
  events: { cleared: event({}, { since: 2 }) },
};
/** Counts 10 a tick. */
const v2 = definePlugin(second, {
  prepare: ({ version, settings }) => (version === 1 ? 1 : settings.pace),
  step: ({ fields, cache }) => void (fields.total[0] += cache),
  migrate: ({ state }) => void state.upgrades++,
  commands: { add, clear: ({ fields }) => void (fields.total[0] = 0) },
});

const SCENARIO = { plugins: ['tally'], creatures: [{ species: 'voltik' }] };
const worldOf = (...plugins) => createWorld({ ...SCENARIO, plugins });
const totalOf = async (host, id = 'a') => (await host.creature(id, 1)).tally.total;

describe('what is marked with since', () => {
  const moody = (tally) =>
    definePlugin(
      { name: 'moody', uses: { tally }, labels: { tally: { mood: ['sad'] } } },
      { spawn: ({ uses: { tally } }, i) => void (tally.fields.mood[i] = tally.codes.mood.sad) },
    );

  test('leaves the hash alone while it is unused', () => {
    expect(worldOf(v2, moody(v2)).hash()).toBe(worldOf(v1, moody(v1)).hash());
  });

  test.for([
    ({ fields }) => (fields.bonus[0] = 2),
    ({ fields }) => (fields.tag[0] = 'x'),
    ({ state }) => (state.upgrades = 1),
    ({ things }) => things.coin.spawn({ x: 0, z: 0 }),
    ({ layers }) => (layers.dust.values[0] = 1),
  ])('counts in the hash once it is used, case %#', (start) => {
    expect(worldOf(v2.override({ start })).hash()).not.toBe(worldOf(v2).hash());
  });

  test('is not demanded of a replacement, where it takes its default and does not show', () => {
    let seen;
    const step = ({ uses: { tally } }) => {
      const { fields, traits, settings, state, things, layers, codes, send } = tally;
      seen = [
        fields.bonus[0],
        traits.greed[0],
        settings.pace,
        state.upgrades,
        things.coin.count,
        layers.dust.columns,
        codes.mood.wild,
        send('clear', {}).code,
      ];
    };
    const world = worldOf(v1, definePlugin({ name: 'user', uses: { tally: v2 } }, { step }));
    world.step();
    expect(seen).toEqual([1, 3, 10, 0, 0, 4, 1, 'not_implemented']);
    expect(world.creature(1).tally).toEqual({ total: 1, mood: 'calm' });
    expect(world.fork({ settings: {} }).step(0).events).toEqual([]);
    const older = worldOf(v1, definePlugin({ name: 'user', uses: { tally: v1 } }));
    older.step();
    expect(world.hash()).toBe(older.hash());
  });

  test.for([
    [{ oldestVersion: 3 }, 'oldestVersion must be a whole number from 1 to its version, 2'],
    [{ fields: { late: field.flag({ since: 3 }) } }, 'The since of fields.late must be'],
  ])('must be a version that the plugin has reached, case %#', ([changes, problem]) => {
    expect(() => worldOf(definePlugin({ ...second, ...changes }))).toThrow(problem);
  });
});

describe('an old snapshot', () => {
  const snapshot = worldOf(v1).snapshot();
  const totalAfterStep = (world) => (world.step(), world.creature(1).tally.total);

  test('goes on under the newest rules, or under its own if asked, but its forks do not', () => {
    expect(totalAfterStep(restoreWorld(snapshot, { catalog: [v2] }))).toBe(10);
    const saved = restoreWorld(snapshot, { catalog: [v2], versions: 'saved' });
    expect(saved.hash()).toBe(worldOf(v1).hash());
    expect(saved.send({ type: 'tally.clear' })).toMatchObject({ code: 'not_implemented' });
    expect([saved.fork(), restoreWorld(saved.snapshot(), { catalog: [v1] }), saved].map(totalAfterStep)).toEqual([
      10, 1, 1,
    ]);
  });

  test('cannot keep rules that its plugin has dropped', () => {
    const catalog = [definePlugin({ ...second, oldestVersion: 2 })];
    expect(thrownBy(() => restoreWorld(snapshot, { catalog, versions: 'saved' }))).toMatchObject(
      coded('plugin_missing', 'needs version 1 of "tally"'),
    );
  });
});

describe('a history that version 1 wrote', () => {
  /** 150 ticks, with 1000 added at tick 20. */
  async function written() {
    const data = folderWith();
    const old = await openHost({ data, plugins: [v1] });
    await old.create(SCENARIO, 'a');
    await old.step('a', { ticks: 20 });
    await old.step('a', { ticks: 130, commands: [{ type: 'tally.add', amount: 1000 }] });
    const [recording, hash] = [await old.recording('a'), await hashOf(old)];
    await old.close();
    return { data, recording, hash, host: await openHost({ data, plugins: [v2] }) };
  }

  test('is kept whole at a restart, goes on under version 2, and replays under each in turn', async () => {
    const { host, hash } = await written();
    expect(await host.info('a')).toMatchObject({ tick: 150, oldestTick: 0 });
    expect([(await host.info('a')).upgrade, await hashOf(host)]).toEqual([undefined, hash]);
    await host.step('a', { ticks: 100 });
    expect(await totalOf(host)).toBe(2150);

    await host.openRecording('b', await host.recording('a'));
    await host.step('b', { ticks: 149 });
    expect(await totalOf(host, 'b')).toBe(1149);
    await host.step('b', { ticks: 101 });
    expect(await hashOf(host, 'b')).toBe(await hashOf(host));
  });

  test('can be rewound into and forked, and each goes on under version 2', async () => {
    const { host, data } = await written();
    await host.fork('a', { id: 'b', tick: 30 });
    await host.rewind('a', 30);
    expect(await totalOf(host)).toBe(1030);
    for (const id of ['a', 'b']) await host.step(id, { ticks: 2 });
    expect([await totalOf(host), await hashOf(host)]).toEqual([1050, await hashOf(host, 'b')]);
    await host.close();
    const again = await openHost({ data, plugins: [v2] });
    expect(await totalOf(again)).toBe(1050);
    await again.rewind('a', 10);
    expect(await totalOf(again)).toBe(10);
  });

  test('plays as a recording past a refused command, and branches under version 2 at one that is accepted', async () => {
    const { host, recording } = await written();
    await host.openRecording('b', recording);
    await host.step('b', { ticks: 5, commands: [{ type: 'world.remove', creature: 9 }] });
    expect([await totalOf(host, 'b'), (await host.info('b')).lastTick]).toEqual([5, 150]);
    await host.step('b', { ticks: 1, commands: [{ type: 'tally.clear' }] });
    expect([await totalOf(host, 'b'), (await host.info('b')).lastTick]).toEqual([10, undefined]);
  });
});
