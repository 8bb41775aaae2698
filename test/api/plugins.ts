// Plugins such as a user would bring.
import { command, Creature, definePlugin, field, Type } from 'wildtick';

/** Has one of all that a plugin can declare. */
export const garden = definePlugin(
  {
    name: 'garden',
    description: 'Creatures pick flowers.',
    fields: {
      picked: field.integer({ min: 0, max: 1000, writable: true, description: 'Flowers picked.' }),
      mood: field.choice(['calm', 'glad'], { writable: true }),
      friend: field.creature(),
      secret: field.number({ hidden: true }),
    },
    traits: { reach: { default: 2, min: 0, max: 9, species: { voltik: 3 } } },
    settings: { bunch: Type.Integer({ default: 1, minimum: 1, maximum: 10, title: 'Bunch' }) },
    things: { flower: { color: '#ff00ff', radius: 0.3, fields: { height: field.number({ writable: true }) } } },
    commands: {
      pick: command(
        { creature: Creature, window: Type.Optional(Type.Tuple([Type.Number(), Type.Number()])) },
        { description: 'Picks a bunch.', example: { creature: 1 }, returns: { total: Type.Integer() } },
      ),
    },
    events: { picked: { creature: Creature, flowers: Type.Integer() } },
  },
  {
    commands: {
      pick({ fields: { picked }, settings: { bunch }, emit }, { creature }) {
        picked[creature] = Math.min(1000, picked[creature]! + bunch);
        emit('picked', { creature, flowers: bunch });
        return { total: picked[creature] };
      },
    },
  },
);

/** Throws on its way to tick 5. */
export const bomb = definePlugin(
  { name: 'bomb', fields: { fuse: field.integer() } },
  {
    step({ fields: { fuse } }) {
      if (++fuse[0]! === 5) throw new Error('Boom.');
    },
  },
);
