// A task's steps, on the thread of their worlds.
import { errorAt } from '../../core/errors.ts';
import type { Json } from '../../core/schema/json.ts';
import { Simulation } from '../../core/simulation.ts';
import { Timeline } from '../../history/timeline.ts';
import type { Work } from '../../history/work.ts';
import type { ActionInfo, Task, TaskInfo } from '../../protocol/lockstep.ts';
import { faultOf, HostError, isCoded, type Fault } from '../errors.ts';
import { checkLimit, type HostLimits } from '../limits.ts';
import type { LiveWorld } from '../world/live-world.ts';
import { act, checkReady } from '../world/step.ts';
import type { WorldSet } from '../world/world-set.ts';
import { commandOf, describeActions } from './actions.ts';
import { AgentReader, type Reading, type Sighting } from './agent-reader.ts';

/** What a thread has to know of a task on every step. */
export interface Rules extends Reading {
  /** Equal for equal rules. */
  readonly key: string;
  readonly ticks: number;
  readonly command: Json;
  readonly actions: readonly ActionInfo[];
  /** In one world. */
  readonly maxAgents: number;
}

/** One world's part of a step. */
export interface Turn {
  readonly id: string;
  /** Starts an episode instead. Without a `scenario`, the world has the right one already. */
  readonly start?: { readonly seed: number; readonly scenario: Json | undefined };
  readonly commands: readonly Json[];
  /** For each agent that acts: its id, and then its numbers. */
  readonly actions: readonly (readonly number[])[];
}

export type TurnOutcome =
  | { readonly tick: number; readonly hasStopped: boolean; readonly agents: readonly Sighting[] }
  | { readonly error: Fault };

/** Checks a task against a world that was made of its scenario. */
export function describeTask(simulation: Simulation, task: Task, limits: HostLimits): TaskInfo {
  checkLimit(limits, 'maxTicksPerStep', task.ticks, 'ticks', ['task', 'ticks']);
  checkLimit(limits, 'maxCommandsPerBatch', task.onReset.length, 'commands', ['task', 'onReset']);
  task.onReset.forEach((command, n) => simulation.check(command, ['task', 'onReset', n]));
  return {
    actions: describeActions(simulation, task.action),
    observation: new AgentReader(simulation, task).describe(),
    species: simulation.config.vocabulary.species,
  };
}

/** Carries out turns on the worlds of one thread. */
export class TurnTaker {
  readonly #worlds: WorldSet;
  readonly #readers = new WeakMap<Simulation, { readonly key: string; readonly reader: AgentReader }>();

  constructor(worlds: WorldSet) {
    this.#worlds = worlds;
  }

  take(rules: Rules, turns: readonly Turn[]): Promise<TurnOutcome[]> {
    const takeOne = async (turn: Turn): Promise<TurnOutcome> => {
      try {
        return await this.#worlds.write(turn.id, (world) => this.#taking(world, rules, turn));
      } catch (error) {
        if (!isCoded(error)) throw error;
        return { error: faultOf(error) };
      }
    };
    return Promise.all(this.#worlds.clock.together(() => turns.map(takeOne)));
  }

  *#taking(world: LiveWorld, rules: Rules, { start, commands, actions }: Turn): Work<TurnOutcome> {
    const worlds = this.#worlds;
    // A start also takes back a world that has failed, or that somebody has set running.
    if (!start) checkReady(world, {});
    const simulation = start ? this.#started(world, start) : world.simulation;
    const orders = actions.map(([id, ...numbers]) => commandOf(rules.command, rules.actions, id!, numbers));
    const batch = worlds.quotas.checkBatch(world, simulation, [...commands, ...orders]);
    const timeline = start && Timeline.start(simulation, worlds);
    const { results, stopped } = yield* worlds.whole(
      world,
      act(world, timeline, batch, start ? 0 : rules.ticks, undefined),
    );
    world.markReported();
    for (const [n, result] of start ? results.entries() : []) {
      if (!result.ok) throw errorAt('invalid_command', ['commands', n], `It was turned down. ${result.message}`);
    }

    const reader = this.#readerOf(world.simulation, rules);
    if (reader.count > rules.maxAgents) {
      const problem = `It has ${reader.count} agents, and this server's maxCreaturesPerReply leaves it ${rules.maxAgents}.`;
      throw new HostError('limit_exceeded', `${problem} Observe less, open fewer worlds, or raise that limit.`);
    }
    return { tick: world.tick, hasStopped: stopped !== undefined, agents: yield* reader.read() };
  }

  #started(world: LiveWorld, { seed, scenario }: NonNullable<Turn['start']>): Simulation {
    const { quotas, catalog } = this.#worlds;
    if (!scenario) return quotas.reset(world, seed);
    return Simulation.create({ ...quotas.bounded(scenario), seed }, catalog, quotas.admit(world));
  }

  #readerOf(simulation: Simulation, rules: Rules): AgentReader {
    const kept = this.#readers.get(simulation);
    if (kept?.key === rules.key) return kept.reader;
    const reader = new AgentReader(simulation, rules);
    this.#readers.set(simulation, { key: rules.key, reader });
    return reader;
  }
}
