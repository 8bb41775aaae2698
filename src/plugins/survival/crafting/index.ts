import { definePlugin } from '../../../core/plugin-api.ts';
import { checkTask, checkTasks, requireFree, requireTask, NO_TASK, think } from '../task.ts';
import { declaration, ITEMS, STOCK, type Crafting } from './declaration.ts';
import { carried, craft, drink, energyNeeded, hasEnergy, lacking, startCrafting, startDrinking, stop } from './work.ts';

/** What it wants of each item. */
const WANTED = { blade: 'bladesWanted', shield: 'shieldsWanted', potion: 'potionsWanted' } as const;

function consider(context: Crafting, i: number): void {
  const { hp, kind, kinds, fields, traits } = context;
  const k = kind[i]!;
  if (fields.potions[i]! > 0 && hp[i]! < traits.drinkBelow[k]! * kinds[k]!.maxHp)
    return startDrinking(context, i, false);
  for (const item of ITEMS) {
    const isWanted = fields[STOCK[item]][i]! < traits[WANTED[item]][k]!;
    if (isWanted && hasEnergy(context, i, item) && !lacking(context, i, item))
      return startCrafting(context, i, item, false);
  }
}

function step(context: Crafting): void {
  const { where, fields, codes } = context;
  for (const i of where(fields.task, codes.task.crafting)) craft(context, i);
  for (const i of where(fields.task, codes.task.drinkingPotion)) drink(context, i);
  think(context, consider);
}

/** Lets creatures make blades, shields and potions from what they gather, and drink a potion when hurt. */
export const crafting = definePlugin(declaration, {
  prepare({ settings, refuse }) {
    for (const item of ITEMS) {
      const { minSeconds, maxSeconds } = settings.recipes[item];
      const problem = `recipes.${item}.minSeconds (${minSeconds}) is above maxSeconds (${maxSeconds}).`;
      if (minSeconds > maxSeconds) refuse('contradiction', `${problem} Change one of them.`);
    }
  },
  step,
  remove(context, i) {
    if (context.fields.task[i] !== NO_TASK) stop(context, i);
  },
  commands: {
    start(context, { creature, item }) {
      const { settings, refuse } = context;
      requireFree(context, creature, 'crafting');
      const material = lacking(context, creature, item);
      if (material) {
        const needed = settings.recipes[item][material];
        refuse(
          'missing_material',
          `A ${item} takes ${needed} ${material}, and it has ${carried(context, creature, material)}.`,
        );
      }
      if (!hasEnergy(context, creature, item))
        refuse('too_tired', `It needs ${energyNeeded(context, item)} energy to start on a ${item}.`);
      startCrafting(context, creature, item, true);
    },
    drink(context, { creature }) {
      requireFree(context, creature, 'drinkingPotion');
      if (context.fields.potions[creature] === 0) context.refuse('no_potion', 'It has no potion.');
      startDrinking(context, creature, true);
    },
    stop(context, { creature }) {
      requireTask(context, creature);
      stop(context, creature);
    },
  },
  on: {
    'movement.activityChanged': (context, { creature }) => checkTask(context, creature, stop),
    'world.pluginsChanged': (context) => checkTasks(context, stop),
  },
});
