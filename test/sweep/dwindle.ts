import { definePlugin, field, Type } from 'wildtick';

/** Removes a creature in each tick, and digs a grave for it. */
export default definePlugin(
  {
    name: 'dwindle',
    settings: { stopAt: Type.Integer({ default: 0 }) },
    things: { grave: { fields: { dug: field.integer() } } },
    reports: {
      left: Type.Integer({ unit: 'elk' }),
      share: Type.Number(),
      isEmpty: Type.Boolean(),
      phase: Type.Enum(['alive', 'gone']),
    },
  },
  {
    step({ count, tick, settings, things, remove, stop }) {
      if (tick === settings.stopAt) stop('Enough.');
      if (count === 0) return;
      remove(0);
      things.grave.spawn({ x: 0, z: 0, dug: tick });
    },
    report: ({ count }) => ({ left: count, share: 1 / count, isEmpty: count === 0, phase: count ? 'alive' : 'gone' }),
  },
);
