// A live world as rows of the store, and back.
import type { Catalog } from '../../core/plugin/catalog.ts';
import { Simulation } from '../../core/simulation.ts';
import { readSnapshotHeader } from '../../core/snapshot/codec.ts';
import type { Segment } from '../../history/history.ts';
import { changedVersions } from '../../history/replayer.ts';
import { Timeline, type TimelineOptions } from '../../history/timeline.ts';
import type { Digests, Upgrade } from '../contract.ts';
import { faultOf, HostError } from '../errors.ts';
import type { Work } from '../../history/work.ts';
import type { Player } from '../players/roster.ts';
import type { IdempotencyCache } from '../world/idempotency-cache.ts';
import type { LiveWorld, SavedState } from '../world/live-world.ts';
import { changedPlugins, underNewCode } from '../world/reload.ts';
import type { Run } from '../world/write-queue.ts';
import type { StoredWorld, StoreWrite } from './storage-service.ts';

/** All that is stored of a world apart from its history, its replies and its players. */
interface Metadata extends SavedState {
  /** It was rewound to a recording's last tick, and has not played that tick's commands. */
  readonly isBeforeEnd?: true;
  /** The code that wrote its history. Format 1 does not say. */
  readonly digests?: Digests;
}

export interface RevivalOptions extends TimelineOptions {
  readonly digests: Digests;
  /** See `HostOptions`. */
  readonly takesEdits: boolean;
}

/** A world at one moment, which can still be stored when the world has moved on. */
export interface Capture {
  readonly metadata: Metadata;
  readonly segments: readonly Segment[];
  /** The length of the newest segment's log. */
  readonly entries: number;
  readonly replies: IdempotencyCache;
  readonly players: readonly Player[];
}

/** None for a world that could not load. */
export function captureOf(world: LiveWorld, digests: Digests): Capture | undefined {
  const { timeline, replies } = world;
  if (!timeline) return undefined;
  const { segments, newest } = timeline.history;
  return {
    metadata: { ...world.savedState(), digests, ...(timeline.isBeforeEnd && { isBeforeEnd: true }) },
    segments,
    entries: newest.log.length,
    replies,
    players: world.players.all,
  };
}

/** What the store has of one world, so that only the difference is written. */
export class WorldRecord {
  readonly #world: LiveWorld;
  /** None until the store has this world, and after it could not load. */
  #metadata: Metadata | undefined;
  #list: readonly Segment[] = [];
  #segments = new Map<Segment, { readonly key: number; entries: number }>();
  #nextKey = 0;
  #replies = new Map<string, string>();
  #players: readonly Player[] = [];

  constructor(world: LiveWorld) {
    this.#world = world;
  }

  /** If its writes are not committed, this no longer knows what the store has, until it loads. */
  *save(capture: Capture): Generator<StoreWrite> {
    // What is left of a world that could not load goes only now that it is replaced.
    if (!this.#metadata) yield { kind: 'clear' };
    this.#metadata = capture.metadata;
    yield { kind: 'metadata', metadata: capture.metadata };
    yield* this.#saveHistory(capture);
    yield* this.#saveReplies(capture);
    yield* this.#savePlayers(capture);
  }

  /** Stores only how far `epoch` and `seq` have come. Readers have seen them, so a restart must not give them again. */
  *saveCounters(): Generator<StoreWrite> {
    const { epoch, events } = this.#world;
    if (this.#metadata) yield { kind: 'metadata', metadata: { ...this.#metadata, epoch, seq: events.seq } };
  }

  /** Brings the world to what is stored, in a new epoch, or leaves it failed with the reason. */
  async load(stored: StoredWorld, options: RevivalOptions, run: Run): Promise<void> {
    const world = this.#world;
    const metadata = stored.metadata as Metadata;
    this.#metadata = undefined;
    this.#segments = new Map();
    this.#replies = new Map();
    this.#players = [];
    if ('fault' in stored) return world.failToLoad(stored.fault, metadata);
    const { segments, replies } = stored;
    const players = stored.players as Player[];
    try {
      const { timeline, ...news } = await run(reviveAfterEdits(segments, metadata, options));
      this.#metadata = metadata;
      this.#list = [...segments];
      this.#segments = new Map(segments.map((segment, key) => [segment, { key, entries: segment.log.length }]));
      this.#nextKey = segments.length;
      this.#replies = new Map(replies);
      this.#players = players;
      world.load(timeline, { ...metadata, ...news }, news.upgrade ? [] : replies, players);
    } catch (error) {
      if (world.queue.isInterrupted) throw error;
      world.failToLoad(faultOf(error, 'storage_damaged'), metadata);
    }
  }

  *#saveHistory({ segments, entries }: Capture): Generator<StoreWrite> {
    const isSameList = segments === this.#list;
    if (!isSameList) {
      const kept = new Set(segments);
      for (const [segment, { key }] of this.#segments) {
        if (!kept.has(segment) && this.#segments.delete(segment)) yield { kind: 'deleteSegment', key };
      }
    }
    for (const segment of isSameList ? segments.slice(-1) : segments) {
      let saved = this.#segments.get(segment);
      if (!saved) {
        this.#segments.set(segment, (saved = { key: this.#nextKey++, entries: 0 }));
        yield { kind: 'addSegment', key: saved.key, segment: { ...segment, log: [] } };
      }
      const length = segment === segments.at(-1) ? entries : segment.log.length;
      for (; saved.entries < length; saved.entries++) {
        yield { kind: 'addEntry', key: saved.key, place: saved.entries, entry: segment.log[saved.entries]! };
      }
    }
    this.#list = segments;
  }

  *#savePlayers({ players }: Capture): Generator<StoreWrite> {
    if (players === this.#players) return;
    const [saved, ids] = [new Set(this.#players), new Set(players.map(({ id }) => id))];
    for (const { id } of saved) if (!ids.has(id)) yield { kind: 'deletePlayer', id };
    for (const player of players) if (!saved.has(player)) yield { kind: 'putPlayer', id: player.id, player };
    this.#players = players;
  }

  *#saveReplies({ replies }: Capture): Generator<StoreWrite> {
    for (const [request, reply] of this.#replies) {
      if (replies.kept.get(request) !== reply && this.#replies.delete(request)) yield { kind: 'deleteReply', request };
    }
    for (const [request, reply] of replies.kept) {
      if (!this.#replies.has(request)) yield { kind: 'addReply', request, reply };
      this.#replies.set(request, reply);
    }
  }
}

type Revival = { readonly timeline: Timeline } & Partial<Pick<SavedState, 'upgrade' | 'status'>>;

/** While plugins are being edited, other code is no reason to fail, and no history is replayed by it. */
function* reviveAfterEdits(segments: Segment[], metadata: Metadata, options: RevivalOptions): Work<Revival> {
  const newest = segments.at(-1);
  const { digests, lastTick, status } = metadata;
  // A recording brings its own hashes, and its newest checkpoint lies ahead.
  if (!options.takesEdits || !newest || lastTick !== undefined) return yield* revive(segments, metadata, options);
  const edited = digests ? changedPlugins(segments, digests, options.digests) : [];
  if (edited.length === 0) {
    try {
      return yield* revive(segments, metadata, options);
    } catch (error) {
      if (faultOf(error).code !== 'replay_mismatch') throw error;
    }
  }
  return {
    timeline: Timeline.start(underNewCode(newest.snapshot, options.catalog), options),
    upgrade: upgradeOf(newest, `the code of ${edited.map((id) => `"${id}"`).join(' and ') || 'a plugin'} has changed`),
    status: status === 'failed' ? 'paused' : status,
  };
}

function* revive(segments: Segment[], metadata: Metadata, options: TimelineOptions): Work<Revival> {
  const newest = segments.at(-1);
  if (!newest) throw new HostError('storage_damaged', 'The data folder is damaged: the world has no checkpoint.');
  for (const { snapshot } of segments) readSnapshotHeader(snapshot);
  if (metadata.lastTick !== undefined) {
    return {
      timeline: yield* Timeline.play(segments, metadata.tick, options, metadata.isBeforeEnd ? 'before' : 'after'),
    };
  }
  const replayable = segments.slice(segments.findLastIndex((old) => isOutdated(old, options.catalog)) + 1);
  if (replayable.length > 0) return { timeline: yield* Timeline.resume(replayable, options) };
  return {
    timeline: Timeline.start(Simulation.restore(newest.snapshot, options.catalog), options),
    upgrade: upgradeOf(newest, changedVersions(newest, options.catalog).join(' and ')),
  };
}

function isOutdated(segment: Segment, catalog: Catalog): boolean {
  return changedVersions(segment, catalog).length > 0;
}

function upgradeOf(segment: Segment, cause: string): Upgrade {
  const { tick, end, log } = segment;
  const lostTicks = end - tick;
  const lostCommands = log.flatMap((entry) =>
    'hash' in entry ? [] : (JSON.parse(entry.commands) as unknown[]),
  ).length;
  const loss =
    lostTicks + lostCommands === 0
      ? 'Its earlier history cannot be replayed.'
      : `${lostTicks} later ticks, ${lostCommands} later commands and its earlier history cannot be replayed.`;
  return {
    message: `The world went on from its checkpoint at tick ${tick}, because ${cause}. ${loss}`,
    tick,
    lostTicks,
    lostCommands,
  };
}
