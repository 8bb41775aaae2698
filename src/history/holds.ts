// What sockets hold in a world, such as keys, as its history notes it. So a past can be left without them held for ever.
import type { AnyCommand } from '../core/runtime/command-registry.ts';

/** For each thing that is held, by its key, the command that lets go of it. */
export type Holds = Readonly<Record<string, AnyCommand>>;

/** What a batch has taken hold of, and with null, what it has let go or taken over. */
export type HoldChanges = Readonly<Record<string, AnyCommand | null>>;

export function applyHoldChanges(holds: Map<string, AnyCommand>, changes: HoldChanges = {}): void {
  for (const [key, undo] of Object.entries(changes)) {
    if (undo) holds.set(key, undo);
    else holds.delete(key);
  }
}

/** Those of `changes` that change something, if any do. A key that is held sends the same one again and again. */
export function effectiveChanges(
  holds: ReadonlyMap<string, AnyCommand>,
  changes: HoldChanges,
): HoldChanges | undefined {
  const effective = Object.entries(changes).filter(
    ([key, undo]) => JSON.stringify(holds.get(key) ?? null) !== JSON.stringify(undo),
  );
  return effective.length > 0 ? Object.fromEntries(effective) : undefined;
}
