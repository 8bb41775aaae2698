// Plugins such as a user would bring.
import { command, Creature, definePlugin, field, layer, query, Type } from 'wildtick';

/** Has fields, traits, settings, things, commands and events. */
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

/** Grass grows by 1 a tick in the first cell, and the world stops when it is 5 high. */
export const lawn = definePlugin(
  {
    name: 'lawn',
    fields: { nickname: field.json(Type.String(), { writable: true }) },
    settings: { patch: Type.Number({ default: 10 }) },
    things: {
      sign: { fields: { text: field.json(Type.String(), { writable: true }), tilt: field.number({ writable: true }) } },
    },
    layers: {
      grass: layer(field.number({ precision: 0.5 }), { cell: 'patch' }),
      soil: layer(field.choice(['clay', 'sand']), { cell: 20 }),
    },
    reports: { tallest: Type.Number(), isLong: Type.Boolean() },
    queries: {
      distance: query({ creature: Creature, x: Type.Number() }, { returns: { dx: Type.Number() } }),
      crash: query({}, { returns: {} }),
    },
  },
  {
    step({ layers: { grass, soil }, stop }) {
      soil.values[1] = 1;
      if (++grass.values[0]! === 5) stop('Time to mow.');
    },
    report: ({ layers: { grass } }) => ({ tallest: grass.values[0]!, isLong: grass.values[0]! > 2 }),
    queries: {
      distance: ({ x, refuse }, args) =>
        args.x < 0 ? refuse('too_far', 'Not there.') : { dx: args.x - x[args.creature]! },
      crash() {
        throw new Error('Boom.');
      },
    },
  },
);

/** Four cells of grass a side, and two of soil. */
export const LAWN = {
  plugins: ['lawn'],
  terrain: { halfSize: 20 },
  creatures: [{ species: 'voltik', x: 3, z: 0, lawn: { nickname: 'Pip' } }],
  things: [{ type: 'lawn.sign', x: 1, z: 2, text: 'Keep off' }],
};
