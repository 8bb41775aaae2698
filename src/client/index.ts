// wildtick/client: a typed client for browsers and Node.
import type { components } from './api.generated.ts';

export type { FieldInfo, Hello, StreamEvent, ThingInfo } from '../protocol/messages.ts';
export type { ServerAddress } from './address.ts';
export { ClientError } from './errors.ts';
export type { Frame, Layer } from './frame.ts';
export { interpolate, type Interpolation } from './interpolate.ts';
export { createClient, dataOf, type Client, type TypedClient } from './rest.ts';
export { openStream } from './open-stream.ts';
export type { Stream } from './stream.ts';
export type {
  Command,
  CommandResult,
  StepRequest,
  StepResult,
  StreamOptions,
  StreamState,
  View,
} from './stream-types.ts';
export type { Row, Table } from './table.ts';
export type { TypedFrame, TypedStream } from './typed.ts';

/** The named schemas of openapi.yaml, such as `Schemas['World']`. */
export type Schemas = components['schemas'];
