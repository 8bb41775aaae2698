// A fire starts along one edge of a forest, and spreads to the four trees next to each that burns.
// After the declaration that JuliaDynamics/ABMFrameworksComparison once had.
import { definePlugin, field, layer, Type } from 'wildtick';

export default definePlugin(
  {
    name: 'fire',
    description: 'A forest fire, as a cellular automaton.',
    settings: { density: Type.Number({ default: 0.7, minimum: 0, maximum: 1, description: 'The share of trees.' }) },
    layers: { forest: layer(field.choice(['empty', 'green', 'burning', 'burnt'])) },
    reports: {
      burning: Type.Integer({ unit: 'trees' }),
      burnt: Type.Number({ unit: 'share of trees' }),
      crossed: Type.Boolean(),
    },
  },
  {
    start({ layers: { forest }, settings, random }) {
      const { values, codes, columns } = forest;
      for (let cell = 0; cell < values.length; cell++) {
        values[cell] = cell % columns === 0 ? codes.burning : random() < settings.density ? codes.green : codes.empty;
      }
    },
    step({ layers: { forest }, stop }) {
      const { values, codes, neighbours } = forest;
      const before = values.slice();
      for (let cell = 0; cell < values.length; cell++) {
        if (before[cell] !== codes.burning) continue;
        for (const next of neighbours(cell, 1, { diagonal: false })) {
          if (values[next] === codes.green) values[next] = codes.burning;
        }
        values[cell] = codes.burnt;
      }
      if (!values.includes(codes.burning)) stop('The fire is out.');
    },
    report({ layers: { forest } }) {
      const { values, codes, columns } = forest;
      const countOf = (code: number): number => values.filter((value) => value === code).length;
      return {
        burning: countOf(codes.burning),
        burnt: countOf(codes.burnt) / (values.length - countOf(codes.empty)),
        crossed: values.some((value, cell) => value === codes.burnt && cell % columns === columns - 1),
      };
    },
  },
);
