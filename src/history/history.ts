// A world's past as a list of segments, each a snapshot and the commands since.
import type { AnyCommand } from '../core/runtime/command-registry.ts';
import type { Simulation } from '../core/simulation.ts';

/** How often the log notes a hash. One costs about as much as a few ticks. */
const HASH_TICKS = 100;
/** A log of this size ends its segment, so that commands to a paused world can be dropped like any other past. */
const LONGEST_LOG_BYTES = 1024 * 1024;
/** What an entry takes in memory, apart from its commands. */
const ENTRY_BYTES = 80;

/** A batch of commands in normal form, as JSON, or the hash at this point. */
export type Entry =
  { readonly tick: number; readonly commands: string } | { readonly tick: number; readonly hash: string };

/** What came just before a segment's snapshot: the step to its tick (or the start), commands, or a change of scenario. */
export const CAUSES = ['tick', 'commands', 'change'] as const;

/** Only the newest segment of a history changes, and only by growing. */
export interface Segment {
  readonly after: (typeof CAUSES)[number];
  readonly tick: number;
  readonly hash: string;
  readonly versions: Readonly<Record<string, number>>;
  readonly snapshot: Uint8Array;
  readonly log: Entry[];
  /** The last tick that it reaches, which is the next segment's first. */
  end: number;
}

export function segmentOf(simulation: Simulation, after: Segment['after']): Segment {
  const { tick, versions } = simulation;
  return { after, tick, hash: simulation.hash(), versions, snapshot: simulation.snapshot(), log: [], end: tick };
}

/** An entry as it is stored and recorded. */
export function jsonOfEntry(entry: Entry): string {
  return 'hash' in entry ? JSON.stringify(entry) : `{"tick":${entry.tick},"commands":${entry.commands}}`;
}

function entryBytes(entry: Entry): number {
  return ENTRY_BYTES + ('commands' in entry ? entry.commands.length : 0);
}

function bytesOf({ snapshot, log }: Segment): number {
  return log.reduce((sum, entry) => sum + entryBytes(entry), snapshot.length);
}

/** What says when a checkpoint is due, and how much is kept. */
export interface HistoryLimits {
  readonly checkpointTicks: number;
  readonly maxHistoryBytes: number;
}

export const DEFAULT_HISTORY_LIMITS: HistoryLimits = { checkpointTicks: 600, maxHistoryBytes: 64 * 1024 * 1024 };

/** Writes down what happens to a simulation. */
export class History {
  /** Replaced, never changed, so that a replay can hold on to it. */
  segments: readonly Segment[];
  bytes: number;
  readonly #limits: HistoryLimits;
  #logBytes: number;

  constructor(segments: readonly Segment[], limits: HistoryLimits) {
    this.segments = segments;
    this.bytes = segments.reduce((sum, segment) => sum + bytesOf(segment), 0);
    this.#limits = limits;
    this.#logBytes = bytesOf(this.newest) - this.newest.snapshot.length;
  }

  get newest(): Segment {
    return this.segments[this.segments.length - 1]!;
  }

  /** The bytes of all segments but the newest. */
  get olderBytes(): number {
    return this.bytes - this.newest.snapshot.length - this.#logBytes;
  }

  /** A first segment that starts amid its tick's commands cannot give the state before them. */
  get oldestTick(): number {
    const { tick, after } = this.segments[0]!;
    return after === 'tick' ? tick : tick + 1;
  }

  noteTick(simulation: Simulation): void {
    const { tick } = simulation;
    if (tick - this.newest.tick >= this.#limits.checkpointTicks) return this.#open(segmentOf(simulation, 'tick'));
    if (tick % HASH_TICKS === 0) this.#add({ tick, hash: simulation.hash() });
    this.newest.end = tick;
  }

  noteCommands(simulation: Simulation, commands: readonly AnyCommand[]): void {
    this.#add({ tick: simulation.tick, commands: JSON.stringify(commands) });
    if (this.#logBytes > Math.min(LONGEST_LOG_BYTES, this.#limits.maxHistoryBytes / 4)) this.checkpoint(simulation);
  }

  /** `hash` is that of the world before the change. */
  noteChange(hash: string, after: Simulation): void {
    const segment = segmentOf(after, 'change');
    this.#add({ tick: after.tick, hash });
    this.#open(segment);
  }

  /** Saves the present state, unless the newest snapshot is just that. */
  checkpoint(simulation: Simulation): void {
    const { tick, end, log } = this.newest;
    const hasCommands = log.findLast((entry) => 'commands' in entry)?.tick === end;
    if (end > tick || hasCommands) this.#open(segmentOf(simulation, hasCommands ? 'commands' : 'tick'));
  }

  /** Drops the oldest segments until it fits. The newest always stays. */
  trim(maxBytes: number): void {
    let dropped = 0;
    while (this.bytes > maxBytes && dropped < this.segments.length - 1)
      this.bytes -= bytesOf(this.segments[dropped++]!);
    if (dropped > 0) this.segments = this.segments.slice(dropped);
  }

  /** Its segments as they are now, ending in the present hash. */
  sealed(simulation: Simulation): Segment[] {
    const { newest } = this;
    const log = [...newest.log, { tick: newest.end, hash: simulation.hash() }];
    return [...this.segments.slice(0, -1), { ...newest, log }];
  }

  #add(entry: Entry): void {
    this.newest.log.push(entry);
    this.bytes += entryBytes(entry);
    this.#logBytes += entryBytes(entry);
  }

  #open(segment: Segment): void {
    this.newest.end = segment.tick;
    this.segments = [...this.segments, segment];
    this.bytes += segment.snapshot.length;
    this.#logBytes = 0;
  }
}
