import { definePlugin, field } from '../core/plugin-api.ts';
import kernel from './energy.generated.ts';
import { movement } from './movement/index.ts';
import { amount, LARGEST } from './settings.ts';

export const FULL_ENERGY = 100;
/** Keeps the drain finite for a creature that cannot walk. */
const LEAST_SPEED_STAT = 0.1;

/** Drains energy, faster on the move, and slows the tired. */
export const energy = definePlugin(
  {
    name: 'energy',
    description: 'Drains energy, faster on the move, and slows the tired.',
    uses: { movement },
    fields: {
      level: field.number({
        initial: FULL_ENERGY,
        min: 0,
        max: FULL_ENERGY,
        precision: 0.5,
        writable: true,
        description: 'The energy it has left.',
      }),
    },
    traits: {
      drain: {
        default: 0.1,
        min: 0,
        max: LARGEST,
        unit: '1/s',
        description: 'The energy it spends at rest.',
        species: { embrix: 0.12, aqualis: 0.08, verdox: 0.06, voltik: 0.15, shadeyn: 0.1, glacira: 0.05 },
      },
    },
    settings: {
      movingCost: amount(0.5, 'The share of its drain that moving adds.'),
      speedCost: amount(0.5, 'The further share that it would add at a speed equal to its speedStat.'),
      fatigueBelow: amount(25, 'Below this level a creature slows down.', FULL_ENERGY),
      exhaustedSpeed: amount(0.5, 'The share of its speed that is left at level 0.', 1),
    },
  },
  {
    prepare: ({ uses: { movement }, settings }) => ({
      /** By activity: 0 if it is restful, or else 1. */
      drains: new Float64Array(movement.labels.activity.map(({ restful }) => (restful ? 0 : 1))),
      /** By kind. */
      costPerSpeed: movement.traits.speedStat.map((stat) => settings.speedCost / Math.max(stat, LEAST_SPEED_STAT)),
    }),

    step(context) {
      const { count, dt, kind, fields, traits, settings, cache, uses } = context;
      if (context.runKernel(kernel, uses.movement.fields, context, settings, cache, fields, traits)) return;
      const { level } = fields;
      const { drain } = traits;
      const { drains, costPerSpeed } = cache;
      const { speed, moving, activity, speedFactor } = uses.movement.fields;
      const { movingCost, fatigueBelow, exhaustedSpeed } = settings;
      for (let i = 0; i < count; i++) {
        const k = kind[i]!;
        const effort = 1 + moving[i]! * (movingCost + speed[i]! * costPerSpeed[k]!);
        const left = level[i]! - drains[activity[i]!]! * drain[k]! * effort * dt;
        level[i] = left > 0 ? left : 0;
        if (left < fatigueBelow && fatigueBelow > 0) {
          speedFactor[i]! *= exhaustedSpeed + (level[i]! / fatigueBelow) * (1 - exhaustedSpeed);
        }
      }
    },
  },
);
