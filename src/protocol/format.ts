// The constants of the binary format, which docs/binary-format.md lays out.
import type { FieldInfo } from './messages.ts';

/** The first byte of every frame. */
export const FORMAT = 1;

/** The second byte. */
export const KEYFRAME = 0;
export const DELTA = 1;

/** How a column is written: as changes of whole steps, as changes of those changes, or as 64-bit floats. */
export const PLAIN = 0;
export const PREDICTED = 1;
export const EXACT = 2;

/** No value is this many steps from 0. That keeps all arithmetic on steps within 32 bits. */
export const STEP_LIMIT = 1 << 28;

/** Frames are numbered modulo this. */
export const FRAME_NUMBERS = 256;

/** The bytes are not a frame, or do not follow the frame before. */
export class FrameError extends Error {
  override readonly name = 'FrameError';
  readonly code = 'invalid_frame';
}

/** The size of a field's step, or undefined for a number that has no `precision` and so travels exactly. */
export function stepOf({ type, precision }: FieldInfo): number | undefined {
  return type === 'number' ? precision : 1;
}

/** Whether a set of `count` rows out of `total` is written as gaps rather than as a mask of bits. */
export function isSparse(count: number, total: number): boolean {
  return count * 8 < total;
}
