// Keeps the population up, and its mix of species and personalities the same.
import type { Combat } from './declaration.ts';

export function noteDeath(
  { tick, kind, kinds, settings, state }: Combat,
  { creature, reason }: { creature: number; reason?: string },
): void {
  if (!settings.respawn || reason === undefined || !settings.respawnReasons.includes(reason)) return;
  const { species, personality } = kinds[kind[creature]!]!;
  state.unborn.push({ species, personality, diedAt: tick });
}

/** One that `maxCreatures` has no room for waits until there is some. */
export function respawn({ tick, kinds, settings, state: { unborn }, ticks, spawn }: Combat): void {
  if (unborn.length === 0 || !settings.respawn) return;
  const latest = tick - ticks(settings.respawnSeconds);
  let done = 0;
  for (const { species, personality, diedAt } of unborn) {
    if (diedAt > latest) break;
    // A change of scenario may have dropped its species or its personality.
    const isKnown = kinds.some((kind) => kind.species === species && kind.personality === personality);
    if (isKnown && !spawn({ species, personality }).ok) break;
    done++;
  }
  if (done > 0) unborn.splice(0, done);
}
