// What a data folder costs: steps a second over loopback, against `wildtick serve` with and without --data.
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, fsyncSync, mkdtempSync, openSync, rmSync, writeSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { figure, median, table, timed } from '../measure.ts';

const WORLDS = 32;
const ROUNDS = 4;
const ROUND_MS = 800;

const agent = new Agent({ keepAlive: true });
const folder = mkdtempSync(join(tmpdir(), 'wildtick-bench-'));
const children: ChildProcess[] = [];
const ids = Array.from({ length: WORLDS }, (_, n) => `w${n}`);
const step = { commands: [{ type: 'movement.drive', creature: 1, x: 0, z: 1 }], ticks: 1 };

function call<Reply>(url: string, method: string, path: string, body?: object): Promise<Reply> {
  return new Promise((resolve, reject) => {
    request(`${url}/v1${path}`, { method, agent }, (reply) => {
      if (reply.statusCode! < 300) resolve(json(reply) as Promise<Reply>);
      else reject(new Error(`${method} ${path} answered ${reply.statusCode}.`));
    })
      .on('error', reject)
      .end(JSON.stringify(body));
  });
}

/** Starts a server with the worlds, and returns its URL. */
async function serve(flags: readonly string[]): Promise<string> {
  const args = ['dist/cli/main.js', 'serve', '--port', '0', '--log-level', 'silent', ...flags];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 2] });
  children.push(child);
  const url = await new Promise<string>((resolve, reject) => {
    let output = '';
    child.once('exit', () => reject(new Error('The server ended.')));
    child.stdout!.on('data', (text: Buffer) => {
      const found = /Wildtick is at (\S+)\s/.exec((output += text.toString()));
      if (found) resolve(found[1]!);
    });
  });
  await call(url, 'PATCH', '/worlds/default', { status: 'paused' });
  for (const id of ids) {
    await call(url, 'PUT', `/worlds/${id}`, { extends: 'meadow', creatures: [{ species: 'voltik', count: 8 }] });
  }
  return url;
}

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

const alone = (url: string, id: string) => () => call(url, 'POST', `/worlds/${id}/step`, step).then(() => 1);

const together = (url: string) => async () => {
  const body = { worlds: ids.map((id) => ({ id, ...step })) };
  const { worlds } = await call<{ worlds: { error?: object }[] }>(url, 'POST', '/step', body);
  if (worlds.some(({ error }) => error)) throw new Error(`A step went wrong: ${JSON.stringify(worlds)}`);
  return worlds.length;
};

const WAYS: readonly (readonly [string, (url: string) => (() => Promise<number>)[]])[] = [
  ['One client, one world', (url) => [alone(url, 'w0')]],
  [`${WORLDS} clients, a world each`, (url) => ids.map((id) => alone(url, id))],
  [`One client, ${WORLDS} worlds in each call`, (url) => [together(url)]],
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

try {
  const urls = [await serve([]), await serve(['--data', join(folder, 'data')])];
  const rows: string[][] = [];
  for (const [name, clientsOf] of WAYS) {
    console.error(name);
    const rates = urls.map((): number[] => []);
    // Round 0 warms up. The servers take turns, so that a busy moment does not fall on one alone.
    for (let round = 0; round <= ROUNDS; round++) {
      for (const [n, url] of urls.entries()) rates[n]!.push(await rateOf(clientsOf(url)));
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
  agent.destroy();
  await Promise.all(children.map((child) => child.kill() && once(child, 'exit')));
  rmSync(folder, { recursive: true, force: true });
}
