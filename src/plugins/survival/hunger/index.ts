import { definePlugin, NONE } from '../../../core/plugin-api.ts';
import { checkTask, checkTasks, countStuck, requireFree, requireTask, NO_TASK, think } from '../task.ts';
import { declaration, STARVING, type Hunger } from './declaration.ts';
import { eat, goEat, nearestFood, seek, stop } from './eating.ts';
import { plant, ripen, sow } from './plants.ts';

function starve({ dt, hp, kind, fields: { starving }, traits, emit, remove }: Hunger, i: number): void {
  const damage = traits.starvationDamage[kind[i]!]! * dt;
  if (!starving[i]) emit('starving', { creature: i });
  starving[i] = 1;
  hp[i] = Math.max(0, hp[i]! - damage);
  if (hp[i] === 0 && damage > 0) remove(i, 'starved');
}

function growHungry(context: Hunger): void {
  const { count, dt, kind } = context;
  const { level, starving } = context.fields;
  const { rate } = context.traits;
  for (let i = 0; i < count; i++) {
    const grown = level[i]! + rate[kind[i]!]! * dt;
    level[i] = grown < STARVING ? grown : STARVING;
    if (grown < STARVING) starving[i] = 0;
    else starve(context, i);
  }
}

function consider(context: Hunger, i: number): void {
  if (context.fields.level[i]! < context.traits.threshold[context.kind[i]!]!) return;
  const food = nearestFood(context, i);
  if (food !== NONE) goEat(context, i, food, false);
}

function step(context: Hunger): void {
  const { where, fields, codes } = context;
  sow(context, 'sprout');
  ripen(context);
  for (const i of where(fields.task, codes.task.eating)) eat(context, i);
  for (const i of where(fields.task, codes.task.seekingFood)) seek(context, i);
  growHungry(context);
  think(context, consider);
}

/** Makes creatures hungry, leads them to food that grows back, and lets them starve without it. */
export const hunger = definePlugin(declaration, {
  start: (context) => sow(context, 'food'),
  spawn({ fields, settings, random }, i) {
    fields.level[i] = random(i) * settings.firstLevelMax;
  },
  step,
  update({ fields: { level, starving } }, i) {
    if (level[i]! < STARVING) starving[i] = 0;
  },
  remove(context, i) {
    if (context.fields.task[i] !== NO_TASK) stop(context, i);
  },
  commands: {
    eat(context, { creature }) {
      requireFree(context, creature, 'seekingFood');
      const food = nearestFood(context, creature);
      if (food === NONE) context.refuse('no_food', 'There is no free food within its searchRadius.');
      goEat(context, creature, food, true);
    },
    stop(context, { creature }) {
      requireTask(context, creature);
      stop(context, creature);
    },
    plant,
  },
  on: {
    'movement.activityChanged': (context, { creature }) => checkTask(context, creature, stop),
    'world.pluginsChanged': (context) => checkTasks(context, stop),
    'movement.stuck': countStuck,
  },
});
