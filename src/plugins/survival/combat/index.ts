import { definePlugin } from '../../../core/plugin-api.ts';
import { checkTask, checkTasks, countStuck, requireFree, requireTask, NO_TASK, think } from '../task.ts';
import { declaration, type Combat } from './declaration.ts';
import { disengage, endFight, fight, isInFight } from './fight.ts';
import { attack, chase, meet } from './encounter.ts';
import { isAttackable, lookout } from './notice.ts';
import { noteDeath, respawn } from './respawn.ts';

function interrupt(context: Combat, i: number): void {
  if (isInFight(context, i)) endFight(context, i, 'interrupted');
  else disengage(context, i);
}

function step(context: Combat): void {
  const { where, fields, codes } = context;
  // Fights go on from the tick after they start, and blows come last, so that nobody sets upon the dead.
  const fighters = where(fields.task, codes.task.fighting);
  for (const i of where(fields.task, codes.task.chasing)) chase(context, i);
  const nearestStranger = lookout(context);
  think(context, (_, i) => meet(context, i, nearestStranger));
  for (const i of fighters) fight(context, i);
  respawn(context);
}

/** Makes creatures of different species chase, fight and run from each other, and brings back the dead. */
export const combat = definePlugin(declaration, {
  step,
  remove(context, i) {
    if (context.fields.task[i] !== NO_TASK) interrupt(context, i);
  },
  commands: {
    attack(context, { creature, opponent }) {
      if (creature === opponent) context.refuse('same_creature', 'It cannot attack itself. Name another opponent.');
      requireFree(context, creature, 'chasing');
      if (!isAttackable(context, opponent))
        context.refuse('opponent_busy', 'A creature cannot be attacked while it fights or flees.');
      attack(context, creature, opponent, true);
    },
    stop(context, { creature }) {
      requireTask(context, creature);
      if (isInFight(context, creature)) endFight(context, context.fields.opponent[creature]!, 'fled');
      else disengage(context, creature);
    },
  },
  on: {
    'movement.activityChanged': (context, { creature }) => checkTask(context, creature, interrupt),
    'world.pluginsChanged': (context) => checkTasks(context, interrupt),
    'movement.stuck': countStuck,
    'world.removed': noteDeath,
  },
});
