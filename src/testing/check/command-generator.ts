// Chooses the commands that a world under check receives. The world's seed decides them.
import { WildtickError } from '../../core/errors.ts';
import { randomStream, streamKey } from '../../core/math/random.ts';
import { NONE } from '../../core/plugin/field.ts';
import { commandsOf, type AnyCommand, type CommandInfo } from '../../core/runtime/command-registry.ts';
import { closed } from '../../core/schema/builders.ts';
import type { Json } from '../../core/schema/json.ts';
import type { Simulation } from '../../core/simulation.ts';
import { pick, sampleOf, type ValuePool } from './value-generator.ts';

const MAX_TRIES = 30;
/** Half of all commands go to this many creatures, so that one command often meets the effects of another. */
const FAVOURITES = 4;

export class CommandGenerator {
  readonly #simulation: Simulation;
  readonly #own: readonly CommandInfo[];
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
    this.#others = all.filter(({ owner }) => owner !== plugin);
    this.#source = {
      random,
      creature: () => {
        const among = random() < 0.5 ? Math.min(FAVOURITES, creatures.count) : creatures.count;
        return among === 0 ? 1 : creatures.id[Math.floor(random() * among)]!;
      },
      words: [...layout.fields.flatMap(({ labels = [] }) => labels), ...vocabulary.species],
    };
  }

  /** A command of the plugin for which no valid arguments could be made up, if there is one. */
  unreachable(): string | undefined {
    return this.#own.find((info) => !this.#make(info))?.type;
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

  #make({ type, args, example }: CommandInfo): AnyCommand | undefined {
    const { random } = this.#source;
    for (let tries = 0; tries <= MAX_TRIES; tries++) {
      const sample = sampleOf(closed(args), this.#source) as Json;
      if (type === 'world.spawn') sample.count = 1;
      if ('x' in sample && 'z' in sample && random() < 0.3) Object.assign(sample, this.#occupiedPoint(sample));
      // The example fills in for what chance cannot hit, such as a pattern.
      const borrowed = Object.entries(example ?? {}).filter(() => tries === MAX_TRIES || random() < 0.2);
      const command = { ...(tries < MAX_TRIES && sample), ...Object.fromEntries(borrowed), type };
      try {
        return this.#simulation.check(command);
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
