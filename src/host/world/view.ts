import type { Watcher, WorldView } from '../contract.ts';
import type { LiveWorld } from './live-world.ts';
import { descriptionOf } from './observe.ts';

/** Starts telling `watcher` of a world's changes. */
export function viewOf(world: LiveWorld, watcher: Watcher): WorldView {
  const { feed, watchers } = world;
  // Its own function, so that one watcher can have two views and stop one of them.
  const listener: Watcher = (change) => watcher(change);
  if (world.loaded) watchers.add(listener);
  return {
    get isReady() {
      return !world.unsettled && world.timeline !== undefined;
    },
    get tick() {
      return (world.timeline ?? world.outline).tick;
    },
    get seq() {
      return feed.seq;
    },
    info: () => world.info(),
    describe: () => descriptionOf(world.simulation),
    select(given) {
      const { filters, fields } = world.simulation.schema.select(given);
      let { simulation } = world;
      let query = simulation.schema.select(filters);
      // A failed world's rebuilt state is another simulation in the same epoch.
      const current = (): typeof query => {
        if (simulation !== world.simulation) query = (simulation = world.simulation).select(filters);
        return query;
      };
      return { filters, fields, creatures: () => current().creatures(), things: () => current().things() };
    },
    events: (after, types) => feed.read(after, types),
    stop: () => void watchers.delete(listener),
  };
}
