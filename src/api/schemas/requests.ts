// The schemas of requests that are the same whatever the plugins.
import Type from 'typebox';
import { filterProperties } from '../../core/query.ts';
import { closed, Creature, FARTHEST, oneOf, partial } from '../../core/schema.ts';
import { named, whole } from './parts.ts';

export const WorldId = Type.String({ pattern: '^[a-z0-9][a-z0-9_-]{0,63}$', examples: ['default'] });

export const ControlRequest = named(
  'ControlRequest',
  partial({
    status: oneOf(['paused', 'running']),
    speed: Type.Number({ minimum: 0.001, maximum: 10_000, description: 'Simulated seconds in a real one.' }),
  }),
);

export const ResetRequest = named('ResetRequest', partial({ seed: whole('The present seed if not given.') }));

const nearby = closed({
  ids: Type.Array(Creature, { maxItems: 1000 }),
  radius: Type.Number({ minimum: 0, maximum: FARTHEST }),
  limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 256 })),
});

export const Observe = named(
  'Observe',
  partial({ ...filterProperties(), nearby }),
  'What to look at. `{}` is everything.',
);
