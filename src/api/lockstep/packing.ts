// The binary messages: little-endian 64-bit floats, and in a step perhaps JSON after them.
import { errorAt } from '../../core/errors.ts';
import { validator } from '../../core/schema/validate.ts';
import { AGENT_STATE } from '../../host/lockstep/agent-reader.ts';
import type { Turn } from '../../host/lockstep/turns.ts';
import { AGENT, Extras, GO_ON, HOLD, type ActionInfo, type Extra } from '../../protocol/lockstep.ts';
import { readStrictJson } from '../../text/json.ts';
import type { Episode } from './episode.ts';

const BYTES = Float64Array.BYTES_PER_ELEMENT;
const checkExtras = validator<Extra[]>(Extras, { code: 'invalid_argument' });

/** One world's part of a client's step. */
export interface Request {
  readonly episode: Episode;
  readonly seed: number;
  readonly orders: Turn['actions'];
  readonly extra: Extra | undefined;
}

function viewOf({ buffer, byteOffset, length }: Buffer): DataView {
  return new DataView(buffer, byteOffset, length);
}

function extrasIn(text: string, episodes: readonly Episode[], seeds: readonly number[]): Map<number, Extra> {
  const extras = new Map<number, Extra>();
  if (text === '') return extras;
  const given = readStrictJson(text);
  if (given === undefined) {
    throw errorAt('invalid_argument', [], 'More follows the actions, and it is not JSON. Send one for each row.');
  }
  for (const [n, extra] of checkExtras(given, ['extras']).entries()) {
    const { world, scenario } = extra;
    const refuse = (problem: string): never => {
      throw errorAt('invalid_argument', ['extras', n], problem);
    };
    if (world >= episodes.length) refuse(`There are ${episodes.length} worlds, counted from 0.`);
    if (seeds[world] === HOLD) refuse(`World ${world} is held, so it takes nothing.`);
    if (extras.has(world)) refuse(`World ${world} is given twice. Keep one.`);
    if (scenario && !episodes[world]!.startsWith(seeds[world]!))
      refuse('Only an episode that starts takes a scenario.');
    extras.set(world, extra);
  }
  return extras;
}

function checkAction(numbers: readonly number[], infos: readonly ActionInfo[], row: number): void {
  infos.forEach(({ name, type, min = -Infinity, max = Infinity }, n) => {
    const number = type === 'number' ? numbers[n]! : Math.round(numbers[n]!);
    if (Number.isFinite(number) && number >= min && number <= max) return;
    throw errorAt(
      'invalid_argument',
      ['actions', row, name],
      `Expected a number from ${min} to ${max}, got ${numbers[n]}.`,
    );
  });
}

/** Reads and checks all of a step. */
export function unpackStep(data: Buffer, episodes: readonly Episode[], infos: readonly ActionInfo[]): Request[] {
  const rows = episodes.reduce((sum, episode) => sum + episode.rows.length, 0);
  const length = BYTES * (episodes.length + rows * infos.length);
  if (data.length < length) {
    const parts = `${episodes.length} seeds, and ${infos.length} numbers for each of the last reply's ${rows} rows`;
    throw errorAt('invalid_argument', [], `This step needs ${length} bytes, not ${data.length}: ${parts}.`);
  }
  let read = 0;
  const view = viewOf(data);
  const next = (): number => view.getFloat64(BYTES * read++, true);
  const seeds = episodes.map((_, n) => {
    const seed = next();
    if (Number.isSafeInteger(seed) && seed >= HOLD) return seed;
    throw errorAt(
      'invalid_argument',
      ['seeds', n],
      `Expected a whole number from 0, ${GO_ON} or ${HOLD}, got ${seed}.`,
    );
  });
  const extras = extrasIn(data.toString('utf8', length), episodes, seeds);
  let row = -1;
  return episodes.map((episode, n) => {
    const isStepping = seeds[n] !== HOLD && !episode.startsWith(seeds[n]!);
    const orders: number[][] = [];
    for (const { id, state } of episode.rows) {
      const numbers = infos.map(next);
      row++;
      // All NaN stands for no command.
      if (!isStepping || state !== AGENT.going || (numbers.length > 0 && numbers.every(Number.isNaN))) continue;
      checkAction(numbers, infos, row);
      orders.push([id, ...numbers]);
    }
    return { episode, seed: seeds[n]!, orders, extra: extras.get(n) };
  });
}

/** For each world its state, tick and number of rows. Then for each row an id, species, reward, state and observation. */
export function packReply(episodes: readonly Episode[]): Buffer {
  const count = episodes.reduce((sum, { rows }) => sum + 3 + rows.length * (rows[0]?.agentState.length ?? 0), 0);
  const data = Buffer.allocUnsafe(BYTES * count);
  const view = viewOf(data);
  let written = 0;
  const put = (number: number): void => view.setFloat64(BYTES * written++, number, true);
  for (const { state, tick, rows } of episodes) {
    put(state);
    put(tick);
    put(rows.length);
  }
  for (const { rows } of episodes) {
    for (const { id, agentState, reward, state } of rows) {
      put(id);
      put(agentState[AGENT_STATE.species]!);
      put(reward);
      put(state);
      for (let n = AGENT_STATE.observation; n < agentState.length; n++) put(agentState[n]!);
    }
  }
  return data;
}
