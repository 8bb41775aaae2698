import type { Filters, Hello, Json, StreamEvent, Subscription } from '../protocol/messages.ts';
import type { StepRequest as UncheckedStep } from '../protocol/requests.ts';
import type { ServerAddress } from './address.ts';
import type { ClientError } from './errors.ts';
import type { Frame } from './frame.ts';

/** Which part of a world to watch, and how often. */
export type View = Omit<Subscription, 'layout'>;

/** What `openStream` takes. */
export interface StreamOptions extends ServerAddress, View {
  /** The id of the world. */
  readonly world: string;
  /** `binary` by default. `json` is exact, and far larger. */
  readonly format?: 'binary' | 'json';
  /** Starts with the events that follow this `seq`. */
  readonly after?: number;
  /** How many frames may be on their way. A quarter of a second's by default. It has no effect with `every`. */
  readonly window?: number;
  /** True by default. */
  readonly reconnect?: boolean;
}

/** `connecting` is the first attempt, and `closed` is for good. */
export type StreamState = 'connecting' | 'open' | 'reconnecting' | 'closed';

/** What a stream tells its listeners. */
export interface StreamSignals {
  hello: Hello;
  frame: Frame;
  /** Each event of a frame, after that frame. */
  event: StreamEvent;
  state: StreamState;
  error: ClientError;
}

/** A command of the core or of any plugin. */
export type Command = { readonly type: string } & Json;

/** Whether the world's rules let a command through, and what it returns. */
export type CommandResult =
  ({ readonly ok: true } & Json) | { readonly ok: false; readonly code: string; readonly message: string };

/** The body of `POST /v1/worlds/{id}/step`. */
export interface StepRequest extends Omit<UncheckedStep, 'commands' | 'observe'> {
  readonly commands?: readonly Command[];
  readonly observe?: Filters & Json;
}

/** Its reply. */
export type StepResult = {
  readonly tick: number;
  readonly time: number;
  readonly epoch: number;
  readonly results: readonly CommandResult[];
  readonly events: readonly StreamEvent[];
  readonly missed: number;
  /** The reason, if a plugin ended the step early. */
  readonly stopped?: string;
} & Json;
