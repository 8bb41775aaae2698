// Wolves eat sheep, sheep eat grass, and grass grows back. After the declaration in JuliaDynamics/ABMFrameworksComparison.
import { definePlugin, field, layer, Type } from 'wildtick';

export default definePlugin(
  {
    name: 'eco',
    description: 'Wolves, sheep and grass on a grid.',
    fields: { energy: field.number({ initial: 10, writable: true }) },
    traits: {
      hunts: { default: 0, min: 0, max: 1, description: 'It eats those who do not hunt, and no grass.' },
      gain: { default: 5, min: 1, max: 1000, description: 'The energy of one meal.' },
      birthRate: { default: 0.2, min: 0, max: 1, description: 'The chance of a child in each tick.' },
      starvesBelow: { default: 0, min: 0, description: 'It dies with less energy than this.' },
    },
    settings: { regrowthTicks: Type.Integer({ default: 20, minimum: 1, maximum: 10_000 }) },
    layers: { regrowth: layer(field.integer({ min: 0, description: 'The ticks until its grass is grown.' })) },
    reports: {
      sheep: Type.Integer({ unit: 'animals' }),
      wolves: Type.Integer({ unit: 'animals' }),
      grass: Type.Number({ unit: 'share of cells' }),
    },
  },
  {
    start({ count, kind, fields: { energy }, traits: { gain }, layers: { regrowth }, settings, random }) {
      for (let i = 0; i < count; i++) energy[i] = 1 + Math.floor(random(i) * 2 * gain[kind[i]!]!);
      regrowth.values.set(regrowth.values.map(() => (random() < 0.5 ? 0 : 1 + random() * settings.regrowthTicks)));
    },
    step(context) {
      const { x, z, kind, fields, traits, layers, settings, random, moveTo, remove } = context;
      const { energy } = fields;
      const { hunts, gain, starvesBelow, birthRate } = traits;
      const { values: regrowth, at, centre, neighbours, creaturesAt } = layers.regrowth;
      const isSheep = (i: number): boolean => hunts[kind[i]!] === 0;

      const graze = (cell: number): boolean => {
        if (regrowth[cell]! > 0) return false;
        regrowth[cell] = settings.regrowthTicks;
        return true;
      };
      const hunt = (cell: number): boolean => {
        const prey = creaturesAt(cell).find(isSheep);
        if (prey !== undefined) remove(prey, 'eaten');
        return prey !== undefined;
      };
      const live = (i: number): void => {
        const here = at(x[i]!, z[i]!);
        const around = neighbours(here);
        const cell = around[Math.floor(random(i) * around.length)] ?? here;
        const to = centre(cell);
        moveTo(i, to.x, to.z);
        const hasEaten = isSheep(i) ? graze(cell) : hunt(cell);
        energy[i]! += (hasEaten ? gain[kind[i]!]! : 0) - 1;
        if (energy[i]! < starvesBelow[kind[i]!]!) remove(i, 'starved');
        else if (random(i) < birthRate[kind[i]!]!) {
          energy[i]! /= 2;
          context.spawnFrom(i);
        }
      };

      const order = context.shuffled();
      for (const isSheepsTurn of [true, false]) {
        for (let n = 0; n < order.length; n++) if (isSheep(order[n]!) === isSheepsTurn) live(order[n]!);
      }
      for (let cell = 0; cell < regrowth.length; cell++) regrowth[cell]! -= Number(regrowth[cell]! > 0);
    },
    report({ count, kind, traits, layers: { regrowth } }) {
      const sheep = kind.subarray(0, count).filter((k) => traits.hunts[k] === 0).length;
      const grown = regrowth.values.filter((ticks) => ticks === 0).length;
      return { sheep, wolves: count - sheep, grass: grown / regrowth.values.length };
    },
  },
);
