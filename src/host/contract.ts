// The plain data that goes into the host and comes out of it.
import type { Catalog } from '../core/plugin/catalog.ts';
import type { CommandResult } from '../core/plugin/context.ts';
import type { Aggregate } from '../core/read/aggregate.ts';
import type { ColumnBatch, FieldInfo, ThingInfo } from '../core/read/column-batch.ts';
import type { Filters } from '../core/read/filters.ts';
import type { NearbyResult } from '../core/read/nearest.ts';
import type { AnyEvent } from '../core/runtime/event-outbox.ts';
import type { Species } from '../core/scenario/species.ts';
import type { Json } from '../core/schema/json.ts';
import type { TerrainData } from '../core/spatial/terrain.ts';
import type { Fault } from './errors.ts';
import type { HostLimits } from './limits.ts';

/** The part of a pino logger that the host uses. */
export type Log = Readonly<Record<'info' | 'warn' | 'error', (details: object, message: string) => void>>;

export interface HostOptions {
  readonly catalog: Catalog;
  readonly limits?: Partial<HostLimits> | undefined;
  /** The folder in which worlds are stored. Without one they live in memory only. */
  readonly data?: string | undefined;
  readonly log?: Log | undefined;
}

export type Status = 'paused' | 'running' | 'failed';

/** What a stored world could not replay after an upgrade. */
export interface Upgrade {
  readonly message: string;
  /** The tick of the checkpoint from which it went on. */
  readonly tick: number;
  readonly lostTicks: number;
  readonly lostCommands: number;
}

export interface WorldInfo {
  readonly id: string;
  readonly status: Status;
  readonly epoch: number;
  readonly tick: number;
  readonly time: number;
  readonly tickRate: number;
  readonly seed: number;
  readonly speed: number;
  readonly creatureCount: number;
  readonly plugins: readonly string[];
  /** The earliest tick to which it can be rewound or forked. It is the next one if commands have pushed out all others. */
  readonly oldestTick: number;
  /** While it plays a recording: the tick at which that ends. */
  readonly lastTick?: number;
  /** Why it failed. */
  readonly error?: Fault;
  readonly upgrade?: Upgrade;
}

export interface Control {
  readonly status?: 'paused' | 'running' | undefined;
  /** Simulated seconds in a real one. */
  readonly speed?: number | undefined;
}

/** Names a socket. What its commands hold is let go by `disconnect`. */
export type Sender = string;

export type ServedEvent = AnyEvent & { readonly seq: number };

export interface EventPage {
  readonly events: ServedEvent[];
  /** How many events, of any type, were due before these but are no longer kept. */
  readonly missed: number;
  /** Where to go on from: the `after` of the next call. */
  readonly seq: number;
}

export interface StepRequest {
  /** 1 by default. 0 acts and looks without advancing. */
  readonly ticks?: number | undefined;
  readonly commands?: readonly unknown[] | undefined;
  /** Filters, and `nearby`. */
  readonly observe?: unknown;
  /** Resets the world first. */
  readonly reset?: boolean | { readonly seed?: number | undefined } | undefined;
  readonly expectTick?: number | undefined;
  readonly expectEpoch?: number | undefined;
  readonly requestId?: string | undefined;
}

/** An object for each creature or, with `layout: 'columns'`, a list for each dotted name. */
export type Creatures = Json[] | Record<string, unknown[]>;

export interface Observation {
  readonly creatures: Creatures;
  readonly things: Json[];
  readonly nearby?: NearbyResult[];
}

export interface StepReply extends Partial<Observation> {
  readonly tick: number;
  readonly time: number;
  readonly epoch: number;
  readonly results: CommandResult[];
  readonly events: ServedEvent[];
  readonly missed: number;
}

/** One world's part of a step of many. */
export type StepOutcome = { readonly id: string } & (StepReply | { readonly error: Fault });

export interface CreaturePage {
  readonly tick: number;
  /** How many pass the filters, on all pages. */
  readonly total: number;
  readonly creatures: Creatures;
}

export interface Stats {
  readonly tick: number;
  readonly creatureCount: number;
  /** By dotted name. Empty if there are no creatures. */
  readonly fields: Record<string, Aggregate>;
  /** How many there are of each type. */
  readonly things: Record<string, number>;
  /** Mean milliseconds a tick in this epoch: in all, and by plugin, with removals and spawns under `world`. */
  readonly timing: { readonly ticks: number; readonly tickMs: number; readonly pluginMs: Record<string, number> };
  /** Real seconds that the clock gave up on, because the world could not keep pace. */
  readonly lagSeconds: number;
  readonly historyBytes: number;
}

/** Figures of the whole host. Those from `ticks` on only ever rise. */
export interface HostMetrics {
  readonly worlds: Record<Status, number>;
  readonly creatures: number;
  readonly memoryBytes: number;
  readonly ticks: number;
  readonly pluginSeconds: Record<string, number>;
  readonly lagSeconds: number;
  readonly commits: number;
  readonly storeSeconds: number;
}

/** `status` is also for a new speed. After `deleted` nothing follows. */
export type Change = 'tick' | 'commands' | 'status' | 'epoch' | 'deleted';

/** Called in the middle of the host's work, when the world is whole. It may read, and should be quick. */
export type Watcher = (change: Change) => void;

/** All of a world that holds for an epoch. */
export interface Description {
  readonly terrain: TerrainData;
  readonly species: Record<string, Species>;
  readonly fields: readonly FieldInfo[];
  readonly things: readonly ThingInfo[];
  readonly events: readonly string[];
}

/** Checked filters. They hold for one epoch. */
export interface Selection {
  readonly filters: Filters;
  readonly fields: readonly FieldInfo[];
  creatures(): ColumnBatch;
  things(): { readonly type: string; readonly batch: ColumnBatch }[];
}

/** Synchronous reads of one world, for streams. */
export interface WorldView {
  /** False amid a long batch, and while a failed world is rebuilt. Use only `info` and `events` then. A change follows. */
  readonly isReady: boolean;
  readonly tick: number;
  /** The `seq` of the newest event. */
  readonly seq: number;
  info(): WorldInfo;
  describe(): Description;
  /** Throws `invalid_filter`. */
  select(filters: unknown): Selection;
  events(after: number, types?: readonly string[]): EventPage;
  /** Ends the calls to the watcher. */
  stop(): void;
}
