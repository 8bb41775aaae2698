// Lockstep over loopback: one client steps 32 small worlds, in one call and in 32.
import { figure, median, table, verdict } from '../measure.ts';
import { Server } from '../server.ts';

const WORLDS = 32;
const CREATURES = 8;
const ROUNDS = 5;
const ROUND_MS = 1000;
const TARGET_RATE = 10_000;
const TARGET_GAIN = 4;

const ids = Array.from({ length: WORLDS }, (_, n) => `w${n}`);
const observe = { fields: ['x', 'z', 'heading', 'energy.level'], layout: 'columns' };
const server = await Server.start(['--threads=0']);

interface Outcome {
  readonly creatures?: { readonly x: number[] };
  readonly results?: { readonly ok: boolean }[];
}

let turn = 0;

/** What an agent sends for one world: a new direction for its creature, one tick, and a look at all eight. */
function stepOf(extra: object): object {
  const drive = { type: 'movement.drive', creature: 1, x: Math.sin(turn / 50), z: Math.cos(turn / 50) };
  return { commands: [drive], ticks: 1, observe: { ...observe, ...extra } };
}

async function together(extra: object = {}): Promise<Outcome[]> {
  const worlds = ids.map((id) => ({ id, ...stepOf(extra) }));
  return (await server.json<{ worlds: Outcome[] }>('POST', '/v1/step', { worlds })).worlds;
}

async function inTurn(): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const id of ids) outcomes.push(await server.json('POST', `/v1/worlds/${id}/step`, stepOf({})));
  return outcomes;
}

/** World-steps a second over one round. */
async function rateOf(stepAll: () => Promise<Outcome[]>): Promise<number> {
  const started = performance.now();
  let steps = 0;
  for (; performance.now() - started < ROUND_MS; turn++) {
    const outcomes = await stepAll();
    const isWhole = outcomes.every(({ creatures, results }) => creatures?.x.length === CREATURES && results?.[0]?.ok);
    if (!isWhole) throw new Error(`A step went wrong: ${JSON.stringify(outcomes)}`);
    steps += outcomes.length;
  }
  return (1000 * steps) / (performance.now() - started);
}

try {
  for (const [seed, id] of ids.entries()) {
    await server.call('PUT', `/v1/worlds/${id}`, {
      extends: 'meadow',
      seed,
      creatures: [{ species: 'voltik', count: CREATURES }],
    });
  }
  const ways = [together, inTurn, () => together({ nearby: { ids: [1], radius: 20, limit: 4 } })];
  const rates = ways.map((): number[] => []);
  // Round 0 warms up. The ways take turns, so that a busy moment does not fall on one alone.
  for (let round = 0; round <= ROUNDS; round++) {
    console.error(`Round ${round} of ${ROUNDS}`);
    for (const [n, way] of ways.entries()) rates[n]!.push(await rateOf(way));
  }
  const [batch, single, local] = rates.map((samples) => median(samples.slice(1))) as [number, number, number];
  const gain = batch / single;
  const rows = [
    ['World-steps a second, in one call', figure(TARGET_RATE), verdict(figure(batch), batch >= TARGET_RATE)],
    [`World-steps a second, in ${WORLDS} calls`, '', figure(single)],
    [`One call against ${WORLDS}`, `${TARGET_GAIN}×`, verdict(`${figure(gain)}×`, gain >= TARGET_GAIN)],
    ['World-steps a second, in one call with `nearby`', '', figure(local)],
  ];
  console.log(table(['measure', 'target', 'result'], rows));
  console.log(
    `\n${WORLDS} meadows of ${CREATURES} creatures. A world-step is one command, one tick, and four fields of every ` +
      `creature as columns. The client is another process on one kept connection, and waits for each reply. ` +
      `Each figure is the median of ${ROUNDS} rounds of ${ROUND_MS / 1000} s.`,
  );
} finally {
  await server.stop();
}
