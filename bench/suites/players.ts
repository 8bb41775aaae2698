// Two hundred players in one running world, each with its own view and its own commands.
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { createClient, dataOf, openStream } from 'wildtick/client';
import WebSocket from 'ws';
import { figure, median, percentile, table, verdict } from '../measure.ts';
import { Server } from '../server.ts';
import { meadowOf, RATE } from '../stream/view.ts';

const PLAYERS = 200;
const CREATURES = 10_000;
/** The meadow's own size, which so many crowd, and one with ten times the room. */
const HALF_SIZES = [95, 300];
const RADIUS = 25;
const COMMANDS_A_SECOND = 10;
const TICK_RATE = 60;
const WARM_UP_SECONDS = 4;
const SECONDS = 10;
const TOKEN = 'bench';

/** Drives a creature in circles, and counts what comes back. */
class Player {
  frames = 0;
  bytes = 0;
  /** A keyframe means that a frame was skipped. */
  gaps = 0;
  answerMs: number[] = [];
  readonly socket: WebSocket;
  readonly #creature: number;

  constructor(url: string, creature: number) {
    this.#creature = creature;
    this.socket = new WebSocket(url).on('message', (data: Buffer, isBinary) => {
      if (isBinary) {
        this.frames++;
        this.bytes += data.length;
        if (data[1] !== 1) this.gaps++;
        return;
      }
      const { id, ok } = JSON.parse(data.toString()) as { id: number; ok?: boolean };
      // One that was refused does not count.
      if (ok) this.answerMs.push(performance.now() - id);
    });
  }

  drive(): void {
    const angle = this.#creature + performance.now() / 3000;
    const command = { type: 'movement.drive', creature: this.#creature, x: Math.sin(angle), z: Math.cos(angle) };
    this.socket.send(JSON.stringify({ type: 'command', id: performance.now(), command }));
  }
}

/** A column of the table. */
async function play(url: string, halfSize: number): Promise<string[]> {
  const api = createClient({ url, token: TOKEN });
  const params = { path: { id: 'bench' } };
  const tickNow = async (): Promise<number> => (await dataOf(api.GET('/v1/worlds/{id}', { params }))).tick;
  const tokenFor = async (creature: number): Promise<string> => {
    const body = { creatures: [creature], commands: ['movement.drive'], radius: RADIUS };
    return (await dataOf(api.POST('/v1/worlds/{id}/players', { params, body }))).token;
  };
  await dataOf(
    api.PUT('/v1/worlds/{id}', { params, body: { ...meadowOf(CREATURES), terrain: { halfSize } } as never }),
  );
  await dataOf(api.POST('/v1/worlds/{id}/step', { params, body: { ticks: 10 * TICK_RATE } }));

  console.error(`Adding ${PLAYERS} players`);
  const players: Player[] = [];
  while (players.length < PLAYERS) {
    const creature = 1 + (players.length * CREATURES) / PLAYERS;
    const address = `${url.replace('http', 'ws')}/v1/worlds/bench/stream?format=binary&token=${await tokenFor(creature)}`;
    players.push(new Player(address, creature));
    await once(players.at(-1)!.socket, 'open');
  }
  // One more player decodes its frames, and so proves that they are whole.
  const witness = openStream({ url, world: 'bench', token: await tokenFor(2), reconnect: false });
  await dataOf(api.PATCH('/v1/worlds/{id}', { params, body: { status: 'running' } }));
  // By the clock, so that a late timer sends no fewer.
  const began = performance.now();
  let sent = 0;
  const driving = setInterval(() => {
    const due = ((performance.now() - began) / 1000) * PLAYERS * COMMANDS_A_SECOND;
    for (; sent < due; sent++) players[sent % PLAYERS]!.drive();
  }, 5);
  await setTimeout(WARM_UP_SECONDS * 1000);

  console.error(`Playing for ${SECONDS} s`);
  const firstTick = await tickNow();
  const start = performance.now();
  for (const player of players) Object.assign(player, { frames: 0, bytes: 0, gaps: 0, answerMs: [] });
  await setTimeout(SECONDS * 1000);
  const ticks = (await tickNow()) - firstTick;
  const seconds = (performance.now() - start) / 1000;
  clearInterval(driving);
  const sum = (count: (player: Player) => number): number => players.reduce((total, one) => total + count(one), 0);
  const answerMs = players.flatMap((player) => player.answerMs);
  const seen = witness.frame?.creatures.count;
  if (!seen || witness.error) throw witness.error ?? new Error('No frames.');
  witness.close();
  for (const { socket } of players) socket.terminate();

  // The two ends of the measurement each fall between ticks and frames, which blurs a rate by up to 1%.
  const holds = (rate: number, target: number): string => verdict(figure(rate), rate >= 0.99 * target);
  const gaps = sum((player) => player.gaps);
  return [
    `${seen}`,
    holds(ticks / seconds, TICK_RATE),
    holds(Math.min(...players.map(({ frames }) => frames)) / seconds, RATE),
    verdict(`${gaps}`, gaps === 0),
    holds(answerMs.length / seconds / PLAYERS, COMMANDS_A_SECOND),
    `${figure(median(answerMs))}, ${figure(percentile(answerMs, 0.99))}`,
    figure(sum(({ bytes }) => bytes) / seconds / PLAYERS / 1000),
  ];
}

const columns: string[][] = [];
for (const halfSize of HALF_SIZES) {
  const server = await Server.start(['--threads=0', `--token=${TOKEN}`]);
  try {
    columns.push(await play(server.url, halfSize));
  } finally {
    await server.stop();
  }
}

const rows = [
  ['creatures that one of them sees', ''],
  ['ticks a second', `${TICK_RATE}`],
  ['frames a second, for the player with the fewest', `${RATE}`],
  ['skipped frames', '0'],
  ['commands a second, for each', `${COMMANDS_A_SECOND}`],
  ['ms to the answer: median, and 99th percentile', ''],
  ['kB a second, for each', ''],
];
console.log(
  table(
    [`with ${PLAYERS} players`, 'target', ...HALF_SIZES.map((halfSize) => `${2 * halfSize} units wide`)],
    rows.map((row, n) => [...row, ...columns.map((column) => column[n]!)]),
  ),
);
console.log(`
The server runs a meadow of ${figure(CREATURES)} creatures on one thread, without a data folder. Another process holds all \
the sockets, over loopback, for ${SECONDS} s. Each player drives one creature, and has binary frames with the default fields \
and all events within ${RADIUS} of it. A rate counts as met within 1%.`);
