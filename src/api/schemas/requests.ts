// The schemas of requests that are the same whatever the plugins.
import type { TSchema } from 'typebox';
import { filterProperties } from '../../core/read/filters.ts';
import { NearbySchema } from '../../core/read/nearest.ts';
import { Creature, partial, whole } from '../../core/schema/builders.ts';
import { Type } from '../../core/schema/typebox.ts';
import * as Request from '../../protocol/requests.ts';
import { checkedByWorld } from '../middleware/validator-compiler.ts';
import { named } from './parts.ts';

const id = checkedByWorld({ ...Request.WorldId, description: 'The id of a world.' });

export const WorldParams = Type.Object({ id });
export const CreatureParams = Type.Object({ id, creature: { ...Creature, examples: [1] } });
export const ThingParams = Type.Object({ id, thing: { ...whole('The id of a thing.'), examples: [1] } });

export const ControlRequest = named('ControlRequest', Request.ControlRequest);
export const ResetRequest = named('ResetRequest', Request.ResetRequest);

/** The filters that choose creatures and things. */
export const LIST_FILTERS = Object.fromEntries(
  Object.entries(filterProperties()).filter(([key]) => key !== 'reports' && key !== 'layers'),
);

export function observeSchema(Query: TSchema): TSchema {
  const queries = Type.Array(Query, { description: 'Asked after the last tick.' });
  const properties = { ...filterProperties(), nearby: named('Nearby', NearbySchema), queries };
  return named('Observe', partial(properties), 'What to look at. `{}` is all creatures and things.');
}
