// A task's steps, on the thread of their worlds.
import { errorAt } from '../../core/errors.ts';
import { memoizeRecent } from '../../core/memoize.ts';
import type { CommandResult } from '../../core/plugin/context.ts';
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
import { AgentReader, type Reading, type AgentState } from './agent-reader.ts';

/** What a thread has to know of a task. It comes with every step as JSON, which is read only once. */
export interface Rules extends Reading {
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
  | { readonly tick: number; readonly hasStopped: boolean; readonly agents: readonly AgentState[] }
  | { readonly error: Fault };

/** Checks a task against a world that was made of its scenario. */
export function describeTask(simulation: Simulation, task: Task, limits: HostLimits): TaskInfo {
  checkLimit(limits, 'maxTicksPerStep', task.ticks, 'ticks', ['task', 'ticks']);
  checkLimit(limits, 'maxCommandsPerBatch', task.onReset.length, 'commands', ['task', 'onReset']);
  task.onReset.forEach((command, n) => simulation.check(command, ['task', 'onReset', n]));
  return {
    actions: describeActions(simulation, task.action),
    observation: new AgentReader(simulation, task).describe(),
    species: [...simulation.config.vocabulary.species],
  };
}

function parseRules(json: string): Rules {
  const rules = JSON.parse(json) as Rules;
  // An object that has all of its keys already is much faster to copy and fill.
  const filled = commandOf(rules.command, rules.actions, [0, ...rules.actions.map(() => 0)]);
  return { ...rules, command: filled };
}

function failureOf(error: unknown): TurnOutcome {
  if (!isCoded(error)) throw error;
  return { error: faultOf(error) };
}

function checkAccepted(result: CommandResult, n: number): void {
  if (!result.ok) throw errorAt('invalid_command', ['commands', n], `It was turned down. ${result.message}`);
}

/** Carries out turns on the worlds of one thread. */
export class TurnTaker {
  readonly #worlds: WorldSet;
  readonly #readers = new WeakMap<Simulation, { readonly rules: Rules; readonly reader: AgentReader }>();
  readonly #rulesOf = memoizeRecent(parseRules);

  constructor(worlds: WorldSet) {
    this.#worlds = worlds;
  }

  take(json: string, turns: readonly Turn[]): Promise<TurnOutcome[]> {
    const rules = this.#rulesOf(json);
    const takeOne = (turn: Turn): Promise<TurnOutcome> =>
      this.#worlds.write(turn.id, (world) => this.#taking(world, rules, turn)).catch(failureOf);
    return Promise.all(this.#worlds.clock.together(() => turns.map(takeOne)));
  }

  *#taking(world: LiveWorld, rules: Rules, { start, commands, actions }: Turn): Work<TurnOutcome> {
    const worlds = this.#worlds;
    // A start also takes back a world that has failed, or that somebody has set running.
    if (!start) checkReady(world, {});
    const simulation = start ? this.#started(world, start) : world.simulation;
    const orders = actions.map((order) => commandOf(rules.command, rules.actions, order));
    const batch = worlds.quotas.checkBatch(world, simulation, commands.concat(orders));
    const timeline = start && Timeline.start(simulation, worlds);
    const { results, stopped } = yield* worlds.atomically(
      world,
      act(world, timeline, batch, start ? 0 : rules.ticks, undefined),
    );
    world.markReported();
    if (start) results.forEach(checkAccepted);

    const reader = this.#readerOf(world.simulation, rules);
    const slots = reader.slots();
    if (slots.length > rules.maxAgents) {
      const problem = `It has ${slots.length} agents, and this server's maxCreaturesPerReply leaves it ${rules.maxAgents}.`;
      throw new HostError('limit_exceeded', `${problem} Observe less, open fewer worlds, or raise that limit.`);
    }
    return { tick: world.tick, hasStopped: stopped !== undefined, agents: yield* reader.read(slots) };
  }

  #started(world: LiveWorld, { seed, scenario }: NonNullable<Turn['start']>): Simulation {
    const { quotas, catalog } = this.#worlds;
    if (!scenario) return quotas.reset(world, seed);
    return Simulation.create({ ...quotas.bounded(scenario), seed }, catalog, quotas.admit(world));
  }

  #readerOf(simulation: Simulation, rules: Rules): AgentReader {
    const kept = this.#readers.get(simulation);
    if (kept?.rules === rules) return kept.reader;
    const reader = new AgentReader(simulation, rules);
    this.#readers.set(simulation, { rules, reader });
    return reader;
  }
}
