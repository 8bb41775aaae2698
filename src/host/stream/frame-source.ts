import type { FilteredView } from '../../core/read/filtered-view.ts';
import type { Workspace } from '../../core/read/workspace.ts';
import type { Simulation } from '../../core/simulation.ts';
import type { Hello } from '../../protocol/messages.ts';
import { checkLimit, type HostLimits } from '../limits.ts';
import { PlayerView, publicInfoOf } from '../players/player-view.ts';
import type { ReferenceCache } from '../players/references.ts';
import { playerInfoOf } from '../players/roster.ts';
import type { LiveWorld } from '../world/live-world.ts';
import { descriptionOf, layerRowsOf, narrowed, thingCountOf } from '../world/observe.ts';
import { writerFor, type FrameWriter } from './frame-writers.ts';
import { selectionOf } from './selection.ts';
import type { View } from './view.ts';

/** What a view keeps between two frames for each value in it: the encoder's last state, and the frames themselves. */
const VALUE_BYTES = { binary: 20, json: 50 } as const;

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
  encode(after: number, hasPrevious: boolean): Uint8Array;
}

export interface FrameEnvironment {
  readonly limits: HostLimits;
  readonly quotas: { reserveView(view: object, bytes: number): void };
  readonly references: ReferenceCache;
  readonly workspace: Workspace;
}

/** What holds for a view until the next epoch, or a failure. */
interface Setup {
  readonly setupKey: string;
  readonly simulation: Simulation;
  readonly helloKey: string;
  readonly filtered: FilteredView;
  readonly playerView: PlayerView | undefined;
  readonly description: Omit<Hello, 'type' | 'world'>;
  readonly writer: FrameWriter;
}

/** Changes when a world is swapped or fails, and with the rights of the view's player. */
export function setupKeyOf({ epoch, status, players }: LiveWorld, { player }: View): string {
  return `${epoch} ${status === 'failed'} ${players.revisionOf(player)}`;
}

/** Takes one frame of a view after another. */
export class FrameSource {
  readonly #world: LiveWorld;
  readonly #view: View;
  readonly #environment: FrameEnvironment;
  #setup: Setup | undefined;
  #last: symbol | undefined;

  constructor(world: LiveWorld, view: View, environment: FrameEnvironment) {
    this.#world = world;
    this.#view = view;
    this.#environment = environment;
  }

  /** Throws if there is no room for the view at present. */
  checkRoom(): void {
    const setup = this.#currentSetup();
    const { playerView, filtered, simulation } = setup;
    const rows = playerView
      ? playerView.select().rowCount
      : filtered.slots().length + thingCountOf(simulation, filtered);
    // JSON that is too large has an error of its own, which comes over the socket.
    if (this.#view.format === 'json' && rows > this.#environment.limits.maxCreaturesPerReply) return;
    this.#reserve(setup, rows);
    this.release();
  }

  take(): Frame {
    const world = this.#world;
    const setup = this.#currentSetup();
    const { helloKey, filtered, playerView, description, writer } = setup;
    const isBinary = this.#view.format === 'binary';
    const selection = playerView?.select() ?? selectionOf(filtered);
    const [layers, reports] = [filtered.layers(), filtered.reports()];
    const rows = selection.rowCount;
    if (!isBinary) {
      checkLimit(
        this.#environment.limits,
        'maxCreaturesPerReply',
        rows + layerRowsOf(layers),
        'creatures and things in a JSON frame',
      );
    }
    this.#reserve(setup, rows);
    const { workspace } = this.#environment;
    workspace.clear();
    workspace.lend(() => writer.advance(selection.copy(workspace, !isBinary), layers));

    const { tick, status, speed } = world;
    const time = tick / setup.simulation.tickRate;
    const { seq } = world.events;
    const previous = this.#last;
    const encoded = new Map<string, Uint8Array>();
    let hello: Uint8Array | undefined;
    return {
      id: (this.#last = Symbol()),
      previous,
      seq,
      isBinary,
      helloKey,
      hello: () =>
        (hello ??= new TextEncoder().encode(
          JSON.stringify({
            type: 'hello',
            world: playerView ? publicInfoOf(world.info()) : world.info(),
            ...description,
          }),
        )),
      encode: (after, hasPrevious) => {
        const key = `${after} ${isBinary && hasPrevious}`;
        if (!encoded.has(key)) {
          const { events, missed } = world.events.read(after, filtered.filters.events);
          encoded.set(
            key,
            writer.write(
              { tick, time, status, speed, seq, events: selection.heard(events), missed, ...(reports && { reports }) },
              hasPrevious,
            ),
          );
        }
        return encoded.get(key)!;
      },
    };
  }

  /** Gives its memory back to the quota. */
  release(): void {
    this.#environment.quotas.reserveView(this, 0);
  }

  #reserve({ filtered, description: { layers = [] } }: Setup, rows: number): void {
    const values = layers.reduce((sum, { columns }) => sum + columns * columns, rows * filtered.fields.length);
    this.#environment.quotas.reserveView(this, values * VALUE_BYTES[this.#view.format]);
  }

  /** A failed world's rebuilt state is another simulation in the same epoch. */
  #currentSetup(): Setup {
    const { simulation } = this.#world;
    const setupKey = setupKeyOf(this.#world, this.#view);
    if (this.#setup?.setupKey === setupKey && this.#setup.simulation === simulation) return this.#setup;
    const all = descriptionOf(simulation);
    const asked = narrowed(this.#view.filters, simulation);
    const player = this.#view.player === undefined ? undefined : this.#world.players.acting(this.#view.player);
    const playerView = player && new PlayerView(simulation, player, asked, this.#environment.references.of(simulation));
    const filtered = playerView?.shared ?? simulation.select(asked);
    const ownFields = playerView?.own.fields;
    const { fields, jsonFields, filters } = filtered;
    const layers = filtered.layers().map(({ info }) => info);
    const things = all.things.filter(({ type }) => filters.things?.includes(type) !== false);
    const names = [...fields, ...jsonFields, ...layers, ...(ownFields ?? [])].map(({ name }) => name);
    const helloKey = [setupKey, ...names, '/', ...things.map(({ type }) => type), Boolean(filters.layers)].join(' ');
    const description = {
      terrain: all.terrain,
      species: all.species,
      fields,
      things,
      ...(jsonFields.length > 0 && { jsonFields }),
      ...(filters.layers && { layers }),
      ...(player && ownFields && { player: playerInfoOf(player), ownFields }),
    };
    const writer = writerFor(this.#view, description, this.#environment.workspace);
    this.#last = undefined;
    return (this.#setup = { setupKey, simulation, helloKey, filtered, playerView, description, writer });
  }
}
