import type { Entry, Segment } from '../../history/history.ts';

/** Where worlds outlive the process. It knows rows, and nothing of live worlds. Reads throw `storage_damaged`. */
export interface WorldStore {
  /** All of `work` is on the disk when this returns, or none of it if this throws. Every write goes inside one. */
  transaction(work: () => void): void;

  ids(): string[];
  /** None for a world that is not stored. */
  metadata(world: string): unknown;
  /** A world's segments with their numbers. The newest ends at `end`. */
  segments(world: string, end: number): Map<Segment, number>;
  /** By request id, oldest first. */
  replies(world: string): [string, string][];
  /** Oldest first. */
  players(world: string): unknown[];
  /** The last epochs of deleted worlds. */
  lastEpochs(): [bucket: number, epoch: number][];

  putMetadata(world: string, metadata: object): void;
  /** Returns its number. */
  addSegment(world: string, segment: Segment): number;
  addEntry(segment: number, place: number, entry: Entry): void;
  addReply(world: string, request: string, reply: string): void;
  deleteReply(world: string, request: string): void;
  putPlayer(world: string, id: string, player: object): void;
  deletePlayer(world: string, id: string): void;
  deleteSegment(number: number): void;
  deleteWorld(world: string): void;
  /** It never lowers one. */
  putLastEpoch(bucket: number, epoch: number): void;

  /** Throws unless there is room to write. */
  probe(): void;
  /** Makes what room it can. It never throws. */
  compact(): void;
  close(): void;
}
