import { definePlugin } from '../../core/plugin-api.ts';
import { distance } from '../geometry.ts';
import { api } from './api.ts';
import { reviewBarriers } from './barriers.ts';
import { Clearings } from './clearings.ts';
import { Crowd } from './crowd.ts';
import { declaration, type Cache, type Collision } from './declaration.ts';
import { step } from './motion.ts';
import { land } from './placement.ts';
import { fixedSolids, Solids } from './solids.ts';

const BARRIER = 'collision.barrier';

function start(context: Collision): void {
  reviewBarriers(context);
  for (let i = 0; i < context.count; i++) land(context, i);
}

/** Makes the ground solid. List it after the plugins that move creatures. */
export const collision = definePlugin(declaration, {
  prepare: ({ terrain }): Cache => ({
    solids: new Solids(terrain, fixedSolids(terrain)),
    revision: -1,
    crowd: new Crowd(),
    clearings: new Clearings(),
  }),
  start,
  update: land,
  step,
  api,
  commands: {
    teleport(context, { creature, x, z }) {
      context.moveTo(creature, x, z);
      land(context, creature);
    },
  },
  queries: {
    raycast(context, { from, to, fromHeight, toHeight, radius }) {
      const solids = api(context);
      const line = [from.x, from.z, to.x, to.z] as const;
      const hit = radius === undefined ? solids.raycast(...line, fromHeight, toHeight) : solids.sweep(...line, radius);
      if (hit) return { hit: true, ...hit };
      return {
        hit: false,
        distance: distance(from, to),
        ...to,
      };
    },
  },
  on: {
    'world.spawned': (context, { creature }) => land(context, creature),
    'world.thingAdded'(context, { thing }) {
      // One look after the last of a batch finds them all.
      const { slotOf, count } = context.things.barrier;
      if (count > 0 && slotOf(thing) === count - 1) reviewBarriers(context);
    },
    'world.thingUpdated'(context, { thingType }) {
      if (thingType === BARRIER) reviewBarriers(context);
    },
    'world.thingRemoved'(context, { thing, thingType }) {
      if (thingType === BARRIER) reviewBarriers(context, context.things.barrier.slotOf(thing));
    },
  },
});
