import { command, Creature, field, optional, Type, type Context } from '../../../core/plugin-api.ts';
import { energy } from '../../energy.ts';
import { perception } from '../../perception/index.ts';
import { amount, LARGEST } from '../../settings.ts';
import { sleep } from '../../sleep.ts';
import { stance } from '../../stance/index.ts';
import { crafting } from '../crafting/index.ts';
import { seekFields, seekSettings, taskFields, taskSettings, taskUses } from '../task.ts';

const OUTCOMES = ['fled', 'killed', 'draw', 'interrupted'] as const;
export type Outcome = (typeof OUTCOMES)[number];

const pair = { creature: Creature, opponent: Creature };
const chance = { min: 0, max: 1 };

export const declaration = {
  name: 'combat',
  description: 'Makes creatures of different species chase, fight and run from each other, and brings back the dead.',
  uses: {
    ...taskUses,
    energy: optional(energy),
    sleep: optional(sleep),
    stance: optional(stance),
    crafting: optional(crafting),
    perception: optional(perception, { anywhere: true }),
  },
  labels: { movement: { activity: { chasing: { mode: 'led', priority: 10 } } } },
  fields: {
    task: field.choice(['none', 'chasing', 'fighting'], { description: 'Whether it is chasing or fighting.' }),
    opponent: field.creature({ description: 'The creature that it is chasing or fighting.' }),
    wins: field.integer({ min: 0, description: 'The fights that it has won.' }),
    ...taskFields,
    ...seekFields,
    strikeTicks: field.integer({ internal: true }),
    /** The first tick at which it takes notice of others again. */
    calmUntil: field.number({ internal: true }),
  },
  traits: {
    attack: {
      default: 10,
      min: 0,
      max: LARGEST,
      unit: 'HP',
      description: 'The mean damage of its blow, unarmed and at full energy.',
      species: { embrix: 15, aqualis: 8, verdox: 6, voltik: 12, shadeyn: 14, glacira: 16 },
    },
    strikeSeconds: {
      default: 1,
      min: 0,
      max: LARGEST,
      unit: 's',
      description: 'The time between its blows.',
      species: { embrix: 1.4, aqualis: 1, verdox: 0.7, voltik: 1, shadeyn: 1.4, glacira: 1.8 },
    },
    noticeRadius: { default: 10, min: 0, max: LARGEST, unit: 'units', description: 'How far away it notices others.' },
    aggression: {
      default: 0.1,
      ...chance,
      description: 'The chance that it attacks a creature that it meets.',
      personalities: { fierce: 0.6, bold: 0.3, lazy: 0.02, timid: 0, gentle: 0 },
    },
    opportunism: {
      default: 0.2,
      ...chance,
      description: 'The chance that it attacks a sleeper that it meets.',
      personalities: { fierce: 0.8, sneaky: 1, timid: 0, gentle: 0 },
    },
    timidity: {
      default: 0.02,
      ...chance,
      description: 'The chance that it runs from a waking creature that it meets and does not attack.',
      personalities: { timid: 0.4, gentle: 0.1, fierce: 0, bold: 0 },
    },
    yieldBelow: {
      default: 0.35,
      ...chance,
      description: 'A blow that leaves it below this share of its maxHp makes it flee. Below it, it picks no fight.',
      personalities: { fierce: 0.1, bold: 0.2, loyal: 0.25, gentle: 0.6, timid: 0.7 },
    },
  },
  settings: {
    reach: amount(3, 'A chase becomes a fight at this distance. A fight breaks off at twice that.'),
    crouchingNotice: amount(0.5, 'The share of noticeRadius within which a crouching creature is noticed.', 1),
    proneNotice: amount(0.25, 'The share of noticeRadius within which a prone creature is noticed.', 1),
    calmSeconds: amount(20, 'After a meeting, a chase or a fight, it takes no notice of others for this long.'),
    fightSeconds: amount(30, 'A fight that lasts this long ends in a draw.'),
    damageSpread: amount(0.25, 'Each blow is weaker or stronger by a random share of up to this.', 1),
    exhaustedDamage: amount(0.5, 'The share of its damage that is left at energy 0. It rises evenly to 1 at 100.', 1),
    bladeDamage: amount(1.5, 'A blade multiplies the damage dealt by this.'),
    shieldDamage: amount(0.6, 'A shield multiplies the damage taken by this.'),
    breakChance: amount(0.05, 'The chance that a blow breaks the blade, and that it breaks the shield.', 1),
    ...seekSettings,
    seekSeconds: amount(15, 'It gives up on a chase that takes longer than this.'),
    ...taskSettings,
    respawn: Type.Boolean({
      default: false,
      description: 'Whether a creature that dies is replaced by a new one of its species and personality.',
    }),
    respawnSeconds: amount(30, 'How long after the death that happens.'),
    respawnReasons: Type.Array(Type.String({ maxLength: 200 }), {
      default: ['killed', 'starved'],
      maxItems: 100,
      description: 'The reasons for a removal that count as a death.',
    }),
  },
  state: {
    unborn: Type.Array(Type.Object({ species: Type.String(), personality: Type.String(), diedAt: Type.Number() }), {
      default: [],
      description: 'The dead that wait to be replaced, in the order of the ticks at which they died.',
    }),
  },
  commands: {
    attack: command(pair, {
      description: 'Has a creature chase and fight another, whatever their species and personalities.',
      example: { creature: 1, opponent: 2 },
    }),
    stop: command(
      { creature: Creature },
      { description: 'Ends its chase, or has it give up its fight and flee.', example: { creature: 1 } },
    ),
  },
  events: {
    avoided: pair,
    gaveUp: pair,
    started: { ...pair, asleep: Type.Boolean({ description: 'The opponent was attacked in its sleep.' }) },
    hit: { ...pair, damage: Type.Number({ description: 'The HP that the opponent lost.' }) },
    broke: { creature: Creature, item: Type.Enum(['blade', 'shield'], { type: 'string' }) },
    ended: {
      ...pair,
      outcome: Type.Enum(OUTCOMES, {
        type: 'string',
        description: 'With fled and killed, the creature has won and the opponent has lost.',
      }),
    },
  },
} as const;

export type Combat = Context<typeof declaration, undefined>;
