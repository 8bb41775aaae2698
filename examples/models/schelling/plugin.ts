// Schelling's segregation: whoever has too few neighbours of its own species moves to any empty cell.
// After the declaration in JuliaDynamics/ABMFrameworksComparison.
import { definePlugin, field, layer, NONE, Type, type Context } from 'wildtick';

const declaration = {
  name: 'town',
  fields: { happy: field.flag(), alike: field.number({ min: 0, max: 1, unit: 'share of neighbours' }) },
  settings: { radius: Type.Integer({ default: 1, minimum: 1 }), wanted: Type.Integer({ default: 3, minimum: 0 }) },
  layers: { arrivals: layer(field.integer({ description: 'How many have moved into it.' })) },
} as const;

function move({ layers: { arrivals }, random, moveTo }: Context<typeof declaration>, i: number): void {
  const cell = arrivals.emptyCell(random);
  if (cell === NONE) return;
  moveTo(i, arrivals.centre(cell).x, arrivals.centre(cell).z);
  arrivals.values[cell]!++;
}

export default definePlugin(declaration, {
  start: (context) => context.shuffled().forEach((i) => move(context, i)),
  step(context) {
    const { x, z, kind, fields, settings, layers } = context;
    for (const i of context.shuffled()) {
      const neighbours = layers.arrivals.creaturesAround(layers.arrivals.at(x[i]!, z[i]!), settings.radius);
      let alike = 0;
      for (let n = 0; n < neighbours.length; n++) alike += Number(kind[neighbours[n]!] === kind[i]);
      fields.alike[i] = alike / (neighbours.length || 1);
      fields.happy[i] = Number(alike >= settings.wanted);
      if (!fields.happy[i]) move(context, i);
    }
  },
});
