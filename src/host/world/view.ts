import type { Watcher, WorldView } from '../contract.ts';
import type { LiveWorld } from './live-world.ts';
import { descriptionOf } from './observe.ts';

/** Starts telling `watcher` of a world's changes. */
export function viewOf(world: LiveWorld, watcher: Watcher): WorldView {
  const { events } = world;
  if (!world.timeline) throw world.loadFailure();
  return {
    get isReady() {
      return !world.unsettled && world.timeline !== undefined;
    },
    get tick() {
      return world.tick;
    },
    get seq() {
      return events.seq;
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
    events: (after, types) => events.read(after, types),
    stop: world.watch(watcher),
  };
}
