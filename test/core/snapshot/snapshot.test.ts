import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  createWorld,
  defaultPlugins,
  definePlugin,
  energy,
  field,
  movement,
  restoreWorld,
  swap,
  Type,
  WildtickError,
} from 'wildtick';
import { Hasher } from '../../../src/core/storage/hash.ts';
import { thrownBy } from '../../support/worlds.ts';

const creatures = [{ species: 'embrix', count: 3 }];

function busyMeadow() {
  const world = createWorld({ extends: 'meadow', seed: 5 });
  world.sendAll([
    { type: 'flee.scare', creature: 1, x: 0, z: 0 },
    { type: 'sleep.start', creature: 2, seconds: 5 },
    { type: 'world.remove', creature: 3 },
    { type: 'stance.key', creature: 4, key: 'prone', action: 'down' },
  ]);
  world.step(4);
  return world;
}

test('a world restored in a new process, mid-sprint, mid-sleep, mid-hold and after a removal, has the same future', () => {
  const world = busyMeadow();
  const program = `
    import { readFileSync } from 'node:fs';
    import { restoreWorld } from 'wildtick';
    const world = restoreWorld(readFileSync(0));
    world.send({ type: 'stance.key', creature: 4, key: 'prone', action: 'up' });
    console.log(Array.from({ length: 500 }, () => (world.step(), world.hash())).join());`;
  const there = execFileSync(process.execPath, ['--input-type=module', '-e', program], {
    input: world.snapshot(),
    encoding: 'utf8',
  });
  world.send({ type: 'stance.key', creature: 4, key: 'prone', action: 'up' });
  expect(there.trim().split(',')).toEqual(Array.from({ length: 500 }, () => (world.step(), world.hash())));
});

test('a snapshot opens from any offset in a buffer, and is not shared with the world', () => {
  const world = busyMeadow();
  const bytes = Buffer.concat([Buffer.of(0), world.snapshot()]).subarray(1);
  const restored = restoreWorld(bytes);
  bytes.fill(0);
  expect([restored.hash(), restored.scenario]).toEqual([world.hash(), world.scenario]);
});

test("a snapshot of a user's plugin needs that plugin", () => {
  const tireless = energy.override({ step() {} });
  const shadow = definePlugin(energy.declaration, {});
  for (const plugin of [tireless, shadow]) {
    const bytes = createWorld({ plugins: swap(defaultPlugins, plugin) }).snapshot();
    expect(thrownBy(() => restoreWorld(bytes))).toMatchObject({
      code: 'plugin_missing',
      details: { plugin: plugin.id },
    });
    expect(restoreWorld(bytes, { catalog: [plugin] }).plugins).toContain(plugin.id);
  }
});

describe('the hash', () => {
  const keeper = definePlugin(
    {
      name: 'keeper',
      fields: { secret: field.number({ internal: true }) },
      state: { count: Type.Integer({ default: 0 }) },
      things: { stone: {} },
      commands: { field: {}, state: {}, dice: {}, worldDice: {}, thing: {} },
    },
    {
      commands: {
        field: ({ fields }) => void (fields.secret[2] = 5e-324),
        state: ({ state }) => void state.count++,
        dice: ({ random }) => void random(1),
        worldDice: ({ random }) => void random(),
        thing: ({ things }) => things.stone.spawn({ x: 0, z: 0 }),
      },
    },
  );

  test.each(Object.keys(keeper.declaration.commands))('covers a change of %s, and a snapshot keeps it', (name) => {
    const world = createWorld({ plugins: [keeper], creatures });
    const before = world.hash();
    world.send({ type: `keeper.${name}` });
    expect(world.hash()).not.toBe(before);
    expect(restoreWorld(world.snapshot(), { catalog: [keeper] }).hash()).toBe(world.hash());
  });
});

describe('upgrades', () => {
  const old = definePlugin(
    {
      name: 'thirst',
      fields: { percent: field.number({ initial: 40 }), mood: field.choice(['calm', 'cross', 'wild']) },
      traits: { rate: { default: 1 } },
      state: { wells: Type.Integer({ default: 2 }), gone: Type.Boolean({ default: true }) },
    },
    { spawn: ({ fields }, i) => void (fields.mood[i] = i) },
  );
  const current = definePlugin(
    {
      name: 'thirst',
      version: 2,
      fields: {
        share: field.number(),
        mood: field.choice(['happy', 'wild', 'calm']),
        cups: field.integer({ initial: 3 }),
      },
      traits: { rate: { default: 9 } },
      state: { wells: Type.Integer({ default: 0 }) },
    },
    {
      migrate({ count, fields, state }, saved) {
        for (let i = 0; i < count; i++) fields.share[i] = saved.fields.percent[i] / 100 + state.wells * saved.version;
      },
    },
  );

  test('fields and labels are matched by name, new ones start afresh, and migrate does the rest', () => {
    const world = restoreWorld(createWorld({ plugins: [old], creatures }).snapshot(), { catalog: [current] });
    expect(world.creatures().map(({ thirst }) => thirst)).toEqual(
      ['calm', 'happy', 'wild'].map((mood) => ({ share: 2.4, mood, cups: 3 })),
    );
  });

  test('a restored world keeps the defaults that it was made with', () => {
    const world = restoreWorld(createWorld({ plugins: [old] }).snapshot(), { catalog: [current] });
    expect(world.scenario.settings.thirst).toEqual({ rate: 1 });
  });

  test('data of a newer plugin is refused', () => {
    const bytes = createWorld({ plugins: [current] }).snapshot();
    expect(thrownBy(() => restoreWorld(bytes, { catalog: [old] }))).toMatchObject({ code: 'format_too_new' });
  });
});

describe('bad bytes', () => {
  const small = () => createWorld({ plugins: [movement], creatures }).snapshot();
  const resealed = (bytes) => {
    bytes.set(Buffer.from(new Hasher().bytes(bytes.subarray(0, -16)).digest()), bytes.length - 16);
    return bytes;
  };

  test.each([
    ['nothing', () => new Uint8Array(), 'invalid_snapshot'],
    ['text', () => 'WILDTICK and more text', 'invalid_snapshot'],
    ['a cut', () => small().subarray(0, -9), 'invalid_snapshot'],
    [
      'a flipped bit',
      () => small().map((byte, at, { length }) => (at === length - 40 ? byte ^ 1 : byte)),
      'invalid_snapshot',
    ],
    ['a newer format', () => small().fill(3, 8, 9), 'format_too_new'],
    [
      'a count that the bytes do not hold',
      () =>
        resealed(
          Buffer.from(
            Buffer.from(small()).toString('latin1').replace('"creatures","count":3', '"creatures","count":9'),
            'latin1',
          ),
        ),
      'invalid_snapshot',
    ],
  ])('%s is refused', (_, bytes, code) => {
    expect(thrownBy(() => restoreWorld(bytes()))).toMatchObject({ code });
  });

  test('changed bytes under a matching checksum give a world that steps, or a clean error', () => {
    const original = small();
    const outcomes = new Set();
    const edit = fc.tuple(fc.nat(original.length - 17), fc.oneof(fc.nat(255), fc.integer({ min: 48, max: 57 })));
    const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 2 }), (edits) => {
      const bytes = original.slice();
      for (const [at, byte] of edits) bytes[at] = byte;
      try {
        const world = restoreWorld(resealed(bytes));
        world.step(3);
        outcomes.add(world.creatures().length);
      } catch (error) {
        expect(error).toBeInstanceOf(WildtickError);
        outcomes.add(error.code);
      }
    });
    fc.assert(property, { seed: 4, numRuns: 800, unbiased: true });
    expect([...outcomes]).toEqual(expect.arrayContaining([3, 'invalid_snapshot']));
  });
});
