// A thousand sockets on one running world.
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { createClient, dataOf, openStream } from 'wildtick/client';
import { figure, table, verdict } from '../measure.ts';
import { Server } from '../server.ts';
import { FrameCounter } from '../stream/frame-counter.ts';
import { FIELDS, meadowOf, RATE } from '../stream/view.ts';

const VIEWERS = 1000;
const CREATURES = 1000;
const TICK_RATE = 60;
const WARM_UP_SECONDS = 3;
const SECONDS = 15;

const server = await Server.start(['--threads=0']);
try {
  const { url } = server;
  const api = createClient({ url });
  const params = { path: { id: 'bench' } };
  const tickNow = async (): Promise<number> => (await dataOf(api.GET('/v1/worlds/{id}', { params }))).tick;
  await dataOf(api.PUT('/v1/worlds/{id}', { params, body: meadowOf(CREATURES) as never }));
  await dataOf(api.POST('/v1/worlds/{id}/step', { params, body: { ticks: 30 * TICK_RATE } }));

  console.error(`Opening ${VIEWERS} sockets`);
  const viewers: FrameCounter[] = [];
  while (viewers.length < VIEWERS) {
    viewers.push(
      new FrameCounter(`${url.replace('http', 'ws')}/v1/worlds/bench/stream?format=binary&fields=${FIELDS}`),
    );
    await once(viewers.at(-1)!.socket, 'open');
  }
  // One more viewer decodes the same frames, and so proves that they are whole.
  const witness = openStream({ url, world: 'bench', fields: FIELDS, reconnect: false });
  await dataOf(api.PATCH('/v1/worlds/{id}', { params, body: { status: 'running' } }));
  await setTimeout(WARM_UP_SECONDS * 1000);

  console.error(`Watching for ${SECONDS} s`);
  const firstTick = await tickNow();
  const start = performance.now();
  for (const viewer of viewers) viewer.reset();
  await setTimeout(SECONDS * 1000);
  const ticks = (await tickNow()) - firstTick;
  const seconds = (performance.now() - start) / 1000;
  const fewest = Math.min(...viewers.map(({ frames }) => frames)) / seconds;
  const gaps = viewers.reduce((sum, viewer) => sum + viewer.gaps, 0);
  const megabytes = viewers.reduce((sum, { bytes }) => sum + bytes, 0) / seconds / 1e6;
  if (witness.frame?.creatures.count !== CREATURES || witness.error) throw witness.error ?? new Error('No frames.');
  witness.close();
  for (const { socket } of viewers) socket.terminate();

  // The two ends of the measurement each fall between ticks and frames, which blurs a rate by up to 1%.
  const holds = (rate: number, target: number): string => verdict(figure(rate), rate >= 0.99 * target);
  console.log(
    table(
      [`with ${figure(VIEWERS)} viewers`, 'target', 'result'],
      [
        ['ticks a second', `${TICK_RATE}`, holds(ticks / seconds, TICK_RATE)],
        ['frames a second, for the viewer with the fewest', `${RATE}`, holds(fewest, RATE)],
        ['skipped frames', '0', verdict(`${gaps}`, gaps === 0)],
        ['MB a second, in all', '', figure(megabytes)],
      ],
    ),
  );
  console.log(`
The server runs a meadow of ${figure(CREATURES)} creatures in one process. Another holds all the sockets, over loopback, \
for ${SECONDS} s. They share the binary view of x, z, heading, hp, speed, activity and energy, with all events. \
A rate counts as met within 1%.`);
} finally {
  await server.stop();
}
