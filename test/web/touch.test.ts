import { expect, it } from 'vitest';
import { startServer } from '../support/server.ts';
import { carefulVisitor, eventually } from './visit.ts';

const open = carefulVisitor();
const PHONE = { viewport: { width: 375, height: 553 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

/** The boxes of the controls that show outside the panel, and of the stance buttons. */
const BOXES = `[...document.querySelectorAll(':is(header, main, #stance, .title) :is(button, select, input, a), h1')]
  .filter((control) => control.checkVisibility())
  .map((control) => ({ name: control.id || control.tagName, ...control.getBoundingClientRect().toJSON() }))`;

it('fits small phones, where fingers select, crouch, scroll and pinch', async (context) => {
  const { url, call } = await startServer();
  await call('PUT', '/v1/worlds/default', {
    terrain: { halfSize: 50 },
    creatures: [{ species: 'voltik', x: 0, z: 0 }],
  });
  const user = await open(context, url, PHONE);
  const { page, devTools } = user;
  const start = Date.now();
  const touch = async (type: 'touchStart' | 'touchMove' | 'touchEnd', ms: number, ...points: [number, number][]) => {
    const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
    await devTools.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: (start + ms) / 1000 });
  };
  const stance = async () => (await call('GET', '/v1/worlds/default/creatures/1')).body.stance;
  await user.shows('#welcome', 'Tap a creature');
  await user.shows('#keys', /^Tap a creature. Drag to pan, and pinch to zoom.$/);
  expect(await page.evaluate('map.width')).toBe(750);

  // A tap that slips 8 pixels.
  const map = (await page.locator('#map').boundingBox())!;
  const [x, y] = [map.x + map.width / 2, map.y + map.height / 2];
  await eventually(async () => expect(await user.pixels('#map', '#ffd11a')).toBeGreaterThan(50));
  await touch('touchStart', 0, [x - 4, y - 5]);
  await touch('touchMove', 20, [x + 4, y - 5]);
  await touch('touchEnd', 40);
  await user.shows('#creature-name', 'voltik 1');

  const button = (await page.getByLabel('Crouch', { exact: true }).boundingBox())!;
  await touch('touchStart', 1000, [button.x + 20, button.y + 10]);
  await touch('touchEnd', 1060);
  await user.shows('#stance-base', 'crouching');

  await page.getByLabel('Follow', { exact: true }).tap();
  await touch('touchStart', 3000, [x - 10, y], [x + 10, y]);
  await touch('touchMove', 3100, [x - 100, y], [x + 140, y + 10]);
  await touch('touchEnd', 3200);
  await eventually(() => expect(user.sent.some(({ area }) => area)).toBe(true));
  expect(await page.locator('#follow').getAttribute('aria-pressed')).toBe('true');

  for (const [width, height] of [
    [844, 340],
    [320, 568],
    [375, 553],
  ] as const) {
    await page.setViewportSize({ width, height });
    const boxes = await page.evaluate<(DOMRect & { name: string })[]>(BOXES);
    const namesOf = (test: (box: (typeof boxes)[number]) => boolean) =>
      boxes.filter(test).map(({ name }) => `${name} at ${width}`);
    expect(boxes.map(({ name }) => name)).toContain('key-prone');
    expect(namesOf((box) => box.right > width || box.bottom > height)).toEqual([]);
    expect(namesOf((box) => box.name !== 'H1' && Math.min(box.width, box.height) < 43.5)).toEqual([]);
    const overlap = (a: DOMRect, b: DOMRect) =>
      a !== b &&
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    expect(namesOf((box) => boxes.some((other) => overlap(box, other)))).toEqual([]);
  }

  // A scroll that starts on Prone.
  const prone = (await page.getByLabel('Prone', { exact: true }).boundingBox())!;
  await touch('touchStart', 5000, [prone.x + 20, prone.y + 30]);
  for (const n of [1, 2, 3]) await touch('touchMove', 5000 + 20 * n, [prone.x + 20, prone.y + 30 - 25 * n]);
  await touch('touchEnd', 5080);
  await eventually(async () => expect(await page.evaluate('panel.scrollTop')).toBeGreaterThan(0));
  await user.settled();
  expect(await stance()).toMatchObject({ base: 'crouching', current: 'crouching' });
});
