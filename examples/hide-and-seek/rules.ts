// The rules: the seeker counts, and then has until the time is up to touch the hider.
import { definePlugin, field, movement, Type } from 'wildtick';

const REACH = 1.5;

export const tag = definePlugin(
  {
    name: 'tag',
    uses: { movement },
    fields: { role: field.choice(['none', 'hider', 'seeker'], { writable: true }) },
    settings: { countSeconds: Type.Number({ default: 8 }), roundSeconds: Type.Number({ default: 90 }) },
    reports: { secondsLeft: Type.Integer(), counting: Type.Boolean() },
  },
  {
    step({ tick, dt, x, z, fields: { role }, codes, settings, where, stop, uses }) {
      const [hider] = where(role, codes.role.hider);
      const [seeker] = where(role, codes.role.seeker);
      if (hider === undefined || seeker === undefined) return;
      const [dx, dz] = [x[hider]! - x[seeker]!, z[hider]! - z[seeker]!];
      if (tick * dt < settings.countSeconds) uses.movement.fields.speedFactor[seeker] = 0;
      else if (dx * dx + dz * dz < REACH * REACH) stop('The seeker wins.');
      if (tick * dt >= settings.roundSeconds) stop('The hider wins.');
    },
    report: ({ tick, dt, settings }) => ({
      secondsLeft: Math.max(0, Math.ceil(settings.roundSeconds - tick * dt)),
      counting: tick * dt < settings.countSeconds,
    }),
  },
);
