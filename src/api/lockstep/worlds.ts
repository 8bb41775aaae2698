import { randomBytes } from 'node:crypto';
import { isCoded } from '../../host/errors.ts';
import type { Host } from '../../host/host.ts';
import { checkLimit, VALUES_PER_CREATURE } from '../../host/limits.ts';
import type { Rules } from '../../host/lockstep/turns.ts';
import { HOLD, type LockstepFailure, type Open, type Ready, type TaskInfo } from '../../protocol/lockstep.ts';
import { Episode } from './episode.ts';
import { packReply, unpackStep } from './packing.ts';

/** Deletes worlds. Some may be gone already, or the server may be stopping. */
async function deleteAll(host: Host, ids: readonly string[]): Promise<void> {
  await Promise.allSettled(ids.map((id) => host.delete(id)));
}

/** The worlds of one socket, which step together. */
export class TaskWorlds {
  /** The answer to `open`. */
  readonly ready: Ready;
  readonly #host: Host;
  /** As JSON. */
  readonly #rules: string;
  readonly #episodes: readonly Episode[];
  readonly #keep: boolean;

  private constructor(host: Host, { task, keep }: Open, ids: string[], info: TaskInfo, seed: number) {
    const { agents, observe, reward, terminated, ticks, action } = task;
    const size = info.observation.reduce((sum, part) => sum + part.size, 0);
    const share = host.limits.maxCreaturesPerReply / ids.length;
    const maxAgents = Math.floor(share / Math.max(1, Math.ceil(size / VALUES_PER_CREATURE)));
    const { actions } = info;
    const rules: Rules = { agents, observe, reward, terminated, ticks, command: action.command, actions, maxAgents };
    this.ready = { type: 'ready', worlds: ids, ...info };
    this.#host = host;
    this.#rules = JSON.stringify(rules);
    this.#episodes = ids.map((id, n) => new Episode(id, task, (seed + n) % Number.MAX_SAFE_INTEGER, ids.length));
    this.#keep = keep;
  }

  /** Makes all of the worlds, or none. */
  static async open(host: Host, open: Open): Promise<TaskWorlds> {
    checkLimit(host.limits, 'maxWorldsPerStep', open.worlds, 'worlds in a step', ['worlds']);
    const name = `${open.name}--${randomBytes(4).toString('hex')}`;
    const ids: string[] = [];
    const add = async (): Promise<number> => {
      ids.push(`${name}-${ids.length}`);
      return (await host.create(open.task.scenario, ids.at(-1))).seed;
    };
    try {
      const seed = await add().catch((error: unknown) => {
        throw isCoded(error) ? error.at(['task', 'scenario', ...(error.details.path ?? [])]) : error;
      });
      const info = await host.describeTask(ids[0]!, open.task);
      while (ids.length < open.worlds) {
        await add();
        // Without threads, nothing else would be served meanwhile.
        await new Promise(setImmediate);
      }
      return new TaskWorlds(host, open, ids, info, seed);
    } catch (error) {
      await deleteAll(host, ids);
      throw error;
    }
  }

  /** Throws, and changes nothing, if the message is bad. If a world cannot step, all episodes end. */
  async step(data: Buffer): Promise<Buffer | LockstepFailure> {
    const episodes = this.#episodes;
    const requests = unpackStep(data, episodes, this.ready.actions).filter(({ seed }) => seed !== HOLD);
    const turns = requests.map(({ episode, seed, orders, extra }) => episode.turn(seed, orders, extra));
    const outcomes = await this.#host.takeTurns(this.#rules, turns);
    for (const [n, outcome] of outcomes.entries()) {
      if (!('error' in outcome)) {
        requests[n]!.episode.note(turns[n]!, outcome);
        continue;
      }
      for (const episode of episodes) episode.abandon();
      return { type: 'error', code: outcome.error.code, message: outcome.error.message, world: turns[n]!.id };
    }
    return packReply(episodes);
  }

  /** It also ends a step that would take hours, unless the worlds are to be kept. */
  async close(): Promise<void> {
    if (!this.#keep) await deleteAll(this.#host, this.ready.worlds);
  }
}
