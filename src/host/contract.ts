// The plain data that goes into the host and comes out of it, and its checks before any world sees it.
import type { MessagePort } from 'node:worker_threads';
import type { Catalog } from '../core/plugin/catalog.ts';
import type { CommandResult } from '../core/plugin/context.ts';
import type { Summary } from '../core/read/aggregate.ts';
import type { FieldInfo, ThingInfo } from '../core/read/column-batch.ts';
import type { NearbyResult } from '../core/read/nearest.ts';
import type { AnyEvent } from '../core/runtime/event-outbox.ts';
import type { Reports } from '../core/runtime/reports.ts';
import type { Species } from '../core/scenario/species.ts';
import type { Json } from '../core/schema/json.ts';
import type { TerrainData } from '../core/spatial/terrain.ts';
import { partial, whole } from '../core/schema/builders.ts';
import { validator } from '../core/schema/validate.ts';
import type { LayerValues } from '../protocol/messages.ts';
import { ControlRequest, ResetRequest, StepRequest, WorldId } from '../protocol/requests.ts';
import type { Status, Upgrade, WorldInfo } from '../protocol/world-info.ts';
import type { Fault } from './errors.ts';
import type { HostLimits } from './limits.ts';
import type { WorkerJob, WorkerLike } from './threads/worker-job.ts';

export type { ControlRequest, ResetRequest, Status, StepRequest, Upgrade, WorldInfo };

const OPTIONS = { code: 'invalid_argument' } as const;

export const checkId = validator<string>(
  { ...WorldId, 'x-expected': 'up to 64 lower-case letters, digits, _ and -, starting with a letter or a digit' },
  OPTIONS,
);
export const checkTick = validator<number>(whole(), OPTIONS);
export const checkControl = validator<ControlRequest>(ControlRequest, OPTIONS);
export const checkReset = validator<ResetRequest>(ResetRequest, OPTIONS);
export const checkStep = validator<StepRequest>(StepRequest, OPTIONS);
export const checkPage = validator<{ limit?: number; after?: number }>(
  partial({ limit: whole(undefined, 1), after: whole() }),
  OPTIONS,
);

/** The part of a pino logger that the host uses. */
export type Log = Readonly<Record<'info' | 'warn' | 'error', (details: object, message: string) => void>>;

/** How worlds are spread over worker threads. */
export interface ThreadOptions {
  /** 0 keeps them on this thread. */
  readonly count: number;
  /** The files that gave the catalog its plugins. Each worker loads them again. */
  readonly plugins: readonly string[];
  /** Starts a worker that calls `runJob`. Only an entry file knows the built-in plugins, so it comes from there. */
  readonly startWorker: (job: WorkerJob, transfer: MessagePort[]) => WorkerLike;
}

/** For each plugin that came from a file, by its id, a digest of its code. */
export type Digests = Readonly<Record<string, string>>;

/** The plugins of a host. */
export interface Code {
  readonly catalog: Catalog;
  readonly digests: Digests;
}

export interface HostOptions {
  readonly catalog: Catalog;
  readonly digests?: Digests | undefined;
  /** Plugins are being edited, so a stored world that finds other code goes on from its last checkpoint. */
  readonly takesEdits?: boolean | undefined;
  readonly limits?: Partial<HostLimits> | undefined;
  /** The folder in which worlds are stored. Without one they live in memory only. */
  readonly data?: string | undefined;
  readonly threads?: ThreadOptions | undefined;
  readonly log?: Log | undefined;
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

/** An object for each creature or, with `layout: 'columns'`, a list for each dotted name. */
export type Creatures = Json[] | Record<string, unknown[]>;

export interface Observation {
  readonly creatures: Creatures;
  readonly things: Json[];
  readonly nearby?: NearbyResult[];
  readonly queries?: CommandResult[];
  readonly reports?: Reports;
  readonly layers?: Record<string, LayerValues>;
}

export interface StepReply extends Partial<Observation> {
  readonly tick: number;
  readonly time: number;
  readonly epoch: number;
  readonly results: CommandResult[];
  readonly events: ServedEvent[];
  readonly missed: number;
  /** The reason, if a plugin ended the step. */
  readonly stopped?: string;
}

/** One world's part of a step of many. */
export type StepEntry = { readonly id: string } & StepRequest;

export type StepOutcome = { readonly id: string } & (StepReply | { readonly error: Fault });

/** The results of some commands or queries. */
export interface Results {
  readonly tick: number;
  readonly results: CommandResult[];
}

export interface CreaturePage {
  readonly tick: number;
  /** How many pass the filters, on all pages. */
  readonly total: number;
  readonly creatures: Creatures;
}

export interface Stats extends Summary {
  readonly tick: number;
  readonly reports: Reports;
  /** Mean milliseconds a tick in this epoch: in all, and by plugin, with removals and spawns under `world`. */
  readonly timing: { readonly ticks: number; readonly tickMs: number; readonly pluginMs: Record<string, number> };
  /** Real seconds that the clock gave up on, because the world could not keep pace. */
  readonly lagSeconds: number;
  readonly historyBytes: number;
}

/** Figures of one thread's worlds. Those from `ticks` on only ever rise. */
export interface ThreadMetrics {
  readonly worlds: Record<Status, number>;
  readonly creatures: number;
  readonly ticks: number;
  readonly pluginSeconds: Record<string, number>;
  readonly lagSeconds: number;
  readonly skippedFrames: number;
  readonly commits: number;
  readonly storeSeconds: number;
}

export interface HostMetrics extends ThreadMetrics {
  readonly memoryBytes: number;
}

/** `status` is also for a new speed. After `deleted` nothing follows. */
export type Change = 'tick' | 'commands' | 'status' | 'epoch' | 'players' | 'deleted';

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
