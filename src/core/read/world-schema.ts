import { errorAt, type Path } from '../errors.ts';
import { eventsOf } from '../runtime/event-bus.ts';
import type { WorldConfig } from '../scenario/world-config.ts';
import { partial } from '../schema/builders.ts';
import { validator, type Validator } from '../schema/validate.ts';
import type { WorldState } from '../storage/world-state.ts';
import type { FieldInfo, ThingInfo } from './column-batch.ts';
import { creatureReaders, thingInfoOf, thingReaders, type Reader } from './field-readers.ts';
import { FilteredView, type Readable } from './filtered-view.ts';
import { filterProperties, type Filters } from './filters.ts';

/** All that one world shows. Reading never changes the world. */
export class WorldSchema implements Readable {
  readonly fields: readonly FieldInfo[];
  readonly things: readonly ThingInfo[];
  readonly eventTypes: readonly string[];
  readonly config: WorldConfig;
  readonly state: WorldState;
  readonly readers: readonly Reader[];
  readonly thingReaders: ReadonlyMap<string, readonly Reader[]>;
  readonly #check: Validator<Filters>;
  /** The last choice of fields, because a client in lockstep makes the same one on every step. */
  #chosen: { readonly key: string; readonly readers: readonly Reader[] } | undefined;

  constructor(config: WorldConfig, state: WorldState) {
    this.config = config;
    this.state = state;
    this.readers = creatureReaders(config, state);
    this.fields = this.readers.map(({ info }) => info);
    this.things = config.layout.things.map(thingInfoOf);
    this.thingReaders = new Map(this.things.map((info) => [info.type, thingReaders(info, state)]));
    this.eventTypes = [...eventsOf(config.plugins).keys()];
    const names = {
      fields: [...this.fields, ...config.plugins].map(({ name }) => name),
      species: config.vocabulary.species,
      personality: config.vocabulary.personalities,
      things: [...this.thingReaders.keys()],
      events: this.eventTypes,
    };
    this.#check = validator(partial(filterProperties(names)), { code: 'invalid_filter' });
  }

  /** The readers of the id, and of some dotted names and plugins. */
  readersOf(names: readonly string[]): readonly Reader[] {
    const key = names.join();
    if (this.#chosen?.key !== key) {
      const wanted = new Set(['id', ...names]);
      const readers = this.readers.filter(({ info: { name } }) => wanted.has(name) || wanted.has(name.split('.')[0]!));
      this.#chosen = { key, readers };
    }
    return this.#chosen.readers;
  }

  /** Throws `invalid_filter` if the filters are malformed, or name what this world does not have. */
  select(given: unknown, at: Path = []): FilteredView {
    const filters = this.#check(given, at);
    const { area, follow, radius } = filters;
    if ((follow === undefined) !== (radius === undefined)) {
      throw errorAt(
        'invalid_filter',
        [...at, follow === undefined ? 'follow' : 'radius'],
        'Missing. follow and radius go together.',
      );
    }
    if (area && (area[0]! > area[2]! || area[1]! > area[3]!)) {
      throw errorAt('invalid_filter', [...at, 'area'], 'A minimum is above its maximum. Give minX, minZ, maxX, maxZ.');
    }
    return new FilteredView(this, filters, filters.fields ? this.readersOf(filters.fields) : this.readers);
  }
}
