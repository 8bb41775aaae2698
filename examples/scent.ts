// Some creatures leave a scent, which spreads and fades. Others follow it uphill.
//   wildtick serve examples/scent.yaml --plugin examples/scent.ts
import { Type, definePlugin, exp, field, layer, movement } from 'wildtick';

const rate = (value: number, description: string) =>
  Type.Number({ default: value, minimum: 0, maximum: 5, description });
const STRAIGHT = { diagonal: false };

export const scent = definePlugin(
  {
    name: 'scent',
    uses: { movement },
    settings: {
      cell: Type.Number({ default: 4, minimum: 0.5 }),
      spread: rate(1, "How fast a cell takes on its neighbours' mean, a second."),
      fade: rate(0.1, 'How fast the scent decays, a second.'),
    },
    traits: {
      leaves: { default: 0, min: 0, max: 100, unit: '1/s', species: { verdox: 10 } },
      follows: { default: 0, min: 0, max: 1, species: { embrix: 1 } },
    },
    layers: {
      strength: layer(field.number({ min: 0, precision: 0.05 }), { cell: 'cell' }),
      before: layer(field.number({ internal: true }), { cell: 'cell' }),
    },
  },
  {
    // Once a second is enough for a smell.
    step({ tick, tickRate, count, x, z, kind, traits, settings, layers: { strength, before }, uses }) {
      if (tick % tickRate !== 0) return;
      const { values } = strength;
      const [mixed, kept] = [1 - exp(-settings.spread), exp(-settings.fade)];
      before.values.set(values);
      for (let cell = 0; cell < values.length; cell++) {
        let inflow = 0;
        for (const other of strength.neighbours(cell, 1, STRAIGHT)) inflow += before.values[other]! - values[cell]!;
        values[cell] = Math.max(0, values[cell]! + (mixed * inflow) / 4) * kept;
      }
      for (let i = 0; i < count; i++) {
        const here = strength.at(x[i]!, z[i]!);
        values[here]! += traits.leaves[kind[i]!]!;
        if (!traits.follows[kind[i]!]) continue;
        const best = strength.neighbours(here, 2).reduce((a, b) => (values[b]! > values[a]! ? b : a), here);
        if (best !== here) uses.movement.send('goTo', { creature: i, ...strength.centre(best) });
      }
    },
  },
);

export default scent;
