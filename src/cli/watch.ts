import { stat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '../core/errors.ts';
import { parseScenario } from '../core/scenario/parse.ts';
import { DEFAULTS, SCENARIO_KEYS } from '../core/scenario/types.ts';
import type { Json } from '../core/schema/json.ts';
import type { Log } from '../host/contract.ts';
import type { Host } from '../host/host.ts';
import { DEFAULT_WORLD } from './default-world.ts';
import { readSource, within, type InputDocument } from './loaders/files.ts';

/** Polling also sees an editor that saves by renaming, and a file on a network drive or in a container. */
const POLL_MS = 150;
/** These say how a world starts, so a live one cannot follow them. */
const START_KEYS: readonly string[] = ['seed', 'tickRate', 'creatures', 'things'];

async function stampOf(path: string): Promise<string> {
  const found = await stat(path).catch(() => undefined);
  return found ? `${found.ino} ${found.size} ${found.mtimeMs} ${found.ctimeMs}` : 'missing';
}

/** Yields at the start, and after each save once the file has stopped changing. */
async function* savesOf(path: string, signal: AbortSignal): AsyncGenerator<void> {
  let told: string | undefined;
  let last: string | undefined;
  while (!signal.aborted) {
    const now = await stampOf(path);
    if (now === last && now !== told) {
      told = now;
      yield;
    }
    last = now;
    await sleep(POLL_MS);
  }
}

function givenIn(source: InputDocument, { catalog }: Host): Json {
  return { ...DEFAULTS, ...within(source, (value) => parseScenario(value, catalog)).given };
}

function describe(name: string, changed: readonly string[]): string {
  const live = changed.filter((key) => !START_KEYS.includes(key));
  const later = changed.filter((key) => START_KEYS.includes(key));
  const sentences = [
    live.length > 0 ? `Applied ${live.join(', ')}.` : [],
    later.length > 0 ? `The change of ${later.join(', ')} needs a reset: POST /v1/worlds/${DEFAULT_WORLD}/reset.` : [],
  ];
  return `${name}: ${sentences.flat().join(' ') || 'Nothing has changed.'}`;
}

/** Keeps the default world in step with its scenario file, until it is aborted. */
export async function watchScenario(first: InputDocument, host: Host, log: Log, signal: AbortSignal): Promise<void> {
  const details = { world: DEFAULT_WORLD };
  let applied = givenIn(first, host);
  let wasBroken = false;
  const saves = savesOf(first.name, signal);
  while (!(await saves.next()).done) {
    try {
      const source = readSource(first.name);
      const given = givenIn(source, host);
      const changed = SCENARIO_KEYS.filter((key) => !isDeepStrictEqual(given[key], applied[key]));
      if (changed.length > 0) {
        await host.revise(DEFAULT_WORLD, source.value).catch((error: unknown) => {
          throw source.locate(error);
        });
      }
      if (changed.length > 0 || wasBroken) log.info(details, describe(source.name, changed));
      applied = given;
      wasBroken = false;
    } catch (error) {
      log.warn(details, `${messageOf(error)} The world goes on as it was.`);
      wasBroken = true;
    }
  }
}
