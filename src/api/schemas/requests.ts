// The schemas of requests that are the same whatever the plugins.
import { filterProperties } from '../../core/read/filters.ts';
import { NearbySchema } from '../../core/read/nearest.ts';
import { oneOf, partial } from '../../core/schema/builders.ts';
import { Type } from '../../core/schema/typebox.ts';
import { SPEED, WORLD_ID } from '../../host/requests.ts';
import { named, whole } from './parts.ts';

export const WorldId = Type.String({ pattern: WORLD_ID, examples: ['default'] });

export const ControlRequest = named(
  'ControlRequest',
  partial({
    status: oneOf(['paused', 'running']),
    speed: Type.Number({ ...SPEED, description: 'Simulated seconds in a real one.' }),
  }),
);

export const ResetRequest = named('ResetRequest', partial({ seed: whole('The present seed if not given.') }));

export const Observe = named(
  'Observe',
  partial({ ...filterProperties(), nearby: named('Nearby', NearbySchema) }),
  'What to look at. `{}` is everything.',
);
