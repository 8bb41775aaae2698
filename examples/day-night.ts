// A clock that other plugins and clients can read, and creatures that sleep by it.
//   wildtick serve examples/day-night.yaml --plugin examples/day-night.ts
import { Type, definePlugin, query, sleep } from 'wildtick';

const Hour = Type.Number({ minimum: 0, exclusiveMaximum: 24 });
const [DAWN, DUSK] = [6, 20];
const isNight = (hour: number): boolean => hour < DAWN || hour >= DUSK;

export const clock = definePlugin(
  {
    name: 'clock',
    settings: { secondsPerHour: Type.Number({ default: 5, minimum: 0.1, maximum: 3600 }) },
    state: { hour: Type.Number({ default: 18 }) },
    reports: { hour: Hour, night: Type.Boolean() },
    queries: { until: query({ hour: Hour }, { returns: { seconds: Type.Number() } }) },
    events: { dusk: {}, dawn: {} },
  },
  {
    step({ dt, state, settings, emit }) {
      const wasNight = isNight(state.hour);
      state.hour = (state.hour + dt / settings.secondsPerHour) % 24;
      if (isNight(state.hour) !== wasNight) emit(wasNight ? 'dawn' : 'dusk', {});
    },
    report: ({ state: { hour } }) => ({ hour, night: isNight(hour) }),
    queries: {
      until: ({ state, settings }, { hour }) => ({
        seconds: ((hour - state.hour + 24) % 24) * settings.secondsPerHour,
      }),
    },
  },
);

export const bedtime = definePlugin(
  {
    name: 'bedtime',
    uses: { clock, sleep },
    traits: { nocturnal: { default: 0, min: 0, max: 1, species: { shadeyn: 1 } } },
  },
  {
    step({ tick, tickRate, kind, traits, where, uses: { clock, sleep } }) {
      if (tick % tickRate !== 0) return;
      const night = isNight(clock.state.hour);
      const rest = clock.query('until', { hour: night ? DAWN : DUSK });
      for (const i of where(sleep.fields.asleep, 0)) {
        const isBedtime = night !== (traits.nocturnal[kind[i]!] === 1);
        // Whoever flees or fights refuses, and is asked again a second later.
        if (isBedtime && rest.ok) sleep.send('start', { creature: i, seconds: rest.seconds });
      }
    },
  },
);

export default [clock, bedtime];
