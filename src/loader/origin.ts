import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The innermost line of the user's own code in an error's stack, such as ` (thirst.ts:12)`, or nothing. */
export function originOf(error: unknown): string {
  const ours = fileURLToPath(new URL('..', import.meta.url));
  const frames = error instanceof Error ? (error.stack ?? '') : '';
  for (const [, place, line] of frames.matchAll(/^ +at (?:async )?(?:[^(/\n]* \()?(.+):(\d+):\d+\)?$/gm)) {
    const path = place!.startsWith('file:') ? fileURLToPath(place!) : place!;
    if (path.startsWith(ours) || /^(node:|data:|eval )|node_modules/.test(path)) continue;
    return ` (${relative('.', path)}:${line})`;
  }
  return '';
}
