// What travels over a stream, as types. schemas.ts says the same for other languages.
import type { ColumnBatch, FieldInfo, JsonFieldInfo, LayerInfo, ThingInfo } from '../core/read/column-batch.ts';
import type { Filters } from '../core/read/filters.ts';
import type { Species } from '../core/scenario/species.ts';
import type { Json } from '../core/schema/json.ts';
import type { TerrainData } from '../core/spatial/terrain.ts';
import type { PlayerInfo } from './players.ts';
import type { Status, WorldInfo } from './world-info.ts';

export { rowsOf } from '../core/read/column-batch.ts';
export type { FieldInfo, Filters, Json, ColumnBatch, LayerInfo, Status, ThingInfo, WorldInfo };

/** The codes with which the server closes a socket. */
export const CLOSE = {
  goingAway: 1001,
  policy: 1008,
  tooLarge: 1009,
  serverError: 1011,
  behind: 1013,
  deleted: 4404,
} as const;

/** Says how to read and draw the frames that follow. It comes again with each epoch, and when the fields change. */
export interface Hello {
  readonly type: 'hello';
  readonly world: WorldInfo;
  readonly terrain: TerrainData;
  readonly species: Readonly<Record<string, Species>>;
  /** The fields of creatures in this view, `id` first. */
  readonly fields: readonly FieldInfo[];
  /** The types of things in this view. */
  readonly things: readonly ThingInfo[];
  /** The JSON fields of creatures in this view, if there are any. Binary frames leave them out. */
  readonly jsonFields?: readonly JsonFieldInfo[];
  /** With the filter `layers`. */
  readonly layers?: readonly LayerInfo[];
  /** For a player: the fields of its own creatures. `fields` are those of everybody. */
  readonly ownFields?: readonly FieldInfo[];
  /** For a player: what it may do and see. Its `world` lacks `seed` and `creatureCount`. */
  readonly player?: PlayerInfo;
}

/** A layer as JSON. */
export interface LayerValues {
  readonly cell: number;
  readonly columns: number;
  readonly values: readonly unknown[];
}

/** Something that happened in a world. */
export type StreamEvent = { readonly type: string; readonly tick: number; readonly seq: number } & Json;

/** All of a frame but its creatures and things. */
export interface FrameHeader {
  readonly tick: number;
  /** Simulated seconds. */
  readonly time: number;
  readonly status: Status;
  /** Simulated seconds for each real one, while it runs. */
  readonly speed: number;
  /** Give this as `after` to get the events that follow this frame. */
  readonly seq: number;
  /** The events since this socket's last frame. */
  readonly events: readonly StreamEvent[];
  /** How many events since then are no longer kept. */
  readonly missed: number;
  /** Under their plugins' names, with the filter `reports`. */
  readonly reports?: Readonly<Record<string, Json>>;
  /** For a player: its own creatures with every field, unless `creatures` are rows and have them. */
  readonly own?: readonly Json[];
}

/** A frame as JSON. */
export interface Tick extends FrameHeader {
  readonly type: 'tick';
  readonly creatures: readonly Json[] | Readonly<Record<string, readonly unknown[]>>;
  readonly things: readonly Json[];
  /** By dotted name, with the filter `layers`. */
  readonly layers?: Readonly<Record<string, LayerValues>>;
}

/** The client's name for a message, which its answer repeats. */
export type MessageId = string | number;

/** The answer to a message that was carried out, or that the world's rules turned down. */
export type Result = { readonly type: 'result'; readonly id?: MessageId; readonly ok: boolean } & Json;

/** The answer to a bad message, or the reason why the socket is about to close. */
export interface Failure {
  readonly type: 'error';
  readonly id?: MessageId;
  readonly code: string;
  readonly message: string;
}

export type ServerMessage = Hello | Tick | Result | Failure;

/** What a socket watches, and how often. */
export interface Subscription extends Filters {
  /** At most this many frames a second. 20 by default. */
  readonly rate?: number;
  /** Instead of `rate`: exactly each Nth tick. */
  readonly every?: number;
}

export const DEFAULT_RATE = 20;
