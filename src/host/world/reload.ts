// Live worlds under new code for their plugins.
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, WildtickError } from '../../core/errors.ts';
import type { Catalog } from '../../core/plugin/catalog.ts';
import type { AnyPlugin } from '../../core/plugin/declaration.ts';
import { Simulation, type Admit } from '../../core/simulation.ts';
import type { Segment } from '../../history/history.ts';
import { Timeline } from '../../history/timeline.ts';
import type { Code, Digests } from '../contract.ts';
import { faultOf } from '../errors.ts';
import type { LiveWorld } from './live-world.ts';

/** How often a reload looks whether the worlds are between two writes. */
const POLL_MS = 5;

/** The worlds of one thread, as far as a reload goes. */
export interface Reloadable {
  readonly byId: ReadonlyMap<string, LiveWorld>;
  /** Every simulation of the thread holds this one, so its plugins are replaced in place. */
  readonly catalog: Catalog & { readonly plugins: Map<string, AnyPlugin> };
  readonly limits: Parameters<typeof Timeline.start>[1]['limits'];
  readonly admitSnapshot: Admit;
  readonly quotas: { admit(old: LiveWorld): Admit };
  digests: Digests;
  /** It is replaying a past for a world that is not there yet. */
  readonly isReplaying: boolean;
  /** Throws if the server is stopping. */
  checkOpen(): void;
  /** Gives a stored world that could not load another try. */
  loadAgain(world: LiveWorld): void;
}

/** The ids of the plugins that wrote some segments, and whose code is now another. */
export function changedPlugins(segments: readonly Segment[], before: Digests, now: Digests): string[] {
  const ids = new Set(segments.flatMap(({ versions }) => Object.keys(versions)));
  return [...ids].filter((id) => before[id] !== now[id]);
}

/** A snapshot alone keeps the defaults that it was saved with, and an edit of one is to show. */
export function underNewCode(snapshot: Uint8Array, catalog: Catalog, admit?: Admit): Simulation {
  const restored = Simulation.restore(snapshot, catalog, admit);
  return restored.revise(restored.config.given, admit);
}

function affectedBy({ digests }: Code, worlds: Reloadable): LiveWorld[] {
  return [...worlds.byId.values()].filter(
    ({ timeline }) => timeline && changedPlugins(timeline.history.segments, worlds.digests, digests).length > 0,
  );
}

/** Throws if a world could not go on under `code`. It changes nothing. */
export function tryReload(worlds: Reloadable, code: Code): void {
  const catalog = { ...worlds.catalog, plugins: code.catalog.plugins };
  for (const world of affectedBy(code, worlds)) {
    try {
      // Its checkpoint is whole whatever the world is in the middle of.
      world.guard(() => underNewCode(world.loaded.history.newest.snapshot, catalog, worlds.quotas.admit(world)));
    } catch (cause) {
      const message = `The world "${world.id}" cannot take it: ${messageOf(cause)}`;
      throw new WildtickError('invalid_plugin', message, {}, { cause });
    }
  }
}

/**
 * Waits until no world that is affected is amid a write, and then changes the code and those worlds in one go, so that
 * no history is replayed by code that did not write it. Resolves to their ids.
 */
export async function reload(worlds: Reloadable, code: Code): Promise<string[]> {
  const isBusy = (): boolean =>
    worlds.isReplaying ||
    [...worlds.byId.values()].some(({ recovering }) => recovering !== undefined) ||
    affectedBy(code, worlds).some(({ queue }) => !queue.isFree);
  for (; isBusy(); worlds.checkOpen()) await sleep(POLL_MS);

  const affected = affectedBy(code, worlds);
  const unloaded = [...worlds.byId.values()].filter(({ timeline }) => !timeline);
  const { plugins } = worlds.catalog;
  plugins.clear();
  for (const [id, plugin] of code.catalog.plugins) plugins.set(id, plugin);
  worlds.digests = code.digests;
  for (const world of affected) {
    const { simulation, holds } = world.loaded;
    try {
      const next = world.guard(() => underNewCode(simulation.snapshot(), worlds.catalog, worlds.quotas.admit(world)));
      world.reload(Timeline.start(next, worlds, holds));
    } catch (error) {
      world.failToLoad(faultOf(error), world.savedState());
    }
  }
  for (const world of unloaded) worlds.loadAgain(world);
  return affected.map(({ id }) => id);
}
