// From a world to its agents' numbers.
import { errorAt, type Path } from '../../core/errors.ts';
import type { Reader } from '../../core/read/field-readers.ts';
import type { FilteredView } from '../../core/read/filtered-view.ts';
import { Surroundings } from '../../core/read/nearest.ts';
import { queriesOf } from '../../core/runtime/command-registry.ts';
import type { JsonSchema } from '../../core/schema/builders.ts';
import { own } from '../../core/schema/json.ts';
import { unknownName } from '../../core/schema/messages.ts';
import type { Simulation } from '../../core/simulation.ts';
import type { Work } from '../../history/work.ts';
import { MAX_OBSERVATION, type Task, type TaskInfo } from '../../protocol/lockstep.ts';

/** The part of a task that says what to read. */
export interface Reading extends Pick<Task, 'agents' | 'observe'> {
  readonly reward?: string | undefined;
  readonly terminated?: string | undefined;
}

/**
 * The places of an agent's numbers, as it is now: its id, its place among the world's species, the values of the task's
 * `reward` and `terminated` fields, and from there on its observation. Numbers cross threads far faster than objects.
 */
export const AGENT_STATE = { id: 0, species: 1, score: 2, ended: 3, observation: 4 } as const;
export type AgentState = readonly number[];

const NUMERIC = ['number', 'integer', 'boolean'];

/** Reads the agents of one simulation. */
export class AgentReader {
  readonly #simulation: Simulation;
  readonly #observe: Task['observe'];
  readonly #view: FilteredView;
  /** For the numbers of an agent state, up to its last field. Where there is none, the number is 0. */
  readonly #readers: readonly (Reader | undefined)[];

  constructor(simulation: Simulation, { agents, observe, reward, terminated }: Reading) {
    const readerOf = (name: string | undefined, ...at: Path): Reader | undefined => {
      const { readers, fields } = simulation.schema;
      const reader = readers.find(({ info }) => info.name === name);
      if (reader || name === undefined) return reader;
      const known = fields.map((field) => field.name);
      throw errorAt('invalid_filter', ['task', ...at], unknownName('field', name, known));
    };
    this.#simulation = simulation;
    this.#observe = observe;
    this.#readers = [
      readerOf('id'),
      readerOf('species'),
      readerOf(reward, 'reward'),
      readerOf(terminated, 'terminated'),
      ...observe.fields.map((name, n) => readerOf(name, 'observe', 'fields', n)),
    ];
    this.#view = simulation.select(agents, ['task', 'agents']);
  }

  /** Those of the agents, in id order. */
  slots(): Int32Array {
    return this.#view.slots();
  }

  /** Checks the queries, and names the parts of an observation. */
  describe(): TaskInfo['observation'] {
    const { fields, queries, nearby } = this.#observe;
    const declared = queriesOf(this.#simulation.config.plugins);
    const answers = queries.map(({ query, take, size, name }, n) => {
      const at = ['task', 'observe', 'queries', n];
      const { type } = this.#simulation.checkQuery({ ...query, creature: 1 }, [...at, 'query']);
      const { returns } = declared.find((info) => info.type === type)!;
      const schema = own(returns, take) as JsonSchema | undefined;
      if (!schema)
        throw errorAt('invalid_argument', [...at, 'take'], unknownName('result', take, Object.keys(returns)));
      if (!NUMERIC.includes(((schema.items as JsonSchema | undefined) ?? schema).type ?? '')) {
        throw errorAt('invalid_argument', [...at, 'take'], `"${take}" is neither a number, a flag nor a list of them.`);
      }
      return { name: name ?? `${type}.${take}`, size };
    });
    const parts = [
      ...fields.map((name) => ({ name, size: 1 })),
      ...answers,
      ...(nearby?.of.map((kind) => ({ name: `nearby.${kind}`, size: 3 * nearby.limit })) ?? []),
    ];
    const refuse = (problem: string): never => {
      throw errorAt('invalid_argument', ['task', 'observe'], problem);
    };
    const twin = parts.find(({ name }, n) => parts.findIndex((other) => other.name === name) < n);
    if (twin) refuse(`"${twin.name}" is there twice. Keep one, or give a query a name.`);
    const size = parts.reduce((sum, part) => sum + part.size, 0);
    return size <= MAX_OBSERVATION ? parts : refuse(`That makes ${size} numbers, and ${MAX_OBSERVATION} is the most.`);
  }

  /** An agent state for each of some slots. It yields between agents, since a query may be slow. */
  *read(slots: Int32Array): Work<AgentState[]> {
    const { queries, nearby } = this.#observe;
    const agentStates = this.#fieldsAt(slots);
    const surroundings = nearby && new Surroundings(this.#simulation, nearby);
    for (let row = 0; row < slots.length; row++) {
      if (row > 0 && queries.length > 0) yield;
      this.#addAnswers(agentStates[row]!);
      if (surroundings) this.#addNearby(agentStates[row]!, surroundings, slots[row]!);
    }
    return agentStates;
  }

  #fieldsAt(slots: Int32Array): number[][] {
    const agentStates: number[][] = [];
    while (agentStates.length < slots.length) agentStates.push([]);
    const values = new Float64Array(slots.length);
    for (const reader of this.#readers) {
      reader?.read(slots, values);
      for (let row = 0; row < slots.length; row++) agentStates[row]!.push(reader ? values[row]! : 0);
    }
    return agentStates;
  }

  #addAnswers(agentState: number[]): void {
    for (const { query, take, size } of this.#observe.queries) {
      const answer = this.#simulation.query({ ...query, creature: agentState[AGENT_STATE.id] });
      const taken = answer.ok ? answer[take] : undefined;
      const values: unknown[] = Array.isArray(taken) ? taken : [taken];
      for (let n = 0; n < size; n++) agentState.push(Number(values[n]));
    }
  }

  #addNearby(agentState: number[], surroundings: Surroundings, slot: number): void {
    const { of, radius, limit } = this.#observe.nearby!;
    for (const kind of of) {
      const found = surroundings[kind](slot);
      for (const { dx, dz, distance } of found) agentState.push(dx, dz, distance);
      for (let n = found.length; n < limit; n++) agentState.push(0, 0, radius);
    }
  }
}
