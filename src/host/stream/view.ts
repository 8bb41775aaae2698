// What a socket asks to see.
import { errorAt } from '../../core/errors.ts';
import type { Filters } from '../../core/read/filters.ts';
import { mapValues } from '../../core/schema/json.ts';
import { DEFAULT_RATE, type Subscription } from '../../protocol/messages.ts';

export type Format = 'json' | 'binary';

export type FrameRate = { readonly rate: number } | { readonly every: number };

/** Sockets with equal views share their frames. */
export interface View {
  readonly format: Format;
  readonly frameRate: FrameRate;
  readonly filters: Filters;
  /** The id of the player whose rights narrow it. */
  readonly player?: string | undefined;
}

/** The view for a subscription, which keeps the `usual` frame rate if it names none. */
export function viewOf(format: Format, subscription: Subscription, usual: FrameRate = { rate: DEFAULT_RATE }): View {
  const { rate, every, ...filters } = subscription;
  if (rate !== undefined && every !== undefined) {
    throw errorAt('invalid_argument', ['every'], 'Give either rate or every, not both.');
  }
  return { format, frameRate: every !== undefined ? { every } : rate !== undefined ? { rate } : usual, filters };
}

/** The same for views that differ only in the order of their lists. */
export function keyOf({ format, frameRate, player, filters: { area, ...rest } }: View): string {
  const sorted = mapValues<unknown, unknown>(rest, (value) => (Array.isArray(value) ? value.toSorted() : value));
  return JSON.stringify([format, frameRate, player, area, sorted]);
}
