import { definePlugin } from '../../core/plugin-api.ts';
import { endActivity, endOrphans, lead, startActivity } from './activity.ts';
import { declaration, prepare, type Movement } from './declaration.ts';
import { walk } from './locomotion.ts';
import { drive, giveUp, goTo, orderOf, release, reviewGoal, steerDriven } from './orders.ts';
import restKernel from './wander.generated.ts';
import { firstPause, rest } from './wander.ts';

function step(context: Movement): void {
  const { where, fields, terrain, cache, runKernel } = context;
  steerDriven(context);
  // Both lists are taken first, so that nobody has two turns.
  const walking = where(fields.moving);
  const resting = runKernel(restKernel, fields, context, terrain, cache) ?? where(fields.moving, 0);
  walk(context, walking);
  rest(context, resting);
}

/** Moves creatures. The other plugins steer through its inputs and its activities; it knows none of them. */
export const movement = definePlugin(declaration, {
  prepare,
  spawn: firstPause,
  api: (context) => ({
    orderOf: (i: number) => orderOf(context, i),
    /** The point of its `goTo` as that was given. Its target may have been moved away from a pond. */
    goalOf: (i: number) => ({ x: context.fields.orderX[i]!, z: context.fields.orderZ[i]! }),
  }),
  step,
  update: reviewGoal,
  commands: { goTo, drive, release, lead, giveUp, startActivity, endActivity },
  on: { 'world.pluginsChanged': endOrphans },
});
