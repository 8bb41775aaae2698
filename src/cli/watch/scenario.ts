import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '../../core/errors.ts';
import { parseScenario } from '../../core/scenario/parse.ts';
import { DEFAULTS, SCENARIO_KEYS } from '../../core/scenario/types.ts';
import type { Json } from '../../core/schema/json.ts';
import type { Log } from '../../host/contract.ts';
import type { Host } from '../../host/host.ts';
import { DEFAULT_WORLD } from '../default-world.ts';
import { readSource, within, type InputDocument } from '../loaders/files.ts';
import { WatchedFiles } from './stamps.ts';

/** These say how a world starts, so a live one cannot follow them. */
const START_KEYS: readonly string[] = ['seed', 'tickRate', 'creatures', 'things'];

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

/** Keeps the default world in step with its scenario file. */
export class ScenarioWatcher {
  readonly #name: string;
  readonly #host: Host;
  readonly #log: Log;
  readonly #file: WatchedFiles;
  #applied: Json;
  #wasBroken = false;

  constructor(first: InputDocument, host: Host, log: Log) {
    this.#name = first.name;
    this.#host = host;
    this.#log = log;
    this.#file = new WatchedFiles([first.name]);
    this.#applied = givenIn(first, host);
  }

  /** New plugins may have what an edit lacked. */
  async poll(hasNewPlugins: boolean): Promise<void> {
    if (!this.#file.takeSave() && !(hasNewPlugins && this.#wasBroken)) return;
    const details = { world: DEFAULT_WORLD };
    try {
      const source = readSource(this.#name);
      const given = givenIn(source, this.#host);
      const changed = SCENARIO_KEYS.filter((key) => !isDeepStrictEqual(given[key], this.#applied[key]));
      if (changed.length > 0) {
        await this.#host.revise(DEFAULT_WORLD, source.value).catch((error: unknown) => {
          throw source.locate(error);
        });
      }
      if (changed.length > 0 || this.#wasBroken) this.#log.info(details, describe(source.name, changed));
      this.#applied = given;
      this.#wasBroken = false;
    } catch (error) {
      this.#log.warn(details, `${messageOf(error)} The world goes on as it was.`);
      this.#wasBroken = true;
    }
  }
}
