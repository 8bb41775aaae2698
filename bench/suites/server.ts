// 250,000 creatures in `wildtick serve`, while a client asks for /health.
import { spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { figure, percentile, table, verdict } from '../measure.ts';
import { Server } from '../server.ts';
import { resized, settledWorld } from '../simulation/worlds.ts';

const CREATURES = 250_000;
const WORLD = '/v1/worlds/default';
const PROBE_EVERY_MS = 20;
const WARM_UP_SECONDS = 3;
const REAL_TIME_SECONDS = 20;
const FLAT_OUT_SECONDS = 5;
/** The two readings of the tick are not instant, so a world that keeps time may seem this much short of 60 a second. */
const READING_ERROR = 0.15;
const MAX_HEALTH_MS = 50;

const isPinned = spawnSync('taskset', ['-c', '0', 'true']).status === 0;
const server = await Server.start([], isPinned ? ['taskset', '-c', '0'] : []);

async function readClock(): Promise<{ tick: number; at: number; cpuSeconds: number }> {
  const { tick, creatureCount } = await server.json<{ tick: number; creatureCount: number }>('GET', WORLD);
  if (creatureCount !== CREATURES) throw new Error(`The world has ${creatureCount} creatures, not ${CREATURES}.`);
  const at = performance.now();
  const metrics = await server.call('GET', '/metrics');
  return { tick, at, cpuSeconds: Number(/^process_cpu_seconds_total (\S+)/m.exec(metrics)?.[1]) };
}

/** Probes leave on a timetable, without waiting for the last answer, so a stall counts for as long as it lasts. */
async function observe(seconds: number): Promise<{ rate: number; cpuMs: number; waits: number[] }> {
  const first = await readClock();
  const waits = await Promise.all(
    Array.from({ length: (seconds * 1000) / PROBE_EVERY_MS }, async (_, n) => {
      await sleep(n * PROBE_EVERY_MS);
      const sent = performance.now();
      await server.call('GET', '/health');
      return performance.now() - sent;
    }),
  );
  const last = await readClock();
  const ticks = last.tick - first.tick;
  return {
    rate: (1000 * ticks) / (last.at - first.at),
    cpuMs: (1000 * (last.cpuSeconds - first.cpuSeconds)) / ticks,
    waits,
  };
}

try {
  await server.call('PUT', `${WORLD}/snapshot`, resized(settledWorld(), CREATURES).snapshot());
  await server.call('PATCH', WORLD, { status: 'running' });
  await observe(WARM_UP_SECONDS);
  console.error('In real time');
  const { rate, cpuMs, waits } = await observe(REAL_TIME_SECONDS);
  console.error('Flat out');
  await server.call('PATCH', WORLD, { speed: 100 });
  const flatOut = await observe(FLAT_OUT_SECONDS);

  const slow = percentile(waits, 0.99);
  const rows = [
    ['Ticks a second', '60', verdict(rate.toFixed(1), rate >= 60 - READING_ERROR)],
    ["The server's CPU time for each tick", '', `${figure(cpuMs)} ms`],
    ['`/health`, median', '', `${figure(percentile(waits, 0.5))} ms`],
    ['`/health`, 99th percentile', `at most ${MAX_HEALTH_MS} ms`, verdict(`${figure(slow)} ms`, slow <= MAX_HEALTH_MS)],
    ['`/health`, slowest', '', `${figure(percentile(waits, 1))} ms`],
    ['Ticks a second at full speed', '', figure(flatOut.rate)],
    ['`/health` at full speed, 99th percentile', '', `${figure(percentile(flatOut.waits, 0.99))} ms`],
  ];
  console.log(`${table([`${figure(CREATURES)} creatures`, 'Target', 'Result'], rows)}

\`wildtick serve\` runs with its defaults, history included${isPinned ? ', and with all of its threads pinned to one core' : ', on any core'}.
The world is the meadow at steady state. Another process asks for \`/health\` every ${PROBE_EVERY_MS} ms, for ${REAL_TIME_SECONDS} s.
The tick rate is read over HTTP, so ${READING_ERROR} below 60 still counts as keeping time.`);
} finally {
  await server.stop();
}
