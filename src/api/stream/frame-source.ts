import type { Selection, WorldInfo, WorldView } from '../../host/contract.ts';
import type { HostLimits } from '../../host/limits.ts';
import { narrowed } from '../../host/world/observe.ts';
import type { Hello } from '../../protocol/messages.ts';
import { writerFor, type FrameWriter } from './frame-writers.ts';
import type { View } from './view.ts';

/** One moment of a view. Its messages are made when a socket first needs them, and then shared. */
export interface Frame {
  readonly id: symbol;
  /** The frame that its delta builds on. */
  readonly previous: symbol | undefined;
  /** The newest event that it covers. */
  readonly seq: number;
  readonly isBinary: boolean;
  /** Differs whenever a socket needs a new hello. */
  readonly helloKey: string;
  hello(): Uint8Array;
  /** The frame, with the events that follow `after`. Good only until the world changes. */
  bytes(after: number, hasPrevious: boolean): Uint8Array;
}

/** What holds for a view until the next epoch, or a failure. */
interface Prepared {
  readonly revision: string;
  readonly helloKey: string;
  readonly selection: Selection;
  readonly description: Omit<Hello, 'type' | 'world'>;
  readonly writer: FrameWriter;
}

/** Changes when a world is swapped or fails. */
export function revisionOf({ epoch, status }: WorldInfo): string {
  return `${epoch} ${status === 'failed'}`;
}

/** Takes one frame of a view after another. */
export class FrameSource {
  readonly #world: WorldView;
  readonly #view: View;
  readonly #limits: HostLimits;
  #prepared: Prepared | undefined;
  #last: symbol | undefined;

  constructor(world: WorldView, view: View, limits: HostLimits) {
    this.#world = world;
    this.#view = view;
    this.#limits = limits;
  }

  take(): Frame {
    const world = this.#world;
    const info = world.info();
    const { helloKey, selection, description, writer } = this.#prepare(revisionOf(info));
    writer.advance(selection.creatures(), selection.things());

    const { tick, time, status, speed } = info;
    const { seq } = world;
    const isBinary = this.#view.format === 'binary';
    const previous = this.#last;
    const frames = new Map<string, Uint8Array>();
    let hello: Uint8Array | undefined;
    return {
      id: (this.#last = Symbol()),
      previous,
      seq,
      isBinary,
      helloKey,
      hello: () => (hello ??= Buffer.from(JSON.stringify({ type: 'hello', world: info, ...description }))),
      bytes: (after, hasPrevious) => {
        const key = `${after} ${isBinary && hasPrevious}`;
        if (!frames.has(key)) {
          const { events, missed } = world.events(after, selection.filters.events);
          frames.set(key, writer.write({ tick, time, status, speed, seq, events, missed }, hasPrevious));
        }
        return frames.get(key)!;
      },
    };
  }

  #prepare(revision: string): Prepared {
    if (this.#prepared?.revision === revision) return this.#prepared;
    const all = this.#world.describe();
    const selection = this.#world.select(narrowed(this.#view.filters, all));
    const { fields, filters } = selection;
    const things = all.things.filter(({ type }) => filters.things?.includes(type) !== false);
    const helloKey = [revision, ...fields.map(({ name }) => name), '/', ...things.map(({ type }) => type)].join(' ');
    const description = { terrain: all.terrain, species: all.species, fields, things };
    const writer = writerFor(this.#view, description, this.#limits);
    this.#last = undefined;
    return (this.#prepared = { revision, helloKey, selection, description, writer });
  }
}
