// What a data folder costs: steps a second over loopback, against `wildtick serve` with and without --data.
import { closeSync, fsyncSync, mkdtempSync, openSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { figure, median, table, timed } from '../measure.ts';
import { Server } from '../server.ts';

const WORLDS = 32;
const ROUNDS = 4;
const ROUND_MS = 800;

const folder = mkdtempSync(join(tmpdir(), 'wildtick-bench-'));
const ids = Array.from({ length: WORLDS }, (_, n) => `w${n}`);
const step = { commands: [{ type: 'movement.drive', creature: 1, x: 0, z: 1 }], ticks: 1 };

/** Steps a second over one round. Each client returns how many steps its call took. */
async function rateOf(clients: readonly (() => Promise<number>)[]): Promise<number> {
  const started = performance.now();
  let steps = 0;
  const work = async (client: () => Promise<number>): Promise<void> => {
    while (performance.now() - started < ROUND_MS) {
      const taken = await client();
      steps += taken;
    }
  };
  await Promise.all(clients.map(work));
  return (1000 * steps) / (performance.now() - started);
}

const alone = (server: Server, id: string) => () => server.json('POST', `/v1/worlds/${id}/step`, step).then(() => 1);

const together = (server: Server) => async () => {
  const body = { worlds: ids.map((id) => ({ id, ...step })) };
  const { worlds } = await server.json<{ worlds: { error?: object }[] }>('POST', '/v1/step', body);
  if (worlds.some(({ error }) => error)) throw new Error(`A step went wrong: ${JSON.stringify(worlds)}`);
  return worlds.length;
};

const WAYS: readonly (readonly [string, (server: Server) => (() => Promise<number>)[]])[] = [
  ['One client, one world', (server) => [alone(server, 'w0')]],
  [`${WORLDS} clients, a world each`, (server) => ids.map((id) => alone(server, id))],
  [`One client, ${WORLDS} worlds in each call`, (server) => [together(server)]],
];

/** No commit can be quicker than this. */
function syncMs(): number {
  const file = openSync(join(folder, 'sync'), 'w');
  const times = Array.from({ length: 50 }, () =>
    timed(() => (writeSync(file, Buffer.alloc(4096), 0, 4096, 0), fsyncSync(file))),
  );
  closeSync(file);
  return median(times);
}

const servers = [await Server.start(), await Server.start([`--data=${join(folder, 'data')}`])];
try {
  const scenario = { extends: 'meadow', creatures: [{ species: 'voltik', count: 8 }] };
  for (const server of servers) for (const id of ids) await server.call('PUT', `/v1/worlds/${id}`, scenario);
  const rows: string[][] = [];
  for (const [name, clientsOf] of WAYS) {
    console.error(name);
    const rates = servers.map((): number[] => []);
    // Round 0 warms up. The servers take turns, so that a busy moment does not fall on one alone.
    for (let round = 0; round <= ROUNDS; round++) {
      for (const [n, server] of servers.entries()) rates[n]!.push(await rateOf(clientsOf(server)));
    }
    rows.push([name, ...rates.map((samples) => figure(median(samples.slice(1))))]);
  }
  console.log(table(['steps a second', 'in memory', 'with `--data`'], rows));
  console.log(
    `\nA step is one command and one tick of a meadow with 8 creatures, over loopback. With \`--data\`, each reply ` +
      `waits for its commit; syncing one page to this disk takes ${figure(syncMs())} ms. Each figure is the median of ` +
      `${ROUNDS} rounds of ${ROUND_MS / 1000} s. There is no target.`,
  );
} finally {
  await Promise.all(servers.map((server) => server.stop()));
  rmSync(folder, { recursive: true, force: true });
}
