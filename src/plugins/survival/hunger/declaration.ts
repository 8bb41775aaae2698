import { command, Coordinate, Creature, field, Type, type Context } from '../../../core/plugin-api.ts';
import { amount, LARGEST } from '../../settings.ts';
import { seekFields, seekSettings, taskFields, taskSettings, taskUses } from '../task.ts';

export const STARVING = 100;
/** Food and sprouts together. It stays well below what the core holds of one kind of thing. */
export const MAX_PLANTS = 200_000;

/** It is one of the `foodCount` plants, and was not placed by a scenario or a command. */
const wild = field.flag({ internal: true });

export const declaration = {
  name: 'hunger',
  description: 'Makes creatures hungry, leads them to food that grows back, and lets them starve without it.',
  uses: taskUses,
  fields: {
    level: field.number({
      min: 0,
      max: STARVING,
      precision: 0.5,
      writable: true,
      description: 'How hungry it is. At 100 it starves.',
    }),
    starving: field.flag({ description: 'It is losing HP for lack of food.' }),
    task: field.choice(['none', 'seekingFood', 'eating'], { description: 'What it is doing about its hunger.' }),
    food: field.thing('food', { description: 'The food that it is walking to, or eating.' }),
    ...taskFields,
    ...seekFields,
  },
  things: {
    food: {
      description: 'A meal for one creature.',
      color: '#e8436f',
      radius: 0.5,
      fields: {
        claimedBy: field.creature({ description: 'The creature that is walking to it, or eating it.' }),
        /** The first tick at which it is sought again, after somebody could not reach it. */
        shunnedUntil: field.number({ internal: true }),
        wild,
      },
    },
    sprout: {
      description: 'Food that is growing back.',
      color: '#9ccc65',
      radius: 0.25,
      /** `ripeAt` is a tick. */
      fields: { ripeAt: field.number({ internal: true }), wild },
    },
  },
  traits: {
    rate: {
      default: 0.4,
      min: 0,
      max: LARGEST,
      unit: '1/s',
      description: 'How fast its hunger grows.',
      species: { embrix: 0.45, aqualis: 0.35, verdox: 0.3, voltik: 0.5, shadeyn: 0.4, glacira: 0.3 },
    },
    threshold: { default: 60, min: 0, max: STARVING, description: 'From this level on it looks for food.' },
    searchRadius: { default: 40, min: 0, max: LARGEST, unit: 'units', description: 'How far away it finds food.' },
    starvationDamage: { default: 1, min: 0, max: LARGEST, unit: '1/s', description: 'The HP it loses while starving.' },
  },
  settings: {
    foodCount: Type.Integer({
      default: 60,
      minimum: 0,
      maximum: MAX_PLANTS,
      description: 'How many food plants grow at random spots, besides those that a scenario or a command places.',
    }),
    regrowSeconds: amount(60, 'How long a sprout takes to become food.'),
    reach: amount(2.5, 'It eats once it is this near to its food.'),
    eatSeconds: amount(3, 'How long a meal takes.'),
    mealSize: amount(60, 'The hunger that a meal takes away.', STARVING),
    mealHp: amount(5, 'The HP that a meal restores.'),
    firstLevelMax: amount(60, "A new creature's hunger is drawn from 0 to this.", STARVING),
    shunSeconds: amount(60, 'How long everybody ignores placed food that somebody could not reach.'),
    ...seekSettings,
    ...taskSettings,
  },
  commands: {
    eat: command(
      { creature: Creature },
      { description: 'Sends a creature to eat the nearest free food, hungry or not.', example: { creature: 1 } },
    ),
    stop: command(
      { creature: Creature },
      { description: 'Ends its walk to food, or its meal. The food stays.', example: { creature: 1 } },
    ),
    plant: command(
      { x: Coordinate, z: Coordinate },
      { description: 'Adds food at a point, where it will also grow back.', example: { x: 5, z: 20 } },
    ),
  },
  events: {
    ate: { creature: Creature },
    gaveUp: { creature: Creature },
    starving: { creature: Creature },
  },
} as const;

export type Hunger = Context<typeof declaration, undefined>;
