import { Creature, definePlugin, field, Type } from 'wildtick';

/** The fixtures' own plugin. It has each kind of state that a format must hold, and must never change. */
export const keepsake = definePlugin(
  {
    name: 'keepsake',
    fields: {
      luck: field.number(),
      age: field.integer(),
      lent: field.flag(),
      mood: field.choice(['calm', 'glad']),
      friend: field.creature(),
    },
    things: { cairn: { fields: { stones: field.integer({ writable: true }) } } },
    state: { gifts: Type.Integer({ default: 0 }) },
    commands: { give: { creature: Creature, to: Creature } },
  },
  {
    step({ count, fields: { luck, age }, random }) {
      for (let i = 0; i < count; i++) [luck[i], age[i]] = [random(i), age[i]! + 1];
    },
    commands: {
      give({ fields: { lent, mood, friend }, codes, state }, { creature, to }) {
        [lent[creature], mood[to], friend[creature]] = [1, codes.mood.glad, to];
        state.gifts++;
      },
    },
  },
);
