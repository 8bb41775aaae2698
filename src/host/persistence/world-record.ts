// A live world as rows of the store, and back.
import type { Catalog } from '../../core/plugin/catalog.ts';
import { Simulation } from '../../core/simulation.ts';
import { readSnapshotHeader } from '../../core/snapshot/codec.ts';
import type { Segment } from '../../history/history.ts';
import { changedVersions } from '../../history/replayer.ts';
import { Timeline, type TimelineOptions } from '../../history/timeline.ts';
import type { Upgrade, WorldInfo } from '../contract.ts';
import { faultOf, HostError, type Fault } from '../errors.ts';
import type { Work } from '../world/clock.ts';
import { HeldInputs, type Hold } from '../world/held-inputs.ts';
import { IdempotencyCache } from '../world/idempotency-cache.ts';
import type { LiveWorld } from '../world/live-world.ts';
import type { SqliteStore } from './sqlite-store.ts';

/** All that is stored of a world apart from its history and its replies. */
interface Metadata extends WorldInfo {
  readonly seq: number;
  readonly holds: readonly Hold[];
  /** It was rewound to a recording's last tick, and has not played that tick's commands. */
  readonly isBeforeEnd?: true;
}

/** A world at one moment, which can still be stored when the world has moved on. */
export interface Capture {
  readonly facts: Metadata;
  readonly segments: readonly Segment[];
  /** The length of the newest segment's log. */
  readonly entries: number;
  readonly replies: IdempotencyCache;
}

/** None for a world that could not load. */
export function captureOf(world: LiveWorld): Capture | undefined {
  const { timeline, feed, claims, replies } = world;
  if (!timeline) return undefined;
  const { segments, newest } = timeline.history;
  return {
    facts: { ...world.info(), seq: feed.seq, holds: claims.holds, ...(timeline.isBeforeEnd && { isBeforeEnd: true }) },
    segments,
    entries: newest.log.length,
    replies,
  };
}

/** What the store has of one world, so that only the difference is written. */
export class WorldRecord {
  readonly #store: SqliteStore;
  readonly #world: LiveWorld;
  /** None until the store has this world, and after it could not load. */
  #facts: Metadata | undefined;
  #list: readonly Segment[] = [];
  #segments = new Map<Segment, { readonly number: number; entries: number }>();
  #replies = new Map<string, string>();

  constructor(store: SqliteStore, world: LiveWorld) {
    this.#store = store;
    this.#world = world;
  }

  /** Call it in a transaction. If that fails, this no longer knows what the store has, until it loads. */
  save(capture: Capture): void {
    const { id } = this.#world;
    // What is left of a world that could not load goes only now that it is replaced.
    if (!this.#facts) this.#store.deleteWorld(id);
    this.#facts = capture.facts;
    this.#store.putFacts(id, capture.facts);
    this.#saveHistory(capture);
    this.#saveReplies(capture);
  }

  /** Stores only how far `epoch` and `seq` have come. Readers have seen them, so a restart must not give them again. */
  saveCounters(): void {
    const { id, epoch, feed } = this.#world;
    if (this.#facts) this.#store.putFacts(id, { ...this.#facts, epoch, seq: feed.seq });
  }

  /** Brings the world to what is stored, in a new epoch, or leaves it failed with the reason. False if nothing is. */
  *load(rules: TimelineOptions): Work<boolean> {
    const world = this.#world;
    let facts: Metadata | undefined;
    try {
      facts = this.#store.facts(world.id) as Metadata | undefined;
      if (!facts) return false;
      world.epoch = Math.max(world.epoch, facts.epoch);
      world.speed = facts.speed;
      const numbers = this.#store.segments(world.id, facts.lastTick ?? facts.tick);
      const replies = this.#store.replies(world.id);
      const { timeline, upgrade } = yield* revive([...numbers.keys()], facts, rules);

      this.#facts = facts;
      this.#list = [...numbers.keys()];
      this.#segments = new Map(
        [...numbers].map(([segment, number]) => [segment, { number, entries: segment.log.length }]),
      );
      this.#replies = new Map(replies);
      world.feed.seq = Math.max(world.feed.seq, facts.seq);
      world.forget();
      world.claims = new HeldInputs(facts.holds);
      world.replies = new IdempotencyCache(upgrade ? [] : replies);
      world.error = facts.error as Fault | undefined;
      world.upgrade = upgrade ?? facts.upgrade;
      world.swap(timeline, facts.status);
    } catch (error) {
      this.#facts = undefined;
      this.#segments = new Map();
      this.#replies = new Map();
      if (facts) {
        const { tick, time, tickRate, seed, creatureCount, plugins, oldestTick } = facts;
        world.outline = { tick, time, tickRate, seed, creatureCount, plugins, oldestTick };
      }
      world.abandon(faultOf(error, 'storage_damaged'));
    }
    return true;
  }

  #saveHistory({ segments, entries }: Capture): void {
    const isSameList = segments === this.#list;
    if (!isSameList) {
      const kept = new Set(segments);
      for (const [segment, { number }] of this.#segments) {
        if (!kept.has(segment) && this.#segments.delete(segment)) this.#store.deleteSegment(number);
      }
    }
    for (const segment of isSameList ? segments.slice(-1) : segments) {
      const saved = this.#segments.get(segment) ?? {
        number: this.#store.addSegment(this.#world.id, segment),
        entries: 0,
      };
      this.#segments.set(segment, saved);
      const length = segment === segments.at(-1) ? entries : segment.log.length;
      for (; saved.entries < length; saved.entries++) {
        this.#store.addEntry(saved.number, saved.entries, segment.log[saved.entries]!);
      }
    }
    this.#list = segments;
  }

  #saveReplies({ replies }: Capture): void {
    const { id } = this.#world;
    for (const [request, reply] of this.#replies) {
      if (replies.kept.get(request) !== reply && this.#replies.delete(request)) this.#store.deleteReply(id, request);
    }
    for (const [request, reply] of replies.kept) {
      if (!this.#replies.has(request)) this.#store.addReply(id, request, reply);
      this.#replies.set(request, reply);
    }
  }
}

function* revive(
  segments: Segment[],
  facts: Metadata,
  rules: TimelineOptions,
): Work<{ timeline: Timeline; upgrade?: Upgrade }> {
  const newest = segments.at(-1);
  if (!newest) throw new HostError('storage_damaged', 'The data folder is damaged: the world has no checkpoint.');
  for (const { snapshot } of segments) readSnapshotHeader(snapshot);
  if (facts.lastTick !== undefined) {
    return { timeline: yield* Timeline.play(segments, facts.tick, rules, facts.isBeforeEnd ? 'before' : 'after') };
  }
  const replayable = segments.slice(segments.findLastIndex((old) => isOutdated(old, rules.catalog)) + 1);
  if (replayable.length > 0) return { timeline: yield* Timeline.resume(replayable, rules) };
  return {
    timeline: Timeline.start(Simulation.restore(newest.snapshot, rules.catalog), rules),
    upgrade: upgradeOf(newest, rules.catalog),
  };
}

function isOutdated(segment: Segment, catalog: Catalog): boolean {
  return changedVersions(segment, catalog).length > 0;
}

function upgradeOf(segment: Segment, catalog: Catalog): Upgrade {
  const { tick, end, log } = segment;
  const lostTicks = end - tick;
  const lostCommands = log.flatMap((entry) =>
    'hash' in entry ? [] : (JSON.parse(entry.commands) as unknown[]),
  ).length;
  const loss =
    lostTicks + lostCommands === 0
      ? 'Its earlier history cannot be replayed.'
      : `${lostTicks} later ticks, ${lostCommands} later commands and its earlier history cannot be replayed.`;
  const cause = changedVersions(segment, catalog).join(' and ');
  return {
    message: `The world went on from its checkpoint at tick ${tick}, because ${cause}. ${loss}`,
    tick,
    lostTicks,
    lostCommands,
  };
}
