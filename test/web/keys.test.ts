import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { startServer, type TestServer } from '../support/server.ts';
import { eventually, MODIFIERS, visitor, type Visit } from './visit.ts';

type Stance = 'standing' | 'crouching' | 'prone';

const OPEN_SKY = 0;
const ROOM_TO_CROUCH = 20;
const ROOM_TO_CRAWL = 40;
const [C, Z] = ['KeyC', 'KeyZ'];
const HOLD = 400;

const open = visitor();
let server: TestServer;
let user: Visit;

// The world is paused, so only the times of the key events can tell a tap from a hold.
beforeAll(async () => {
  server = await startServer();
  const ceilings = [
    { x: ROOM_TO_CROUCH, z: 0, radius: 4, clearance: 1.2 },
    { x: ROOM_TO_CRAWL, z: 0, radius: 4, clearance: 0.6 },
  ];
  await server.host.create({ terrain: { ceilings }, creatures: [{ species: 'voltik', x: 0, z: 0 }] }, 'keys');
});

beforeEach(async (context) => {
  user ??= await open(context, `${server.url}/?world=keys&creature=1`);
  await user.shows('#creature-name', 'voltik 1');
  await user.shows('#status', 'paused');
  const cancels = ['crouch', 'prone'].map((key) => ({ type: 'stance.key', creature: 1, key, action: 'cancel' }));
  await server.host.send('keys', cancels);
  await start('standing');
});

afterEach(() => expect(user?.errors ?? []).toEqual([]));
afterAll(() => server.close());

async function update(changes: object): Promise<void> {
  await server.host.send('keys', [{ type: 'world.update', creature: 1, ...changes }]);
}

async function start(base: Stance, x = OPEN_SKY): Promise<void> {
  await update({ x, stance: { base } });
}

/** Both in the world and on the page. */
async function expectStance(base: Stance, current: Stance, more: object = {}): Promise<void> {
  expect((await server.host.creature('keys', 1)).stance).toMatchObject({ base, current, ...more });
  await user.shows('#stance', new RegExp(`base ${base}\\s+current ${current}`));
}

describe('the twenty stance cases', () => {
  it.for([
    [1, 'standing', C, 'crouching'],
    [2, 'crouching', C, 'standing'],
    [3, 'standing', Z, 'prone'],
    [4, 'prone', Z, 'crouching'],
    [5, 'crouching', Z, 'prone'],
    [6, 'prone', C, 'crouching'],
  ] as const)('%i: from %s, a tap of %s leads to %s', async ([, from, key, to]) => {
    await start(from);
    await user.tap(key);
    await expectStance(to, to);
  });

  it.for([
    [7, 'standing', C, 'crouching'],
    [8, 'standing', Z, 'prone'],
    [9, 'crouching', Z, 'prone'],
    [10, 'crouching', C, 'crouching'],
  ] as const)('%i: from %s, holding %s is %s until the release', async ([, base, key, during]) => {
    await start(base);
    await user.down(key);
    await expectStance(base, during);
    await user.up(key, HOLD);
    await expectStance(base, base);
  });

  it('11: after a tap of C, a hold of Z returns to crouching', async () => {
    await user.tap(C);
    await expectStance('crouching', 'crouching');
    await user.down(Z);
    await expectStance('crouching', 'prone');
    await user.up(Z, HOLD);
    await expectStance('crouching', 'crouching');
  });

  it('12: after a tap of Z, a hold of C changes nothing', async () => {
    await user.tap(Z);
    await expectStance('prone', 'prone');
    await user.down(C);
    await expectStance('prone', 'prone', { crouchHeld: true });
    await user.up(C, HOLD);
    await expectStance('prone', 'prone');
  });

  it('13: a tap, a hold and a tap of C end standing', async () => {
    await user.tap(C);
    await user.down(C);
    await expectStance('crouching', 'crouching');
    await user.up(C, HOLD);
    await expectStance('crouching', 'crouching');
    await user.tap(C);
    await expectStance('standing', 'standing');
  });

  it.for([
    [14, 'crouching'],
    [15, 'prone'],
  ] as const)('%i: Space stands up from %s', async ([, from]) => {
    await start(from);
    await user.tap('Space');
    await expectStance('standing', 'standing');
  });

  it('16: Space cancels a hold of Z, whose release is then no tap', async () => {
    await user.down(Z);
    await expectStance('standing', 'prone');
    await user.tap('Space');
    await expectStance('standing', 'standing', { proneHeld: false });
    await user.up(Z, 10);
    await expectStance('standing', 'standing');
  });

  it('17: a tap of C right after a hold of C toggles', async () => {
    await user.down(C);
    await expectStance('standing', 'crouching');
    await user.up(C, HOLD);
    await user.tap(C);
    await expectStance('crouching', 'crouching');
  });

  it('18: with both keys held, the lower stance wins', async () => {
    await user.down(C);
    await user.down(Z);
    await expectStance('standing', 'prone');
    await user.up(Z, HOLD);
    await expectStance('standing', 'crouching');
    await user.up(C, 10);
    await expectStance('standing', 'standing');
  });

  it('19: a ceiling blocks a tap that would stand up, and the page says why', async () => {
    await start('crouching', ROOM_TO_CROUCH);
    await user.page.evaluate(`new MutationObserver(() => (window.said ||= toast.textContent))
      .observe(toast, { childList: true })`);
    await user.tap(C);
    await expectStance('crouching', 'crouching');
    const reason = 'No room: the ceiling here is 1.2 high, and standing needs 1.8.';
    await eventually(async () => expect(await user.page.evaluate('window.said')).toBe(reason));
  });

  it.for([
    ['crouching', ROOM_TO_CROUCH],
    ['prone', ROOM_TO_CRAWL],
  ] as const)('20: releasing Z under a ceiling rises no higher than %s', async ([fits, x]) => {
    await user.down(Z);
    await update({ x });
    await expectStance('standing', 'prone');
    await user.up(Z, HOLD);
    await expectStance('standing', fits, { proneHeld: false });
  });
});

describe('the keyboard', () => {
  it.for([
    [149, 'crouching'],
    [151, 'standing'],
  ] as const)('leaves the creature, after a press of C for %i ms, %s', async ([heldMs, stance]) => {
    await user.down(C);
    await user.up(C, heldMs);
    await expectStance(stance, stance);
  });

  it('cancels a hold without a tap when the window loses focus', async () => {
    await user.down(Z);
    await user.page.evaluate(`dispatchEvent(new Event('blur'))`);
    await user.settled();
    await expectStance('standing', 'standing', { proneHeld: false });
    await user.up(Z, 20);
    await expectStance('standing', 'standing');
  });

  it('takes auto-repeat for one hold', async () => {
    const before = user.sent.length;
    await user.down(C);
    for (let n = 0; n < 5; n++) await user.down(C, { autoRepeat: true });
    await user.up(C, 120);
    await expectStance('standing', 'standing');
    expect(user.sent.slice(before).flatMap(({ command }) => command?.action ?? [])).toEqual(['down', 'up']);
  });

  it.for(['meta', 'ctrl', 'alt'] as const)('ignores C and Z with %s', async (modifier) => {
    for (const key of [C, Z]) {
      await user.tap(key, { modifiers: MODIFIERS[modifier] });
      await expectStance('standing', 'standing');
    }
  });

  it('cancels a hold when Cmd goes down, under which no key-up comes', async () => {
    await user.down(Z);
    await user.down('MetaLeft', { key: 'Meta', modifiers: MODIFIERS.meta });
    await expectStance('standing', 'standing', { proneHeld: false });
    await user.up('MetaLeft', 10, { key: 'Meta' });
  });

  it.for([
    ['Shift or Caps Lock', C, 'C', 'crouching'],
    ['a Cyrillic layout', C, 'с', 'crouching'],
    ['QWERTZ', 'KeyY', 'z', 'prone'],
    ['AZERTY', Z, 'w', 'prone'],
    ['Dvorak', 'KeyI', 'c', 'crouching'],
  ] as const)('works with %s', async ([, code, key, stance]) => {
    await user.tap(code, { key });
    await expectStance(stance, stance);
  });

  it('leaves keys to a text box, but ends a hold that began before it had the focus', async () => {
    await user.page.getByLabel('Rules').check();
    await user.page.getByLabel('Settings of stance').click();
    await user.down(Z);
    await user.page.getByLabel('holdMs', { exact: true }).focus();
    await user.up(Z, HOLD);
    await user.tap(C);
    await user.page.getByLabel('Watch').check();
    await expectStance('standing', 'standing', { proneHeld: false });
  });

  it('gives Space to the creature, not to the button that was last clicked', async () => {
    await start('prone');
    await user.page.getByLabel('Zoom in').click();
    await user.tap('Space');
    await expectStance('standing', 'standing');
  });
});
