// The events that the core itself emits, and the parts of them that its commands share.
import type { TProperties } from 'typebox';
import { Creature } from '../schema/builders.ts';
import { Type } from '../schema/typebox.ts';

export const LONGEST_REASON = 200;
export const Reason = Type.Optional(
  Type.String({ maxLength: LONGEST_REASON, description: 'Why it goes, such as "starved".' }),
);

export const ThingId = Type.Integer({
  minimum: 0,
  maximum: Number.MAX_SAFE_INTEGER,
  description: 'The id of a thing.',
  'x-thing': true,
});

const NAMES = Type.Array(Type.String());
const THING = { thing: ThingId, thingType: Type.String() };
export const CORE_EVENTS: readonly (readonly [string, TProperties])[] = [
  ['world.spawned', { creature: Creature, parent: Type.Optional(Creature) }],
  ['world.removed', { creature: Creature, reason: Reason }],
  ['world.pluginsChanged', { removed: NAMES, replaced: NAMES }],
  ['world.thingAdded', THING],
  ['world.thingUpdated', THING],
  ['world.thingRemoved', THING],
  ['world.stopped', { reason: Type.String({ maxLength: LONGEST_REASON }) }],
];
