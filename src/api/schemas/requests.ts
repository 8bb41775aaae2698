// The schemas of requests that are the same whatever the plugins.
import { filterProperties } from '../../core/read/filters.ts';
import { NearbySchema } from '../../core/read/nearest.ts';
import { Creature, partial } from '../../core/schema/builders.ts';
import { Type } from '../../core/schema/typebox.ts';
import * as Request from '../../protocol/requests.ts';
import { checkedByWorld } from '../middleware/validator-compiler.ts';
import { named } from './parts.ts';

const id = checkedByWorld({ ...Request.WorldId, description: 'The id of a world.' });

export const WorldParams = Type.Object({ id });
export const CreatureParams = Type.Object({ id, creature: { ...Creature, examples: [1] } });

export const ControlRequest = named('ControlRequest', Request.ControlRequest);
export const ResetRequest = named('ResetRequest', Request.ResetRequest);

export const Observe = named(
  'Observe',
  partial({ ...filterProperties(), nearby: named('Nearby', NearbySchema) }),
  'What to look at. `{}` is everything.',
);
