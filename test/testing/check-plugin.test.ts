import { describe, expect, it, onTestFinished, vi } from 'vitest';
import {
  command,
  Coordinate,
  Creature,
  defaultPlugins,
  definePlugin,
  energy,
  field,
  movement,
  optional,
  sleep,
  Type,
  WildtickError,
  type AnyPlugin,
  type Hooks,
} from 'wildtick';
import { checkPlugin, spy, stub, withRandom, type CheckOptions } from 'wildtick/testing';

const QUICK: CheckOptions = { scenario: { creatures: [{ species: 'voltik', count: 5 }] }, ticks: 100, soakTicks: 0 };

const declaration = {
  name: 'broken',
  fields: {
    level: field.number({ min: 0, max: 100 }),
    free: field.number(),
    on: field.flag(),
    mood: field.choice(['calm', 'wild']),
    friend: field.creature(),
  },
  state: { total: Type.Number({ default: 0 }), memo: Type.Any({ default: {} }) },
  things: { seed: { fields: { size: field.number({ max: 1 }) } } },
  commands: { poke: { creature: Creature, amount: Type.Number({ minimum: 0 }), x: Coordinate, z: Coordinate } },
  events: { poked: { value: Type.Number() } },
} as const;

type Broken = Hooks<typeof declaration, { count: number }>;

function broken(hooks: Broken): AnyPlugin {
  return definePlugin(declaration, { prepare: () => ({ count: 0 }), commands: { poke() {} }, ...hooks });
}

/** A plugin that does something at tick 7. */
function atSeven(deed: NonNullable<Broken['step']>): AnyPlugin {
  return broken({ step: (context) => void (context.tick === 7 && deed(context)) });
}

function onPoke(poke: NonNullable<NonNullable<Broken['commands']>['poke']>): AnyPlugin {
  return broken({ commands: { poke } });
}

function faultOf(plugin: AnyPlugin, options?: CheckOptions) {
  try {
    checkPlugin(plugin, { ...QUICK, ...options });
  } catch (error) {
    if (!(error instanceof WildtickError) || error.code !== 'check_failed') throw error;
    const { plugin: name, tick, field: place = '' } = error.details;
    expect(error.message).toContain(`Plugin "${name}" fails its check at tick ${tick}: `);
    expect(error.message).toContain(place);
    return { ...error.details, message: error.message };
  }
  throw new Error('The plugin passed.');
}

const saying = (text: string): unknown => expect.stringContaining(text);

describe('a sound plugin passes', () => {
  it.for(defaultPlugins)('$name', (plugin) => {
    expect(checkPlugin(plugin, { soakTicks: 3000 })).toBeUndefined();
  });

  it('as do a stub, fixed draws, and a cache that is only scratch space', () => {
    const scratch = broken({ step: ({ cache, tick, fields }) => void (fields.free[0] = cache.count = tick) });
    for (const plugin of [stub(movement), withRandom(sleep, [0.1, 0.9]), scratch]) {
      expect(checkPlugin(plugin, QUICK)).toBeUndefined();
    }
  });

  it('even one whose creatures double on every tick', () => {
    const breeder = broken({ step: ({ count, spawn }) => void (count > 0 && spawn({ species: 'voltik', count })) });
    expect(checkPlugin(breeder, QUICK)).toBeUndefined();
  });
});

describe('state outside the world', () => {
  const message = saying('keeps state outside the world');

  it('in a variable', () => {
    let calls = 0;
    const plugin = atSeven(({ fields }) => (fields.free[2] = ++calls));
    expect(faultOf(plugin)).toMatchObject({ plugin: 'broken', field: 'broken.free', creature: 3, tick: 7, message });
  });

  it('in a spawn hook', () => {
    let born = 0;
    const plugin = broken({ spawn: ({ fields }, i) => void (fields.free[i] = born++) });
    expect(faultOf(plugin)).toMatchObject({ field: 'broken.free', tick: 0, message });
  });

  it('that only a later world meets', () => {
    let latest = 0;
    const plugin = broken({ step: ({ tick, fields }) => void (fields.free[0] = latest = Math.max(latest, tick)) });
    expect(faultOf(plugin)).toMatchObject({ field: 'broken.free', tick: 1, message });
  });

  it('that shows only in an event or in the result of a command', () => {
    let calls = 0;
    expect(faultOf(atSeven(({ emit }) => emit('poked', { value: ++calls })))).toMatchObject({ tick: 7, message });
    expect(faultOf(onPoke(() => ({ calls: ++calls })))).toMatchObject({ plugin: 'broken', message });
  });
});

describe('the platform', () => {
  it.for([
    ['Math.random', () => Math.random()],
    ['Date.now', () => Date.now()],
    ['Date', () => new Date().getTime()],
    ['performance.now', () => performance.now()],
    ['process.hrtime.bigint', () => Number(process.hrtime.bigint())],
    ['crypto.getRandomValues', () => crypto.getRandomValues(new Uint32Array(1))[0]!],
    ['Math.pow', () => Math.pow(1.1, 2.5)],
  ] as const)('%s', ([name, read]) => {
    expect(faultOf(atSeven(({ fields }) => (fields.free[0] = read())))).toMatchObject({
      plugin: 'broken',
      field: 'broken.free',
      tick: 7,
      message: saying(`calls ${name}() in step`),
    });
  });

  it('even where the answer changes nothing in this run', () => {
    const rare = atSeven(({ fields }) => Math.random() < 0 && (fields.on[0] = 1));
    expect(faultOf(rare)).toMatchObject({ tick: 7, message: saying('Math.random') });
  });

  it('but not a fixed date, nor inexact maths where that is allowed', () => {
    const plugin = atSeven(({ fields }) => (fields.free[0] = Math.exp(new Date(1).getTime())));
    expect(checkPlugin(plugin, { ...QUICK, allowPlatformMath: true })).toBeUndefined();
  });

  it('nor the clock of a console that a hook logs to', () => {
    const log = vi.spyOn(console, 'log').mockImplementation(() => void Date.now());
    onTestFinished(() => log.mockRestore());
    checkPlugin(
      atSeven(() => console.log('here')),
      QUICK,
    );
    expect(log).toHaveBeenCalledWith('here');
  });

  it('is as it was after a check that failed', () => {
    const functions = () => [Math.random, Math.sin, Date, Date.now, performance.now, process.hrtime];
    const before = functions();
    faultOf(atSeven(() => Math.random()));
    functions().forEach((now, n) => expect(now).toBe(before[n]));
  });
});

describe('bad values', () => {
  it.for<[string, string, NonNullable<Broken['step']>]>([
    ['broken.free', 'is NaN', ({ fields }) => (fields.free[1] = NaN)],
    ['x', 'is Infinity', ({ x }) => (x[1] = Infinity)],
    ['broken.level', 'is -1, below its minimum of 0', ({ fields }) => (fields.level[1] = -1)],
    ['broken.on', 'is 2, above its maximum of 1', ({ fields }) => (fields.on[1] = 2)],
    ['broken.mood', 'is 2, above its maximum of 1', ({ fields }) => (fields.mood[1] = 2)],
    ['broken.friend', 'is 5, which is neither NONE nor a slot', ({ fields, id }) => (fields.friend[1] = id[4]!)],
    ['hp', 'is 71, outside 0 to its maxHp of 70', ({ hp }) => hp[1]!++],
    ['facingX', 'no unit vector', ({ facingX }) => (facingX[1] = 2)],
    ['broken.state.total', 'breaks its schema', ({ state }) => (state.total = NaN)],
    ['broken.seed.size', 'of thing 1 is 2', ({ things }) => things.seed.spawn({ x: 0, z: 0, size: 2 })],
  ])('%s %s', ([place, problem, deed]) => {
    expect(faultOf(atSeven(deed))).toMatchObject({ plugin: 'broken', field: place, tick: 7, message: saying(problem) });
  });

  it('one that drifts out of range long after the comparison', () => {
    const plugin = broken({ step: ({ fields }) => void (fields.level[0]! += 1 / 16) });
    expect(faultOf(plugin, { soakTicks: 2000 })).toMatchObject({ field: 'broken.level' });
  });

  it("in another plugin's field, which is blamed on the one that wrote it", () => {
    const vampire = definePlugin(
      { name: 'vampire', uses: { energy } },
      { step: ({ uses }) => void (uses.energy.fields.level[0]! -= 60) },
    );
    expect(faultOf(vampire)).toMatchObject({ plugin: 'vampire', field: 'energy.level', creature: 1, tick: 2 });
  });

  it('in a world without creatures', () => {
    const plugin = broken({ step: ({ state, count }) => void (state.total = 1 / count) });
    expect(faultOf(plugin, { ticks: 10 })).toMatchObject({ tick: 1, message: saying('starts without creatures') });
  });
});

describe('a future that differs after a restore', () => {
  const message = saying('its future differs after a restore');

  it('because of a count in the cache', () => {
    const plugin = broken({ step: ({ cache, fields }) => void (++cache.count === 60 && (fields.on[0] = 1)) });
    expect(faultOf(plugin)).toMatchObject({ plugin: 'broken', field: 'broken.on', tick: 60, message });
  });

  it('because state holds what JSON cannot', () => {
    const plugin = broken({
      step({ tick, state }) {
        if (tick === 1) state.memo = new Set();
        state.memo.add(tick);
      },
    });
    expect(faultOf(plugin)).toMatchObject({
      plugin: 'broken',
      message: expect.stringContaining('broken.state.memo is a Set'),
    });
  });
});

describe('a command', () => {
  it('that crashes on valid input', () => {
    const plugin = onPoke((_, { amount }) => ({ text: (1).toFixed(amount) }));
    const message = expect.stringMatching(
      /crashes in broken.poke on the valid command \{"type":"broken.poke".*toFixed/,
    );
    expect(faultOf(plugin)).toMatchObject({ plugin: 'broken', hook: 'broken.poke', message });
  });

  it('that overflows on the largest valid number', () => {
    const plugin = onPoke(({ fields }, { creature, amount }) => void (fields.free[creature] = amount * 2));
    expect(faultOf(plugin)).toMatchObject({ field: 'broken.free', message: saying('is Infinity, after the valid') });
  });

  it('that divides by the distance to a point on the creature', () => {
    const plugin = onPoke(({ x, fields }, point) => {
      const away = x[point.creature]! - point.x;
      fields.free[point.creature] = away / Math.abs(away);
    });
    expect(faultOf(plugin)).toMatchObject({ field: 'broken.free', message: saying('is NaN') });
  });

  it.for<[string, NonNullable<Broken['step']>]>([
    ['changes broken.free of creature 1 from 0 to 1', ({ fields }) => fields.free[0]!++],
    ['changes broken.state.total', ({ state }) => state.total++],
    ['changes broken#dice', ({ random }) => random(0)],
    ['emits broken.poked', ({ emit }) => emit('poked', { value: 1 })],
    ['changes id of creature 1', ({ remove }) => remove(0)],
  ])('that %s before it refuses', ([deed, act]) => {
    const plugin = onPoke((context) => (act(context), context.refuse('no', 'No.')));
    expect(faultOf(plugin).message).toMatch(new RegExp(`it ${deed}.* and then refuses \\{"type":"broken.poke"`));
  });

  it('that has no handler', () => {
    expect(faultOf(broken({ commands: {} })).message).toContain('declares broken.poke, but has no handler');
  });

  it('whose arguments chance cannot hit, unless it has an example', () => {
    const args = { code: Type.String({ pattern: '^\\d{4}-\\d{2}$' }) };
    const hooks = { commands: { dial() {} } };
    const phone = (dial: typeof args) => definePlugin({ name: 'phone', commands: { dial } }, hooks);
    expect(faultOf(phone(args)).message).toContain('no valid phone.dial could be made up');
    expect(checkPlugin(phone(command(args, { example: { code: '1234-56' } })), QUICK)).toBeUndefined();
  });

  it('is tried with nested arguments of every shape', () => {
    const way = Type.Array(Type.Object({ to: Type.Tuple([Creature, Type.Integer({ exclusiveMinimum: 3 })]) }));
    const pace = Type.Union([Type.Literal('slow'), Type.Boolean()]);
    const tags = Type.Optional(Type.Record(Type.String(), Type.Number({ multipleOf: 0.5, maximum: 2 })));
    const { plugins, calls } = spy([
      definePlugin({ name: 'route', commands: { plan: { way, pace, tags } } }, { commands: { plan() {} } }),
    ]);
    checkPlugin(plugins[0]!, QUICK);
    const seen = JSON.stringify(calls.map(({ args }) => args));
    for (const part of ['"way":[]', ',4]}', '"slow"', 'true', 'false', '"tags":{"']) expect(seen).toContain(part);
  });
});

describe('the company of a plugin', () => {
  it('lacks its optional dependencies in a second round', () => {
    const dreams = definePlugin(
      { name: 'dreams', uses: { sleep: optional(sleep) } },
      { step: ({ uses }) => void uses.sleep!.fields },
    );
    const scenario = { ...QUICK.scenario, settings: { sleep: { energyRegen: 8 } } };
    expect(faultOf(dreams, { scenario }).message).toMatch(/crashes in step[^]*without the optional .*sleep/);
  });

  it('includes those that the scenario lists, with the plugin in the place of its namesake', () => {
    const { plugins, calls } = spy([energy.override({}), sleep]);
    checkPlugin(plugins[0]!, { ticks: 1, soakTicks: 0, scenario: { plugins: ['energy', plugins[1]!] } });
    expect(calls.filter(({ hook }) => hook === 'step').slice(0, 2)).toMatchObject([
      { plugin: 'energy' },
      { plugin: 'sleep' },
    ]);
  });
});

it.for([
  [declaration, {}, 'plugin: Expected a plugin made by definePlugin'],
  [energy, { tick: 5 }, 'Did you mean "ticks"?'],
  [energy, { ticks: 0 }, 'options.ticks: '],
  [energy, { scenario: 'meadow' }, 'A scenario is an object'],
  [energy, { scenario: { plugins: ['slep'] } }, 'Did you mean "sleep"?'],
] as const)('says what is wrong with bad input (%#)', ([plugin, options, message]) => {
  expect(() => checkPlugin(plugin as never, options as never)).toThrow(message);
});
