import { command, Creature, field, optional, Type, type Context } from '../../../core/plugin-api.ts';
import { energy, FULL_ENERGY } from '../../energy.ts';
import { amount, LARGEST } from '../../settings.ts';
import type { Material } from '../gathering/declaration.ts';
import { gathering } from '../gathering/index.ts';
import { taskFields, taskSettings, taskUses } from '../task.ts';

export const ITEMS = ['blade', 'shield', 'potion'] as const;
export type Item = (typeof ITEMS)[number];

/** The field that counts each item. */
export const STOCK = { blade: 'blades', shield: 'shields', potion: 'potions' } as const;

type Recipe = Record<Material | 'energy' | 'minSeconds' | 'maxSeconds', number>;

function recipe(values: Recipe): Type.TObject<Record<keyof Recipe, Type.TNumber | Type.TInteger>> {
  const pieces = (material: Material): Type.TInteger =>
    Type.Integer({ default: values[material], minimum: 0, maximum: LARGEST, description: `The ${material} it takes.` });
  return Type.Object(
    {
      wood: pieces('wood'),
      stone: pieces('stone'),
      herbs: pieces('herbs'),
      energy: amount(values.energy, 'The energy it takes.', FULL_ENERGY),
      minSeconds: amount(values.minSeconds, 'The shortest time it takes.'),
      maxSeconds: amount(values.maxSeconds, 'The longest time it takes.'),
    },
    { additionalProperties: false, default: values },
  );
}

const recipes = {
  blade: { wood: 1, stone: 2, herbs: 0, energy: 15, minSeconds: 15, maxSeconds: 20 },
  shield: { wood: 2, stone: 0, herbs: 0, energy: 20, minSeconds: 20, maxSeconds: 25 },
  potion: { wood: 0, stone: 0, herbs: 2, energy: 8, minSeconds: 10, maxSeconds: 12 },
};

const ItemName = Type.Enum(ITEMS, { type: 'string' });
const owned = { min: 0, max: LARGEST, writable: true } as const;
const wanted = { default: 1, min: 0, max: LARGEST, description: 'It crafts by itself until it has this many.' };

export const declaration = {
  name: 'crafting',
  description: 'Lets creatures make blades, shields and potions from what they gather, and drink a potion when hurt.',
  uses: { ...taskUses, energy: optional(energy), gathering: optional(gathering) },
  fields: {
    blades: field.integer({ ...owned, description: 'The blades that it has.' }),
    shields: field.integer({ ...owned, description: 'The shields that it has.' }),
    potions: field.integer({ ...owned, description: 'The potions that it has.' }),
    task: field.choice(['none', 'crafting', 'drinkingPotion'], { description: 'Whether it is crafting or drinking.' }),
    item: field.choice(['none', ...ITEMS], { description: 'What it is making.' }),
    ...taskFields,
    /** A refund goes by this, because a fork may change the recipe meanwhile. */
    energyPaid: field.number({ internal: true }),
  },
  traits: {
    bladesWanted: { ...wanted, personalities: { gentle: 0 } },
    shieldsWanted: wanted,
    potionsWanted: { ...wanted, personalities: { timid: 2, gentle: 2 } },
    drinkBelow: { default: 0.5, min: 0, max: 1, description: 'Below this share of its maxHp it drinks a potion.' },
  },
  settings: {
    recipes: Type.Object(
      { blade: recipe(recipes.blade), shield: recipe(recipes.shield), potion: recipe(recipes.potion) },
      { additionalProperties: false, default: recipes, description: 'What each item takes.' },
    ),
    minEnergy: amount(25, 'The energy that it needs to start, if the recipe takes no more.', FULL_ENERGY),
    energyRefund: amount(0.5, 'The share of the energy that an interruption returns.', 1),
    drinkSeconds: amount(2, 'How long drinking a potion takes.'),
    potionHp: amount(40, 'The HP that a potion restores.'),
    ...taskSettings,
  },
  commands: {
    start: command(
      { creature: Creature, item: ItemName },
      { description: 'Has a creature pay for an item and make it.', example: { creature: 1, item: 'blade' } },
    ),
    drink: command(
      { creature: Creature },
      { description: 'Has a creature drink one of its potions, hurt or not.', example: { creature: 1 } },
    ),
    stop: command(
      { creature: Creature },
      { description: 'Ends its crafting, with the usual refund, or its drinking.', example: { creature: 1 } },
    ),
  },
  events: {
    started: { creature: Creature, item: ItemName },
    finished: { creature: Creature, item: ItemName },
    cancelled: { creature: Creature, item: ItemName, energy: Type.Number({ description: 'The energy it got back.' }) },
    drank: { creature: Creature, hp: Type.Number({ description: 'The HP it regained.' }) },
  },
} as const;

export type Crafting = Context<typeof declaration, void>;
