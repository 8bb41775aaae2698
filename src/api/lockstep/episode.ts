import type { Json } from '../../core/schema/json.ts';
import { AGENT_STATE, type AgentState } from '../../host/lockstep/agent-reader.ts';
import type { Turn, TurnOutcome } from '../../host/lockstep/turns.ts';
import { AGENT, EPISODE, GO_ON, HOLD, type Extra, type Task } from '../../protocol/lockstep.ts';

/** An agent as the last reply showed it. */
export interface Row {
  readonly id: number;
  readonly agentState: AgentState;
  readonly reward: number;
  /** Bits of {@link AGENT}. */
  readonly state: number;
}

/** Follows one world of a session from episode to episode: who is in it, what they have gained, and when it ends. */
export class Episode {
  readonly id: string;
  tick = 0;
  /** Before the first episode, and after an error, it counts as ended. */
  state: (typeof EPISODE)[keyof typeof EPISODE] = EPISODE.terminated;
  rows: readonly Row[] = [];
  readonly #task: Task;
  /** From one episode without a given seed to the next. No two worlds of a session come to the same. */
  readonly #seedStep: number;
  #nextSeed: number;
  #steps = 0;
  /** The world's scenario may be another than the task's. */
  #isAltered = false;
  /** Agents that have ended, but are still in the world. */
  #ended: ReadonlySet<number> | undefined;

  constructor(id: string, task: Task, firstSeed: number, seedStep: number) {
    this.id = id;
    this.#task = task;
    this.#nextSeed = firstSeed;
    this.#seedStep = seedStep;
  }

  /** Whether a step with this in place of a seed starts an episode. */
  startsWith(seed: number): boolean {
    if (seed !== GO_ON) return seed !== HOLD;
    return this.state === EPISODE.terminated || this.state === EPISODE.truncated;
  }

  turn(seed: number, actions: Turn['actions'], extra: Extra | undefined): Turn {
    const { id } = this;
    const commands = extra?.commands ?? [];
    if (!this.startsWith(seed)) return { id, commands, actions };
    const { scenario, onReset } = this.#task;
    const whole: Json | undefined =
      extra?.scenario || this.#isAltered ? { ...scenario, ...extra?.scenario } : undefined;
    const start = { seed: seed === GO_ON ? this.#nextSeed : seed, scenario: whole };
    this.#isAltered = extra?.scenario !== undefined;
    this.#nextSeed = (start.seed + this.#seedStep) % Number.MAX_SAFE_INTEGER;
    return { id, start, commands: [...onReset, ...commands], actions: [] };
  }

  /** Takes in what came of a turn. */
  note(turn: Turn, { tick, hasStopped, agents }: Exclude<TurnOutcome, { error: unknown }>): void {
    this.tick = tick;
    if (turn.start) {
      this.#steps = 0;
      this.#ended = undefined;
      this.state = EPISODE.started;
      this.rows = agents.map((agent) => rowOf(agent, 0, AGENT.going));
      return;
    }
    const isLate = ++this.#steps === this.#task.maxSteps;
    const lateness = isLate ? AGENT.truncated : AGENT.going;
    const before = this.rows.filter(({ state }) => state === AGENT.going);
    const rows: Row[] = [];
    const ended: number[] = [];
    let next = 0;
    // Both lists are in id order. Who has left the world is shown once more, as last seen.
    const showGoneBefore = (id: number): void => {
      for (; next < before.length && before[next]!.id < id; next++)
        rows.push(rowOf(before[next]!.agentState, 0, AGENT.terminated | lateness));
    };
    for (const agent of agents) {
      const id = agent[AGENT_STATE.id]!;
      const hadEnded = this.#ended?.has(id) === true;
      const hasEnded = agent[AGENT_STATE.ended] !== 0;
      if (hadEnded || hasEnded) ended.push(id);
      if (hadEnded) continue;
      showGoneBefore(id);
      const last = before[next]?.id === id ? before[next++]!.agentState : agent;
      const state = (hasEnded || hasStopped ? AGENT.terminated : AGENT.going) | lateness;
      rows.push(rowOf(agent, agent[AGENT_STATE.score]! - last[AGENT_STATE.score]!, state));
    }
    showGoneBefore(Infinity);
    this.rows = rows;
    this.#ended = ended.length > 0 ? new Set(ended) : undefined;
    const isOver = rows.every(({ state }) => state & AGENT.terminated);
    this.state = isOver ? EPISODE.terminated : isLate ? EPISODE.truncated : EPISODE.going;
  }

  /** Ends it without a reply. */
  abandon(): void {
    this.state = EPISODE.terminated;
    this.rows = [];
    this.#isAltered = true;
  }
}

function rowOf(agentState: AgentState, reward: number, state: number): Row {
  return { id: agentState[AGENT_STATE.id]!, agentState, reward, state };
}
