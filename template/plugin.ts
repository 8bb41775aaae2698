import { Creature, definePlugin, field, movement, Type } from 'wildtick';

// Counts how far each creature walks. The first object says what the plugin has, and the second what it does.
export default definePlugin(
  {
    name: 'odometer',
    uses: { movement },
    fields: { distance: field.number({ min: 0, unit: 'm', description: 'How far it has walked in this lap.' }) },
    settings: { lapLength: Type.Number({ default: 50, minimum: 1 }) },
    commands: { reset: { creature: Creature } },
    events: { lap: { creature: Creature } },
  },
  {
    step({ count, dt, fields: { distance }, settings, uses, emit }) {
      const { speed } = uses.movement.fields;
      for (let i = 0; i < count; i++) {
        distance[i]! += speed[i]! * dt;
        if (distance[i]! < settings.lapLength) continue;
        distance[i]! -= settings.lapLength;
        emit('lap', { creature: i });
      }
    },
    commands: {
      reset({ fields: { distance } }, { creature }) {
        distance[creature] = 0;
      },
    },
  },
);
