import { messageOf } from '../../core/errors.ts';
import type { Digests, Log } from '../../host/contract.ts';
import { isCoded } from '../../host/errors.ts';
import type { Host } from '../../host/host.ts';
import { originOf } from '../../loader/origin.ts';
import { loadPluginFiles, PluginLoadError, type PluginFile } from '../../loader/plugin-files.ts';
import { codeOf } from '../../loader/server-code.ts';
import { counted } from '../terminal/text.ts';
import { WatchedFiles } from './stamps.ts';

/** An import that is missing cannot be watched, so it is looked for again. */
const RETRY_MS = 500;

/** Keeps a host's plugins in step with their files, and with all that those import. */
export class PluginWatcher {
  readonly #entries: readonly string[];
  readonly #host: Host;
  readonly #log: Log;
  readonly #files: WatchedFiles;
  /** The files of the code that is running. */
  #running: readonly string[];
  #digests: Digests;
  #wasBroken = false;
  #retryAt = Infinity;

  constructor(loaded: readonly PluginFile[], digests: Digests, host: Host, log: Log) {
    this.#entries = loaded.map(({ path }) => path);
    this.#host = host;
    this.#log = log;
    this.#running = loaded.flatMap(({ files }) => files);
    this.#digests = digests;
    this.#files = new WatchedFiles(this.#running);
  }

  /** Resolves to true if the plugins are new. */
  async poll(): Promise<boolean> {
    const isSaved = this.#files.takeSave();
    if (!isSaved && performance.now() < this.#retryAt) return false;
    this.#retryAt = Infinity;
    try {
      return await this.#reload();
    } catch (error) {
      if (isCoded(error) && error.code === 'shutting_down') return false;
      if (error instanceof PluginLoadError) this.#files.watch([...this.#running, ...error.files]);
      const origin = error instanceof PluginLoadError ? '' : originOf(error);
      const isMissing = /cannot find/i.test(messageOf(error));
      if (isMissing) this.#retryAt = performance.now() + RETRY_MS;
      if (isSaved || !isMissing) this.#log.warn({}, `${messageOf(error)}${origin} The old code runs on.`);
      this.#wasBroken = true;
      return false;
    }
  }

  async #reload(): Promise<boolean> {
    const loaded = await loadPluginFiles(this.#entries);
    const files = loaded.flatMap((file) => file.files);
    const code = await codeOf(loaded);
    const changed = Object.keys({ ...this.#digests, ...code.digests }).filter(
      (id) => code.digests[id] !== this.#digests[id],
    );
    this.#files.watch([...this.#running, ...files]);
    if (changed.length === 0) {
      if (this.#wasBroken) this.#log.info({}, 'The plugins are as they were.');
      this.#wasBroken = false;
      return false;
    }
    const commit = await this.#host.prepareReload(code);
    // The threads may then have read different texts. The next poll tries again.
    if (this.#files.haveChanged) return false;
    const worlds = await commit();
    this.#files.watch((this.#running = files));
    this.#digests = code.digests;
    this.#wasBroken = false;
    this.#log.info({}, `Reloaded ${changed.join(', ')}, in ${counted(worlds.length, 'world')}.`);
    return true;
  }
}
