import { expect, test } from 'vitest';
import { command, createWorld, Creature, definePlugin, field, sleep, Type } from 'wildtick';
import { lone, thrownBy } from '../../support/worlds.ts';

test.each([
  [null, 'Expected a command such as'],
  [{ type: 'flee.scar' }, 'type: Unknown command "flee.scar". Did you mean "flee.scare"?'],
  [{ type: 'flee.scare', creature: 1, x: null, z: 0 }, 'x: Expected a number from -1000000 to 1000000, got null.'],
  [{ type: 'flee.scare', creature: 1, x: '5', z: 0 }, 'Write it without quotes.'],
  [{ type: 'flee.scare', creature: 1, x: Infinity, z: 0 }, 'x: Expected a number'],
  [{ type: 'flee.scare', creature: 1.5, x: 0, z: 0 }, 'creature: Expected the id of a creature, got 1.5.'],
  [{ type: 'flee.scare', creature: 1, x: 0 }, 'z: Missing.'],
  [{ type: 'flee.scare', creature: 1, x: 0, z: 0, minDistanse: 1 }, 'Did you mean "minDistance"?'],
  [{ type: 'stance.key', creature: 1, key: 'croutch', action: 'tap' }, 'Did you mean "crouch"?'],
  [
    { type: 'world.update', creature: 1, energy: { level: 101 } },
    'energy.level: Expected a number from 0 to 100, got 101.',
  ],
  [{ type: 'world.update', creature: 1, stance: { current: 'prone' } }, 'stance.current: Unknown key'],
  [{ type: 'world.update', creature: 1, x: 96 }, 'x: Expected a number from -95 to 95'],
  [{ type: 'world.spawn', species: 'constructor' }, 'species: "constructor" is not known here.'],
  [JSON.parse('{"type":"world.remove","creature":1,"__proto__":{}}'), 'Unknown key "__proto__"'],
])('%j is malformed, and changes nothing', (malformed, message) => {
  const { world } = lone();
  const before = world.hash();
  expect(thrownBy(() => world.send(malformed))).toMatchObject({
    code: 'invalid_command',
    message: expect.stringContaining(message),
  });
  expect(world.hash()).toBe(before);
});

test('one malformed command refuses its whole batch', () => {
  const { world } = lone();
  expect(() => world.sendAll([{ type: 'world.remove', creature: 1 }, { type: 'world.remove' }])).toThrow(
    '[1].creature: Missing.',
  );
  expect(world.creatureCount).toBe(1);
});

test('world.update sets the writable fields, and they read back as given', () => {
  const { me, send } = lone();
  const values = { x: 1.5, z: -2, heading: 2.25, hp: 7, energy: { level: 30 }, stance: { base: 'prone' } };
  expect(send('world.update', values)).toEqual({ ok: true });
  expect(me()).toMatchObject({ ...values, stance: { base: 'prone', current: 'prone' } });
});

test('more HP than the species has is refused', () => {
  const { me, send } = lone();
  expect(send('world.update', { x: 5, hp: 81 })).toMatchObject({ ok: false, code: 'out_of_range' });
  expect(me()).toMatchObject({ x: 0, hp: 80 });
});

test('−0 enters as 0', () => {
  const [plus, minus] = [0, -0].map((zero) => {
    const { world, send } = lone({ x: zero });
    send('movement.goTo', { x: zero, z: -9 });
    return world.hash();
  });
  expect(minus).toBe(plus);
});

test('defaults are filled in, and a result names creatures by id', () => {
  const bank = definePlugin(
    {
      name: 'bank',
      fields: { coins: field.integer() },
      commands: {
        pay: command({ creature: Creature, coins: Type.Integer({ default: 7 }) }, { returns: { payee: Creature } }),
        audit: {},
      },
    },
    {
      commands: { pay: ({ fields }, { creature, coins }) => ((fields.coins[creature] += coins), { payee: creature }) },
    },
  );
  const world = createWorld({ plugins: [bank], creatures: [{ species: 'embrix', count: 3 }] });
  expect(world.send({ type: 'bank.pay', creature: 3 })).toEqual({ ok: true, payee: 3 });
  expect(world.creature(3).bank.coins).toBe(7);
  expect(world.send({ type: 'bank.audit' })).toMatchObject({ ok: false, code: 'not_implemented' });
});

test.each([-1, 1.5, NaN, '3'])('%j is no number of ticks', (ticks) => {
  expect(thrownBy(() => createWorld().step(ticks))).toMatchObject({ code: 'invalid_argument' });
});

test('a creature in a union is translated by the branch that fits', () => {
  const to = Type.Union([
    Type.Object({ friend: Creature }),
    Type.Object({ foe: Creature }),
    Type.Object({ friend: Type.String() }),
  ]);
  const mail = definePlugin(
    { name: 'mail', commands: { post: { to } } },
    { commands: { post: ({ id }, { to }) => ({ reached: id[to.friend ?? to.foe] }) } },
  );
  const world = createWorld({ plugins: [mail], creatures: [{ species: 'embrix', count: 3 }] });
  const results = [{ friend: 2 }, { foe: 1 }, { foe: 99 }].map((to) => world.send({ type: 'mail.post', to }));
  expect(results).toMatchObject([{ reached: 2 }, { reached: 1 }, { code: 'creature_not_found' }]);
});

test('a creature where it cannot be translated is refused in the declaration', () => {
  const to = Type.Intersect([Type.Object({ friend: Creature }), Type.Object({ note: Type.String() })]);
  expect(() => createWorld({ plugins: [definePlugin({ name: 'mail', commands: { post: { to } } })] })).toThrow(
    'a Creature may stand only',
  );
});

test('neither a result nor an event shares anything with the state', () => {
  const path = Type.Array(Type.Number(), { default: [] });
  const scout = definePlugin(
    { name: 'scout', commands: { report: {} }, events: { found: { path } }, state: { path } },
    { commands: { report: ({ state, emit }) => (emit('found', { path: [1] }), { path: state.path }) } },
  );
  const map = definePlugin(
    { name: 'map', uses: { scout }, state: { path } },
    { on: { 'scout.found': ({ state }, event) => void (state.path = event.path) } },
  );
  const world = createWorld({ plugins: [scout, map] });
  const result = world.send({ type: 'scout.report' });
  const before = world.hash();
  for (const { path } of [result, ...world.step(0).events]) path.push(9);
  expect(world.hash()).toBe(before);
});

test('a refusal that a handler passes on stays a refusal, and a result that breaks its schema fails the world', () => {
  const nanny = definePlugin(
    {
      name: 'nanny',
      uses: { sleep },
      commands: { wake: { creature: Creature }, count: command({}, { returns: { sheep: Type.Number() } }) },
    },
    { commands: { wake: ({ uses }, args) => uses.sleep.send('interrupt', args), count: () => ({ sheep: NaN }) } },
  );
  const { world, send } = lone({}, { addPlugins: [nanny] });
  expect(send('nanny.wake')).toMatchObject({ ok: false, code: 'not_asleep' });
  expect(thrownBy(() => world.send({ type: 'nanny.count' }))).toMatchObject({
    code: 'plugin_failed',
    details: { plugin: 'nanny' },
  });
});
