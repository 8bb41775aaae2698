// Natural selection of an inherited speed. The fast reach more food, but moving costs the square of the speed.
import { clamp, cos, definePlugin, exp, field, layer, sin, Type } from 'wildtick';

const FASTEST = 3;
const UPKEEP = 0.02;
const BIRTH_ENERGY = 10;

export default definePlugin(
  {
    name: 'life',
    description: 'Foragers whose speed evolves.',
    fields: {
      speed: field.number({ initial: 0.1, min: 0, max: FASTEST, writable: true, unit: 'cells a tick' }),
      energy: field.number({ initial: 5, writable: true }),
      generation: field.integer({ unit: 'generations' }),
    },
    settings: {
      cost: Type.Number({ default: 0.1, minimum: 0, maximum: 100, description: 'The energy of a tick at speed 1.' }),
      mutation: Type.Number({ default: 0.1, minimum: 0, maximum: 1, description: "The spread of a child's speed." }),
      growth: Type.Number({
        default: 0.01,
        minimum: 0,
        maximum: 1,
        description: 'The food that a cell gains in a tick.',
      }),
    },
    layers: { food: layer(field.number({ initial: 1, min: 0, max: 1 })) },
  },
  {
    step({ x, z, facingX, facingZ, fields, settings, layers, shuffled, random, normal, moveTo, spawnFrom, remove }) {
      const { speed, energy, generation } = fields;
      const { values: food, at } = layers.food;
      for (const i of shuffled()) {
        if (random(i) < 0.2) {
          const heading = 2 * Math.PI * random(i);
          [facingX[i], facingZ[i]] = [sin(heading), cos(heading)];
        }
        moveTo(i, x[i]! + facingX[i]! * speed[i]!, z[i]! + facingZ[i]! * speed[i]!);
        const cell = at(x[i]!, z[i]!);
        energy[i]! += food[cell]! - UPKEEP - settings.cost * speed[i]! * speed[i]!;
        food[cell] = 0;
        if (energy[i]! <= 0) remove(i, 'starved');
        if (energy[i]! < BIRTH_ENERGY) continue;
        energy[i]! /= 2;
        const mutated = clamp(speed[i]! * exp(settings.mutation * normal(i)), 0, FASTEST);
        spawnFrom(i, { life: { speed: mutated, generation: generation[i]! + 1 } });
      }
      for (let cell = 0; cell < food.length; cell++) food[cell] = Math.min(1, food[cell]! + settings.growth);
    },
  },
);
