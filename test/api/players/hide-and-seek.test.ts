import type { Page } from 'playwright-core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createWorld } from 'wildtick';
import { createGame } from '../../../examples/hide-and-seek/backend.ts';
import { tag } from '../../../examples/hide-and-seek/rules.ts';
import { errorsOf, launchBrowser } from '../../support/browser.ts';
import { bearer } from './support.ts';

test('two pages play a round: the hider vanishes into a house, and is found', { timeout: 180_000 }, async (context) => {
  const browser = await launchBrowser(context);
  onTestFinished(() => browser.close());
  const app = await createGame('full', { countSeconds: 0, roundSeconds: 3600 });
  onTestFinished(() => app.close());
  const url = await app.listen({ port: 0, host: '127.0.0.1' });
  const reaches = (role: string, isThere: (at: { x: number; z: number }) => boolean) =>
    vi.waitUntil(
      async () => {
        const reply = await app.inject({ url: '/v1/worlds/game/creatures?species=runner', headers: bearer('full') });
        return isThere(reply.json().creatures.find(({ tag }) => tag.role === role));
      },
      { timeout: 60_000, interval: 200 },
    );
  const says = (page: Page, text: string) => page.getByRole('status').getByText(text).waitFor({ timeout: 60_000 });

  const small = { viewport: { width: 400, height: 400 } };
  const [hider, seeker] = [await browser.newPage(small), await browser.newPage(small)];
  const errors = [errorsOf(hider), errorsOf(seeker)];
  let lastFrame = '';
  seeker.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => (lastFrame = String(payload))));
  await hider.goto(`${url}/game`);
  await says(hider, 'You are the hider. Waiting');
  await hider.reload();
  await says(hider, 'You are the hider. Waiting');
  await seeker.goto(`${url}/game`);
  await says(seeker, 'You see the hider.');
  expect((await app.inject({ method: 'POST', url: '/join' })).statusCode).toBe(409);

  // Through the door to the back wall, and along it into the corner.
  const runIntoCorner = async (page: Page, role: string): Promise<void> => {
    await page.keyboard.down('ArrowUp');
    await reaches(role, ({ z }) => z < -17);
    await page.keyboard.down('ArrowRight');
  };
  await runIntoCorner(hider, 'hider');
  await reaches('hider', ({ x, z }) => x > -12 && z < -18);
  await says(seeker, 'Nobody in sight.');
  expect(lastFrame).not.toContain('hider');

  await runIntoCorner(seeker, 'seeker');
  for (const page of [seeker, hider]) await says(page, 'The seeker wins.');
  expect(errors).toEqual([[], []]);
  await hider.reload();
  await says(hider, 'You are the hider. Waiting');
});

test('the seeker stands while it counts, and the hider wins when the time is up', () => {
  const world = createWorld({
    addPlugins: [tag],
    settings: { tag: { countSeconds: 1, roundSeconds: 2 } },
    creatures: [
      { species: 'voltik', x: 50, z: 0, tag: { role: 'hider' } },
      { species: 'voltik', x: 0, z: 0, heading: 0, tag: { role: 'seeker' } },
    ],
  });
  world.step();
  world.send({ type: 'movement.drive', creature: 2, x: 0, z: 1 });
  world.step(55);
  expect([world.creature(2).z, world.report().tag]).toEqual([0, { secondsLeft: 2, counting: true }]);
  expect(world.step(999).stopped).toBe('The hider wins.');
  expect(world.creature(2).z).toBeGreaterThan(0);
});
