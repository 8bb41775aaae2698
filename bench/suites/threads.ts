// The same work on a server with two threads, and on one with none.
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { figure, median, percentile, table, verdict } from '../measure.ts';
import { Server } from '../server.ts';
import { FrameCounter } from '../stream/frame-counter.ts';
import { FIELDS, meadowOf, RATE } from '../stream/view.ts';

const THREADS = [0, 2];
const WARM_UP_ROUNDS = 5;
const ROUNDS = 5;
const ROUND_MS = 600;
const BUSY_CREATURES = 10_000;
const BATCH_WORLDS = 32;
const GIANT_CREATURES = 1_000_000;
const PROBE_EVERY_MS = 10;
const VIEWERS = 1000;
const VIEWING_MS = 4000;

type Medians = [without: number, withTwo: number, ...others: number[]];
type Row = [measure: string, without: string, withTwo: string, target: string];

const world = (id: string, rest = ''): string => `/v1/worlds/${id}${rest}`;
const herd = (count: number): object => ({ extends: 'meadow', creatures: [{ species: 'voltik', count }] });

function viewerOf({ url }: Server, id: string): FrameCounter {
  return new FrameCounter(`${url.replace('http', 'ws')}${world(id, '/stream')}?format=binary&fields=${FIELDS}`);
}

/** The median for each rival. They take turns, so that a busy moment does not fall on one alone; the first rounds warm up. */
async function inRounds<Rival>(rivals: Rival[], round: (rival: Rival) => Promise<number>): Promise<Medians> {
  const samples = rivals.map((): number[] => []);
  for (let n = 0; n < WARM_UP_ROUNDS + ROUNDS; n++) {
    for (const [place, rival] of rivals.entries()) samples[place]!.push(await round(rival));
  }
  return samples.map((all) => median(all.slice(WARM_UP_ROUNDS))) as Medians;
}

/** Milliseconds for each call, over one round. */
async function timeOf(call: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  let calls = 0;
  for (; performance.now() - start < ROUND_MS; calls++) await call();
  return (performance.now() - start) / calls;
}

/** Two servers with a world each show what the machine's cores can give, when nothing is shared at all. */
async function busyWorlds(servers: Server[]): Promise<Row[]> {
  const apart = await Promise.all([0, 1].map(() => Server.start(['--threads=0'])));
  const pairs = [...servers.map((server) => [server, server]), apart];
  const onBoth = (pair: Server[], method: string, rest: string, body?: object): Promise<unknown> =>
    Promise.all(pair.map((server, n) => server.call(method, world(`busy${n}`, rest), body)));
  const ticks = 400;
  try {
    for (const pair of pairs) await onBoth(pair, 'PUT', '', meadowOf(BUSY_CREATURES));
    const [without, withTwo, ceiling] = await inRounds(pairs, async (pair) => {
      const start = performance.now();
      await onBoth(pair, 'POST', '/step', { ticks, observe: { ids: [], events: [] } });
      return (1000 * pair.length * ticks) / (performance.now() - start);
    });
    for (const pair of pairs) await onBoth(pair, 'DELETE', '');
    const beside = (rate: number): string => `${figure(rate)}, ${figure(rate / without)}×`;
    const result = verdict(beside(withTwo), withTwo >= 1.6 * without);
    return [
      ['Two busy worlds: ticks a second in all', figure(without), result, 'at least 1.6×'],
      ['The same in two separate servers', beside(ceiling!), '', ''],
    ];
  } finally {
    await Promise.all(apart.map((server) => server.stop()));
  }
}

async function lockstep(servers: Server[]): Promise<Row[]> {
  const ids = Array.from({ length: BATCH_WORLDS }, (_, n) => `w${n}`);
  const step = {
    commands: [{ type: 'movement.drive', creature: 1, x: 1, z: 0 }],
    observe: { fields: ['x', 'z', 'heading', 'energy.level'], layout: 'columns' },
  };
  const worlds = ids.map((id) => ({ id, ...step }));
  for (const server of servers) for (const id of ids) await server.call('PUT', world(id), herd(8));
  const rowOf = (measure: string, [without, withTwo]: Medians, most: number): Row => {
    const result = `${figure(withTwo)} ms, ${figure(withTwo / without)}×`;
    return [measure, `${figure(without)} ms`, verdict(result, withTwo <= most * without), `at most ${most}×`];
  };
  const batch = await inRounds(servers, (server) => timeOf(() => server.call('POST', '/v1/step', { worlds })));
  const single = await inRounds(servers, (server) => timeOf(() => server.call('POST', world('w0', '/step'), step)));
  return [rowOf(`A batch step of ${BATCH_WORLDS} worlds`, batch, 1), rowOf('A single step', single, 1.5)];
}

async function crowdOfViewers(server: Server): Promise<{ skipped: number; fewest: number }> {
  await server.call('PUT', world('shown'), meadowOf(1000));
  const viewers = [];
  while (viewers.length < VIEWERS) {
    const viewer = viewerOf(server, 'shown');
    viewers.push(viewer);
    await once(viewer.socket, 'open');
  }
  await server.call('PATCH', world('shown'), { status: 'running' });
  await sleep(1500);
  for (const viewer of viewers) viewer.reset();
  const start = performance.now();
  await sleep(VIEWING_MS);
  const fewest = (1000 * Math.min(...viewers.map(({ frames }) => frames))) / (performance.now() - start);
  const skipped = viewers.reduce((sum, { gaps }) => sum + gaps, 0);
  for (const { socket } of viewers) socket.terminate();
  await server.call('DELETE', world('shown'));
  return { skipped, fewest };
}

async function viewers(servers: Server[]): Promise<Row[]> {
  const [without, withTwo] = [await crowdOfViewers(servers[0]!), await crowdOfViewers(servers[1]!)];
  // The count may be one frame short at either end.
  const keepsRate = withTwo.fewest >= RATE - 2000 / VIEWING_MS;
  return [
    [
      `${figure(VIEWERS)} viewers: skipped frames`,
      `${without.skipped}`,
      verdict(`${withTwo.skipped}`, withTwo.skipped === 0),
      '0',
    ],
    [
      `${figure(VIEWERS)} viewers: the fewest frames a second`,
      figure(without.fewest),
      verdict(figure(withTwo.fewest), keepsRate),
      `${RATE}`,
    ],
  ];
}

/** What others notice while a world of a million creatures is handled. */
async function besideGiant(threads: number): Promise<{ health: number; gap: number }> {
  const data = mkdtempSync(join(tmpdir(), 'wildtick-bench-'));
  const server = await Server.start([`--threads=${threads}`, `--data=${data}`]);
  try {
    await server.call('PUT', world('small'), { extends: 'meadow' });
    await server.call('PATCH', world('small'), { status: 'running' });
    const viewer = viewerOf(server, 'small').socket;
    await sleep(1000);
    let [lastFrameAt, gap] = [performance.now(), 0];
    viewer.on(
      'message',
      () => ([gap, lastFrameAt] = [Math.max(gap, performance.now() - lastFrameAt), performance.now()]),
    );
    // Probes leave on a timetable, without waiting for the last answer, so a stall counts for as long as it lasts.
    const probes: Promise<number>[] = [];
    const timer = setInterval(() => {
      const sent = performance.now();
      probes.push(server.call('GET', '/health').then(() => performance.now() - sent));
    }, PROBE_EVERY_MS);
    try {
      await server.call('PUT', world('giant'), meadowOf(GIANT_CREATURES));
      await server.call('POST', world('giant', '/step'), { ticks: 2, observe: { ids: [], events: [] } });
      await server.call('POST', world('giant', '/fork'), { id: 'twin' });
      await server.call('DELETE', world('twin'));
      await server.call('POST', world('giant', '/rewind'), { tick: 1 });
      await server.call('GET', world('giant', '/creatures?limit=100000'));
      await server.call('GET', world('giant', '/snapshot'));
      await once(viewer, 'message');
    } finally {
      clearInterval(timer);
      viewer.terminate();
      await Promise.allSettled(probes);
    }
    return { health: percentile(await Promise.all(probes), 0.99), gap };
  } finally {
    await server.stop();
    rmSync(data, { recursive: true, force: true });
  }
}

async function giant(): Promise<Row[]> {
  const [without, withTwo] = [await besideGiant(0), await besideGiant(2)];
  const rowOf = (measure: string, key: 'health' | 'gap', most: number): Row => [
    `Beside a giant: ${measure}`,
    `${figure(without[key])} ms`,
    verdict(`${figure(withTwo[key])} ms`, withTwo[key] <= most),
    `at most ${most} ms`,
  ];
  return [
    rowOf('`/health`, 99th percentile', 'health', 50),
    rowOf("a small world's longest wait for a frame", 'gap', 150),
  ];
}

const rows: Row[] = [];
const servers = await Promise.all(THREADS.map((threads) => Server.start([`--threads=${threads}`])));
try {
  for (const part of [busyWorlds, lockstep, viewers]) {
    rows.push(...(await part(servers)));
    console.error(rows.at(-1)!.join(' | '));
  }
} finally {
  await Promise.all(servers.map((server) => server.stop()));
}
rows.push(...(await giant()));

console.log(`${table(['measure', '`--threads 0`', '`--threads 2`', 'target'], rows)}

The busy worlds have ${figure(BUSY_CREATURES)} creatures each, and are stepped side by side. Two separate servers \
share nothing, so they show what these cores can give. The worlds of the steps have 8; \
a step is one command, one tick and four fields of each. These figures are medians of ${ROUNDS} rounds in which the \
servers take turns. The viewers share one binary view of 1,000 creatures. The giant has ${figure(GIANT_CREATURES)} creatures \
on a server with \`--data\`. It is created, stepped, forked, rewound, listed (100,000 rows) and downloaded, while \
\`/health\` is asked every ${PROBE_EVERY_MS} ms and a running meadow is watched at ${RATE} frames a second. The client is \
another process on the same cores.`);
