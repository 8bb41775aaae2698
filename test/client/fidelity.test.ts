import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { openStream, type Frame, type Table, type View } from 'wildtick/client';
import { metricOf, serveWorld, WORLD, type Message } from '../api/stream/test-socket.ts';

const SCENARIO = {
  terrain: { halfSize: 40 },
  addPlugins: ['sparks'],
  creatures: ['embrix', 'voltik'].map((species) => ({ species, count: 8 })),
};

const creature = fc.integer({ min: 1, max: 24 });
const coordinate = fc.double({ min: -35, max: 35, noNaN: true });
const command = fc.oneof(
  fc.record({
    type: fc.constant('world.spawn'),
    species: fc.constant('voltik'),
    count: fc.integer({ min: 1, max: 3 }),
  }),
  fc.record({ type: fc.constant('world.remove'), creature }),
  fc.record({ type: fc.constantFrom('world.update', 'flee.scare'), creature, x: coordinate, z: coordinate }),
);
const view: fc.Arbitrary<View> = fc.oneof(
  fc.constantFrom({}, { area: [-20, -20, 20, 20] }, { species: ['voltik'], fields: ['x', 'sparks'] }, { things: [] }),
  fc.record({ follow: creature, radius: fc.constant(25) }, { noNullPrototype: true }),
);
const action = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.record({ ticks: fc.integer({ min: 0, max: 40 }), commands: fc.array(command, { maxLength: 3 }) }),
  },
  { weight: 2, arbitrary: fc.record({ view }) },
  { weight: 1, arbitrary: fc.record({ reset: fc.constant(true) }) },
  { weight: 1, arbitrary: fc.record({ stall: fc.constant(true) }) },
);

/** Where a table is not within half a precision of what REST says. */
function differences(table: Table | undefined, truth: Message[]): string[] {
  const rows: Message[] = table?.rows() ?? [];
  if (rows.length !== truth.length) return [`${rows.length} rows instead of ${truth.length}`];
  return (table?.fields ?? []).flatMap(({ name, precision }) =>
    rows.flatMap((row, n) => {
      const [got, wanted] = [row, truth[n]].map((object) => name.split('.').reduce((part, key) => part[key], object));
      const isClose = precision ? Math.abs(got - wanted) <= precision / 2 + 1e-12 : isDeepStrictEqual(got, wanted);
      return isClose ? [] : [`${name} of ${row.id} is ${got} instead of ${wanted}`];
    }),
  );
}

test('the decoded stream equals REST within precision, through spawns, removals, views, skips and resets', async () => {
  const server = await serveWorld(SCENARIO);
  const { host, url, call } = server;
  // It shares its frames with the stream under test whenever that has no filters.
  const bystander = openStream({ url, world: 'w', rate: 240, reconnect: false });
  onTestFinished(() => bystander.close());

  async function compare(frame: Frame, filters: View): Promise<void> {
    const { body } = await call('POST', `${WORLD}/step`, { ticks: 0, observe: filters });
    expect([
      ...differences(frame.creatures, body.creatures),
      ...differences(frame.things['sparks.ember'], body.things),
    ]).toEqual([]);
  }

  const property = fc.asyncProperty(fc.array(action, { minLength: 10, maxLength: 20 }), async (actions) => {
    await host.reset('w');
    const others = new Set(server.app.websocketServer.clients);
    const stream = openStream({ url, world: 'w', rate: 240, window: 1, reconnect: false });
    try {
      await stream.until();
      const far = [...server.app.websocketServer.clients].find((socket) => !others.has(socket))!;
      let filters: View = {};
      for (const next of actions) {
        if ('view' in next) await stream.subscribe((filters = next.view));
        else if ('stall' in next) await stall(far);
        else await host.step('w', next);
        // One more tick marks the frame that must show all of that.
        const { tick, epoch } = await host.step('w', {});
        const isPresent = (frame: Frame): boolean => frame.tick === tick && frame.epoch === epoch;
        await compare(await stream.until(isPresent), filters);
        await compare(await bystander.until(isPresent), {});
      }
    } finally {
      stream.close();
    }
  });

  /** Leaves a socket's acknowledgements unread while the bystander gets three frames. */
  async function stall(socket: { pause(): void; resume(): void }): Promise<void> {
    socket.pause();
    for (let n = 0; n < 3; n++) {
      const { tick, epoch } = await host.step('w', { ticks: 5 });
      await bystander.until((frame) => frame.tick === tick && frame.epoch === epoch);
    }
    socket.resume();
  }

  await bystander.until();
  await fc.assert(property, { seed: 7, numRuns: 15 });
  expect(await metricOf(server, 'wildtick_skipped_frames_total')).toBeGreaterThan(0);
});
