import { describe, expect, test } from 'vitest';
import { createWorld, movement, stance } from 'wildtick';
import { lone, thrownBy, typesOf } from '../support/worlds.ts';

const KEYS = { C: 'crouch', Z: 'prone', Space: 'jump' };
const roof = (clearance) => ({ terrain: { ceilings: [{ x: 0, z: 0, radius: 3, clearance }] } });

function player(base = 'standing', scenario = {}) {
  const creature = lone({ stance: { base } }, { plugins: [movement, stance], ...scenario });
  creature.send('movement.drive', { x: 0, z: 0 });
  const key = (name, action, rest = {}) => creature.send('stance.key', { key: KEYS[name], action, ...rest });
  /** Plays steps such as "C tap, Z hold, Z up". */
  const play = (script) => {
    for (const [name, action] of script.split(', ').map((step) => step.split(' '))) {
      if (action !== 'up') key(name, 'down');
      if (action !== 'up') creature.world.step(action === 'hold' ? 30 : 2);
      if (action !== 'hold') key(name, 'up');
    }
  };
  const stances = () => `${creature.me().stance.base}/${creature.me().stance.current}`;
  return { ...creature, key, play, stances };
}

test.each([
  [1, 'standing', [['C tap', 'crouching/crouching']]],
  [2, 'crouching', [['C tap', 'standing/standing']]],
  [3, 'standing', [['Z tap', 'prone/prone']]],
  [4, 'prone', [['Z tap', 'crouching/crouching']]],
  [5, 'crouching', [['Z tap', 'prone/prone']]],
  [6, 'prone', [['C tap', 'crouching/crouching']]],
  [
    7,
    'standing',
    [
      ['C hold', 'standing/crouching'],
      ['C up', 'standing/standing'],
    ],
  ],
  [
    8,
    'standing',
    [
      ['Z hold', 'standing/prone'],
      ['Z up', 'standing/standing'],
    ],
  ],
  [
    9,
    'crouching',
    [
      ['Z hold', 'crouching/prone'],
      ['Z up', 'crouching/crouching'],
    ],
  ],
  [
    10,
    'crouching',
    [
      ['C hold', 'crouching/crouching'],
      ['C up', 'crouching/crouching'],
    ],
  ],
  [
    11,
    'standing',
    [
      ['C tap, Z hold', 'crouching/prone'],
      ['Z up', 'crouching/crouching'],
    ],
  ],
  [
    12,
    'standing',
    [
      ['Z tap, C hold', 'prone/prone'],
      ['C up', 'prone/prone'],
    ],
  ],
  [
    13,
    'standing',
    [
      ['C tap, C hold, C up', 'crouching/crouching'],
      ['C tap', 'standing/standing'],
    ],
  ],
  [14, 'crouching', [['Space tap', 'standing/standing']]],
  [15, 'prone', [['Space tap', 'standing/standing']]],
  [
    16,
    'standing',
    [
      ['Z hold, Space tap', 'standing/standing'],
      ['Z up', 'standing/standing'],
    ],
  ],
  [17, 'standing', [['C hold, C up, C tap', 'crouching/crouching']]],
  [
    18,
    'standing',
    [
      ['C hold, Z hold', 'standing/prone'],
      ['Z up', 'standing/crouching'],
      ['C up', 'standing/standing'],
    ],
  ],
  [19, 'crouching', [['C tap', 'crouching/crouching']], roof(1.2)],
  [
    20,
    'standing',
    [
      ['Z hold', 'standing/prone'],
      ['Z up', 'standing/crouching'],
    ],
    roof(1.2),
  ],
  [
    20,
    'standing',
    [
      ['Z hold', 'standing/prone'],
      ['Z up', 'standing/prone'],
    ],
    roof(0.6),
  ],
])('case %d: from %s, %j', (_, base, steps, scenario = {}) => {
  const { play, stances } = player(base, scenario);
  for (const [script, expected] of steps) {
    play(script);
    expect(stances()).toBe(expected);
  }
});

describe('a press', () => {
  test.each([
    [60, 8, 'crouching'],
    [60, 9, 'standing'],
    [20, 2, 'crouching'],
    [20, 3, 'standing'],
  ])('at %d Hz of %d ticks leaves the base %s', (tickRate, ticks, base) => {
    const { world, me, key } = player('standing', { tickRate });
    key('C', 'down');
    world.step(ticks);
    key('C', 'up');
    expect(me().stance.base).toBe(base);
  });

  test.each([
    [600, 149.9, 'crouching'],
    [0, 150, 'standing'],
  ])('of %d ticks with heldMs %d leaves the base %s', (ticks, heldMs, base) => {
    const { world, me, key } = player();
    key('C', 'down');
    world.step(ticks);
    key('C', 'up', { heldMs });
    expect(me().stance.base).toBe(base);
  });

  test('between two ticks toggles exactly once, and shows at once', () => {
    const { world, key, stances } = player();
    key('Z', 'down');
    expect(stances()).toBe('standing/prone');
    key('Z', 'up');
    expect(stances()).toBe('prone/prone');
    expect(world.step(5).events).toEqual([
      { type: 'stance.changed', tick: 0, creature: 1, from: 'standing', to: 'prone' },
    ]);
  });

  test('that repeats is one hold', () => {
    const { world, key, stances } = player();
    for (let n = 0; n < 30; n++) {
      key('C', 'down');
      world.step(2);
    }
    key('C', 'up');
    expect(stances()).toBe('standing/standing');
  });

  test('that is cancelled is no tap, and a key-up without a key-down does nothing', () => {
    const { me, key, stances } = player();
    key('Z', 'down');
    expect(me().stance.proneHeld).toBe(true);
    key('Z', 'cancel');
    key('Z', 'up', { heldMs: 10 });
    expect(stances()).toBe('standing/standing');
  });

  test.each([
    ['tap', 'standing'],
    ['down', 'standing'],
    ['up', 'prone'],
    ['cancel', 'prone'],
  ])('of jump with %s leaves it %s', (action, base) => {
    const { me, key } = player('prone');
    key('Space', action);
    expect(me().stance.base).toBe(base);
  });
});

describe('ceilings', () => {
  test.each([
    [1.8, 'standing'],
    [1.79, 'crouching'],
    [1, 'crouching'],
    [0.99, 'prone'],
    [0.4, 'prone'],
  ])('under %d a creature is %s, and it rises once it is out', (clearance, current) => {
    const { world, me, send, stances } = player('standing', roof(clearance));
    send('world.update', { z: -4 });
    send('movement.drive', { x: 0, z: 1 });
    while (me().z < -2.9) world.step();
    expect(stances()).toBe(`standing/${current}`);
    while (me().z < 3.1) world.step();
    expect(stances()).toBe('standing/standing');
  });

  test('a tap that does not fit says so', () => {
    const { world, key } = player('crouching', roof(1.2));
    key('C', 'tap');
    expect(world.step(0).events).toEqual([{ type: 'stance.blocked', tick: 0, creature: 1, wanted: 'standing' }]);
  });

  test('jump raises the base as far as fits', () => {
    const { world, key, stances } = player('prone', roof(1.2));
    key('Space', 'tap');
    expect(stances()).toBe('crouching/crouching');
    expect(typesOf(world.step(0))).toEqual(['stance.changed']);
  });

  test('one lower than 0.4 is refused', () => {
    expect(thrownBy(() => createWorld(roof(0.39)))).toMatchObject({
      code: 'invalid_scenario',
      message: expect.stringContaining('ceilings[0]'),
    });
  });
});

describe('the body', () => {
  test.each([
    ['standing', 1.6, 1],
    ['crouching', 0.75, 0.444],
    ['prone', 0.25, 0.178],
  ])('%s has its eyes at %d and a speed factor of %d', (base, eyeHeight, speedFactor) => {
    const { world, me } = player(base);
    expect(me().stance.eyeHeight).toBe(eyeHeight);
    world.step();
    expect(me().inputs.speedFactor).toBe(speedFactor);
  });

  test('crouches in 150 ms and lies down in 300 ms, and rises as fast', () => {
    const { world, me, key } = player();
    const body = (crouch, prone) => {
      const crouched = 1.6 + (0.75 - 1.6) * crouch;
      const values = { crouchFraction: crouch, proneFraction: prone, eyeHeight: crouched + (0.25 - crouched) * prone };
      return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, expect.closeTo(value, 12)]));
    };
    key('Z', 'tap');
    for (let tick = 1; tick <= 18; tick++) {
      world.step();
      expect(me().stance).toMatchObject(body(Math.min(1, tick / 9), tick / 18));
    }
    expect(me().stance.proneFraction).toBe(1);
    key('Space', 'tap');
    for (let tick = 1; tick <= 18; tick++) {
      world.step();
      expect(me().stance).toMatchObject(body(Math.max(0, 1 - tick / 9), 1 - tick / 18));
    }
    expect(me().stance).toMatchObject({ crouchFraction: 0, proneFraction: 0, eyeHeight: 1.6 });
  });
});
