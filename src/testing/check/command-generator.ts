// Chooses the commands that a world under check receives. The world's seed decides them.
import { WildtickError } from '../../core/errors.ts';
import { randomStream, streamKey } from '../../core/math/random.ts';
import { NONE } from '../../core/plugin/field.ts';
import {
  commandsOf,
  queriesOf,
  type AnyCommand,
  type CommandInfo,
  type QueryInfo,
} from '../../core/runtime/command-registry.ts';
import { closed } from '../../core/schema/builders.ts';
import type { Json } from '../../core/schema/json.ts';
import type { Simulation } from '../../core/simulation.ts';
import { pick, sampleOf, type ValuePool } from './value-generator.ts';

const MAX_TRIES = 30;
/** Half of all commands go to this many creatures, so that one command often meets the effects of another. */
const FREQUENT_TARGETS = 4;

export class CommandGenerator {
  readonly #simulation: Simulation;
  readonly #own: readonly CommandInfo[];
  readonly #queries: readonly QueryInfo[];
  readonly #others: readonly CommandInfo[];
  readonly #source: ValuePool;
  readonly #firstCount: number;
  #turn = 0;

  constructor(simulation: Simulation, plugin: string) {
    const { plugins, layout, vocabulary } = simulation.config;
    const all = commandsOf(plugins, layout, vocabulary);
    const random = randomStream(streamKey(simulation.seed, 'world.check'), 0);
    const { creatures } = simulation.state;
    this.#simulation = simulation;
    this.#firstCount = creatures.count;
    this.#own = all.filter(({ owner }) => owner === plugin);
    this.#queries = queriesOf(plugins).filter(({ owner }) => owner === plugin);
    // A plugin that does not listen for things from outside may never meet any.
    const takesThings = plugins.some(({ hooks }) =>
      Object.keys((hooks as { on?: object }).on ?? {}).some((type) => type.startsWith('world.thing')),
    );
    this.#others = all.filter(
      ({ owner, name }) => owner !== plugin && (owner !== 'world' || !name.includes('Thing') || takesThings),
    );
    this.#source = {
      random,
      creature: () => {
        const among = random() < 0.5 ? Math.min(FREQUENT_TARGETS, creatures.count) : creatures.count;
        return among === 0 ? 1 : creatures.id[Math.floor(random() * among)]!;
      },
      words: [...layout.fields.flatMap(({ labels = [] }) => labels), ...vocabulary.species],
    };
  }

  /** A command or query of the plugin for which no valid arguments could be made up, if there is one. */
  unreachable(): string | undefined {
    return [...this.#own, ...this.#queries].find((info) => !this.#make(info))?.type;
  }

  /** One of each of the plugin's queries. */
  queries(): AnyCommand[] {
    return this.#queries.flatMap((info) => this.#make(info) ?? []);
  }

  /** The commands before one tick: the plugin's own in turn, and often one of the core or of another plugin. */
  next(): AnyCommand[] {
    const { random } = this.#source;
    const chosen = this.#own.length > 0 ? [this.#own[this.#turn++ % this.#own.length]!] : [];
    const other = pick(this.#others, random);
    // Removals must not empty the world, or the rest of the check would see nothing.
    const isSparse = this.#simulation.creatureCount <= this.#firstCount;
    if (random() < 0.5 && !(isSparse && other.type === 'world.remove')) chosen.push(other);
    return chosen.flatMap((info) => this.#make(info) ?? []);
  }

  #make(info: CommandInfo | QueryInfo): AnyCommand | undefined {
    const { type, args, example } = info;
    const { random } = this.#source;
    for (let tries = 0; tries <= MAX_TRIES; tries++) {
      const sample = sampleOf(closed(args), this.#source) as Json;
      if (type === 'world.spawn') sample.count = 1;
      if (type.startsWith('world.') && 'thing' in sample)
        sample.thing = Math.floor(random() * this.#simulation.state.nextThingId);
      if ('x' in sample && 'z' in sample && random() < 0.3) Object.assign(sample, this.#occupiedPoint(sample));
      // The example fills in for what chance cannot hit, such as a pattern.
      const borrowed = Object.entries(example ?? {}).filter(() => tries === MAX_TRIES || random() < 0.2);
      const command = { ...(tries < MAX_TRIES && sample), ...Object.fromEntries(borrowed), type };
      try {
        return this.#queries.includes(info as QueryInfo)
          ? this.#simulation.checkQuery(command)
          : this.#simulation.check(command);
      } catch (error) {
        if (!(error instanceof WildtickError)) throw error;
      }
    }
    return undefined;
  }

  /** A distance of 0 is the usual way to NaN. */
  #occupiedPoint({ creature }: Json): Json {
    const { creatures } = this.#simulation.state;
    const isOwn = typeof creature === 'number' && this.#source.random() < 0.5;
    const slot = creatures.slotOf(isOwn ? creature : this.#source.creature());
    return slot === NONE ? {} : { x: creatures.x[slot], z: creatures.z[slot] };
  }
}
