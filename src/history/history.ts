// A world's past as a list of segments, each a snapshot and the commands since.
import type { AnyCommand } from '../core/runtime/command-registry.ts';
import type { Simulation } from '../core/simulation.ts';
import { applyHoldChanges, effectiveChanges, type HoldChanges, type Holds } from './holds.ts';

/** How often the log notes a hash. One costs about as much as a few ticks. */
const HASH_TICKS = 100;
/** A log of this size ends its segment, so that commands to a paused world can be dropped like any other past. */
const LONGEST_LOG_BYTES = 1024 * 1024;
/** What an entry takes in memory, apart from its commands. */
const ENTRY_BYTES = 80;
const HOLD_BYTES = 200;

/** A batch of commands in normal form, as JSON, or the hash at this point. */
export type Entry =
  | { readonly tick: number; readonly commands: string; readonly holds?: HoldChanges }
  | { readonly tick: number; readonly hash: string };

/** What came just before a segment's snapshot: the step to its tick (or the start), commands, or a change of scenario. */
export const CAUSES = ['tick', 'commands', 'change'] as const;

/** Only the newest segment of a history changes, and only by growing. */
export interface Segment {
  readonly after: (typeof CAUSES)[number];
  readonly tick: number;
  readonly hash: string;
  readonly versions: Readonly<Record<string, number>>;
  /** What sockets held at its start, if anything. */
  readonly holds?: Holds | undefined;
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
  if ('hash' in entry) return JSON.stringify(entry);
  const holds = entry.holds ? `,"holds":${JSON.stringify(entry.holds)}` : '';
  return `{"tick":${entry.tick},"commands":${entry.commands}${holds}}`;
}

/** An entry from its JSON, once that is parsed. */
export function entryFrom(parsed: { tick: number; hash: string } | { tick: number; commands: unknown }): Entry {
  return 'hash' in parsed ? parsed : { ...parsed, commands: JSON.stringify(parsed.commands) };
}

/** What sockets hold at the end of a segment. */
export function holdsAfter({ holds = {}, log }: Segment): Map<string, AnyCommand> {
  const held = new Map(Object.entries(holds));
  for (const entry of log) if ('commands' in entry) applyHoldChanges(held, entry.holds);
  return held;
}

/** The segment with these holds at its start. */
export function withHolds(segment: Segment, holds: ReadonlyMap<string, AnyCommand>): Segment {
  return holds.size > 0 ? { ...segment, holds: Object.fromEntries(holds) } : segment;
}

/** The segment up to where it first reached `tick`. */
function cutAt(segment: Segment, tick: number): Segment {
  const first = segment.log.findIndex((entry) => entry.tick === tick && 'commands' in entry);
  return first < 0 ? segment : { ...segment, log: segment.log.slice(0, first) };
}

function entryBytes(entry: Entry): number {
  if ('hash' in entry) return ENTRY_BYTES;
  return ENTRY_BYTES + entry.commands.length + (entry.holds ? HOLD_BYTES * Object.keys(entry.holds).length : 0);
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
  readonly #holds: Map<string, AnyCommand>;
  #logBytes: number;

  constructor(segments: readonly Segment[], limits: HistoryLimits) {
    this.segments = segments;
    this.bytes = segments.reduce((sum, segment) => sum + bytesOf(segment), 0);
    this.#limits = limits;
    this.#holds = holdsAfter(this.newest);
    this.#logBytes = bytesOf(this.newest) - this.newest.snapshot.length;
  }

  get newest(): Segment {
    return this.segments[this.segments.length - 1]!;
  }

  /** What sockets hold at its end. */
  get holds(): ReadonlyMap<string, AnyCommand> {
    return this.#holds;
  }

  /** The bytes that `trim` could drop. */
  get spareBytes(): number {
    const start = this.segments[this.#startOfLastTick()]!;
    const kept = start === this.newest ? 0 : bytesOf(cutAt(start, this.newest.end));
    return this.bytes - this.newest.snapshot.length - this.#logBytes - kept;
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

  noteCommands(simulation: Simulation, commands: readonly AnyCommand[], changes?: HoldChanges): void {
    const holds = changes && effectiveChanges(this.#holds, changes);
    applyHoldChanges(this.#holds, holds);
    const entry = { tick: simulation.tick, commands: JSON.stringify(commands) };
    this.#add(holds ? { ...entry, holds } : entry);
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

  /** Drops the oldest segments until it fits. The newest always stays, and so does the way to the start of the last tick. */
  trim(maxBytes: number): void {
    if (this.bytes <= maxBytes) return;
    const start = this.#startOfLastTick();
    let dropped = 0;
    while (this.bytes > maxBytes && dropped < start) this.bytes -= bytesOf(this.segments[dropped++]!);
    if (dropped > 0) this.segments = this.segments.slice(dropped);
    if (this.bytes <= maxBytes || this.spareBytes === 0) return;
    // The commands of the last tick fill it. Those before the newest snapshot go, and a replay jumps to that.
    this.segments = [cutAt(this.segments[0]!, this.newest.end), { ...this.newest, after: 'change' }];
    this.bytes = bytesOf(this.segments[0]!) + bytesOf(this.newest);
  }

  /** Its segments as they are now, ending in the present hash. */
  sealed(simulation: Simulation): Segment[] {
    const { newest } = this;
    const log = [...newest.log, { tick: newest.end, hash: simulation.hash() }];
    return [...this.segments.slice(0, -1), { ...newest, log }];
  }

  /** The place of the segment from which the start of the last tick is reached, or else of the newest. */
  #startOfLastTick(): number {
    const place = this.segments.findLastIndex(({ tick, after }) => tick < this.newest.end || after === 'tick');
    return place < 0 ? this.segments.length - 1 : place;
  }

  #add(entry: Entry): void {
    this.newest.log.push(entry);
    this.bytes += entryBytes(entry);
    this.#logBytes += entryBytes(entry);
  }

  #open(segment: Segment): void {
    this.newest.end = segment.tick;
    this.segments = [...this.segments, withHolds(segment, this.#holds)];
    this.bytes += segment.snapshot.length;
    this.#logBytes = 0;
  }
}
