// A plugin whose every number can be worked out by hand.
import { Creature, definePlugin, field, layer, query, Type } from 'wildtick';

export default definePlugin(
  {
    name: 'herd',
    fields: { age: field.integer(), friend: field.creature() },
    layers: { marks: layer(field.number(), { cell: 1 }) },
    things: { bell: { color: 'gold' } },
    reports: { size: Type.Integer() },
    queries: { twice: query({ n: Type.Number() }, { returns: { n: Type.Number() } }) },
    commands: { act: { creature: Creature, deed: Type.Enum(['wait', 'breed', 'die', 'throw']) } },
  },
  {
    step({ count, x, z, fields: { age }, layers: { marks } }) {
      for (let i = 0; i < count; i++) {
        age[i]++;
        marks.values[marks.at(x[i], z[i])] = 1;
      }
    },
    report: ({ count }) => ({ size: count }),
    queries: { twice: (_, { n }) => ({ n: 2 * n }) },
    commands: {
      act({ spawnFrom, remove }, { creature, deed }) {
        if (deed === 'breed') spawnFrom(creature, { herd: { age: 0 } });
        if (deed === 'die') remove(creature);
        if (deed === 'throw') throw new Error('Bang.');
      },
    },
  },
);
