import type { TInteger } from 'typebox';
import { Type } from '../core/schema/typebox.ts';

/** The schema of a whole number that JSON carries exactly. */
export function whole(description?: string, minimum = 0): TInteger {
  return Type.Integer({ minimum, maximum: Number.MAX_SAFE_INTEGER, ...(description && { description }) });
}
