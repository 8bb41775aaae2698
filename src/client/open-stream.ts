import type { StreamOptions } from './stream-types.ts';
import { Stream } from './stream.ts';
import type { Plugins, TypedOptions, TypedStream } from './typed.ts';

/** Starts to watch a world. `openStream<typeof myPlugin>(…)` gives the stream the types of your plugins. */
export function openStream(options: StreamOptions): Stream;
export function openStream<P extends Plugins>(options: TypedOptions<P>): TypedStream<P>;
// Again, because `ReturnType` and `Parameters` look at the last.
export function openStream(options: StreamOptions): Stream;
export function openStream(options: StreamOptions): unknown {
  return new Stream(options);
}
