// The schemas of requests that are the same whatever the plugins.
import { filterProperties } from '../../core/read/filters.ts';
import { NearbySchema } from '../../core/read/nearest.ts';
import { partial } from '../../core/schema/builders.ts';
import * as Request from '../../protocol/requests.ts';
import { named } from './parts.ts';

export const { WorldId } = Request;
export const ControlRequest = named('ControlRequest', Request.ControlRequest);
export const ResetRequest = named('ResetRequest', Request.ResetRequest);

export const Observe = named(
  'Observe',
  partial({ ...filterProperties(), nearby: named('Nearby', NearbySchema) }),
  'What to look at. `{}` is everything.',
);
