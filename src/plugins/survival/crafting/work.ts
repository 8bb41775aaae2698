// Making an item, which is paid for first, and drinking a potion, which is used up last.
import { lerp } from '../../../core/plugin-api.ts';
import { FULL_ENERGY } from '../../energy.ts';
import { LARGEST } from '../../settings.ts';
import { MATERIALS, type Material } from '../gathering/declaration.ts';
import { pledge, returnPledge, usePledge } from '../gathering/inventory.ts';
import { countDown } from '../../countdown.ts';
import { begin, end, isOverruled } from '../task.ts';
import { declaration, STOCK, type Crafting, type Item } from './declaration.ts';

export function energyNeeded({ settings }: Crafting, item: Item): number {
  return Math.max(settings.minEnergy, settings.recipes[item].energy);
}

/** In a world without energy, crafting takes none. */
export function hasEnergy(context: Crafting, i: number, item: Item): boolean {
  const { energy } = context.uses;
  return !energy || energy.fields.level[i]! >= energyNeeded(context, item);
}

/** In a world without gathering, nobody has any material. */
export function carried({ uses }: Crafting, i: number, material: Material): number {
  return uses.gathering?.fields[material][i] ?? 0;
}

/** A material of which it has too little for an item. */
export function lacking(context: Crafting, i: number, item: Item): Material | undefined {
  return MATERIALS.find((material) => carried(context, i, material) < context.settings.recipes[item][material]);
}

export function startCrafting(context: Crafting, i: number, item: Item, isOrdered: boolean): void {
  const { fields, codes, settings, uses, random, emit } = context;
  const recipe = settings.recipes[item];
  if (!begin(context, i, 'crafting', lerp(recipe.minSeconds, recipe.maxSeconds, random(i)))) return;
  fields.ordered[i] = Number(isOrdered);
  fields.item[i] = codes.item[item];
  if (uses.gathering) pledge(uses.gathering, i, declaration.name, recipe);
  if (uses.energy) {
    uses.energy.fields.level[i]! -= recipe.energy;
    fields.energyPaid[i] = recipe.energy;
  }
  emit('started', { creature: i, item });
}

export function startDrinking(context: Crafting, i: number, isOrdered: boolean): void {
  if (begin(context, i, 'drinkingPotion', context.settings.drinkSeconds)) context.fields.ordered[i] = Number(isOrdered);
}

/** Ends the task of crafting, and tells what was being made. After this there is nothing left to refund. */
function putDown(context: Crafting, i: number): Item {
  const { fields, codes, labels } = context;
  const item = labels.item[fields.item[i]!]!.name as Item;
  fields.item[i] = codes.item.none;
  fields.energyPaid[i] = 0;
  end(context, i);
  return item;
}

/** Ends its task early. Every interruption comes through here. */
export function stop(context: Crafting, i: number): void {
  const { fields, codes, settings, uses, emit } = context;
  if (fields.task[i] !== codes.task.crafting) return end(context, i);
  const level = uses.energy?.fields.level;
  const energy = level ? Math.min(fields.energyPaid[i]! * settings.energyRefund, FULL_ENERGY - level[i]!) : 0;
  if (level) level[i] = Math.min(FULL_ENERGY, level[i]! + energy);
  if (uses.gathering) returnPledge(uses.gathering, i);
  emit('cancelled', { creature: i, item: putDown(context, i), energy });
}

export function craft(context: Crafting, i: number): void {
  if (isOverruled(context, i)) return stop(context, i);
  if (!countDown(context, i)) return;
  const item = putDown(context, i);
  const stock = context.fields[STOCK[item]];
  stock[i] = Math.min(LARGEST, stock[i]! + 1);
  if (context.uses.gathering) usePledge(context.uses.gathering, i);
  context.emit('finished', { creature: i, item });
}

export function drink(context: Crafting, i: number): void {
  const { hp, kind, kinds, fields, settings, emit } = context;
  if (isOverruled(context, i) || fields.potions[i] === 0) return stop(context, i);
  if (!countDown(context, i)) return;
  const before = hp[i]!;
  hp[i] = Math.min(kinds[kind[i]!]!.maxHp, before + settings.potionHp);
  fields.potions[i]!--;
  end(context, i);
  emit('drank', { creature: i, hp: hp[i] - before });
}
