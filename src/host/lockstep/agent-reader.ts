// From a world to its agents' numbers.
import { errorAt, type Path } from '../../core/errors.ts';
import type { FilteredView } from '../../core/read/filtered-view.ts';
import { surroundingsOf, type NearbyResult } from '../../core/read/nearest.ts';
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

/** One agent, as it is now. */
export interface Sighting {
  readonly id: number;
  /** Its place among the world's species. */
  readonly species: number;
  /** The value of the task's reward field. */
  readonly score: number;
  readonly hasEnded: boolean;
  readonly observation: readonly number[];
}

const NUMERIC = ['number', 'integer', 'boolean'];

/** Reads the agents of one simulation. */
export class AgentReader {
  readonly #simulation: Simulation;
  readonly #observe: Task['observe'];
  readonly #view: FilteredView;
  /** Places among the view's columns. */
  readonly #places: { id: number; species: number; score: number; ended: number; fields: number[] };

  constructor(simulation: Simulation, { agents, observe, reward, terminated }: Reading) {
    const known = simulation.schema.fields.map(({ name }) => name);
    const checked = (name: string | undefined, at: Path): string[] => {
      if (name === undefined || known.includes(name)) return name === undefined ? [] : [name];
      throw errorAt('invalid_filter', ['task', ...at], unknownName('field', name, known));
    };
    const fields = new Set([
      'species',
      ...observe.fields.flatMap((name, n) => checked(name, ['observe', 'fields', n])),
      ...checked(reward, ['reward']),
      ...checked(terminated, ['terminated']),
    ]);
    this.#simulation = simulation;
    this.#observe = observe;
    this.#view = simulation.select({ ...agents, fields: [...fields] }, ['task', 'agents']);
    const placeOf = (wanted: string | undefined): number => this.#view.fields.findIndex(({ name }) => name === wanted);
    this.#places = {
      id: placeOf('id'),
      species: placeOf('species'),
      score: placeOf(reward),
      ended: placeOf(terminated),
      fields: observe.fields.map(placeOf),
    };
  }

  get count(): number {
    return this.#view.slots().length;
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

  /** In id order. It yields between agents, since a query may be slow. */
  *read(): Work<Sighting[]> {
    const { queries, nearby } = this.#observe;
    const places = this.#places;
    const { columns } = this.#view.creatures();
    const ids = Array.from(columns[places.id]!);
    const around = nearby && surroundingsOf(this.#simulation, this.#view, { ...nearby, ids }, nearby.of);
    const sightings: Sighting[] = [];
    for (const [row, id] of ids.entries()) {
      if (row > 0 && queries.length > 0) yield;
      const observation = places.fields.map((place) => columns[place]![row]!);
      for (const { query, take, size } of queries) {
        const answer = this.#simulation.query({ ...query, creature: id });
        const values = [answer.ok ? answer[take] : []].flat();
        for (let n = 0; n < size; n++) observation.push(Number(values[n]));
      }
      if (around) this.#addNearby(observation, around[row]!);
      const [species, score, ended] = [places.species, places.score, places.ended].map((at) => columns[at]?.[row] ?? 0);
      sightings.push({ id, species: species!, score: score!, hasEnded: ended !== 0, observation });
    }
    return sightings;
  }

  #addNearby(observation: number[], found: NearbyResult): void {
    const { of, radius, limit } = this.#observe.nearby!;
    for (const kind of of) {
      for (let n = 0; n < limit; n++) {
        const { dx = 0, dz = 0, distance = radius } = found[kind]?.[n] ?? {};
        observation.push(dx, dz, distance);
      }
    }
  }
}
