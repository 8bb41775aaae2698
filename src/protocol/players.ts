// What a player may do and see: over HTTP, in a stream's hello and inside the host.
import type { Static, TArray, TString } from 'typebox';
import { closed, Creature, FARTHEST, type Shape } from '../core/schema/builders.ts';
import { Type } from '../core/schema/typebox.ts';

function names(description: string): TArray<TString> {
  return Type.Array(Type.String({ maxLength: 200 }), { maxItems: 1000, description });
}

const RIGHTS = {
  creatures: Type.Array(Creature, { maxItems: 1000, description: 'Its own.' }),
  commands: names('The types that it may send.'),
  queries: names('The types that it may ask.'),
  radius: Type.Number({ minimum: 0, maximum: FARTHEST, description: 'How far it sees from each of its creatures.' }),
  fields: names("What it sees of others' creatures, and its reports and layers, by dotted name or by their plugin's."),
  visibleBy: Type.Union([Type.String({ maxLength: 200 }), Type.Null()], {
    description: 'A query such as perception.sees. It sees only the creatures which that returns for its own.',
  }),
  events: names('The types without a creature that it hears.'),
};
export type Rights = Readonly<Shape<typeof RIGHTS>>;

export const DEFAULT_RIGHTS: Rights = {
  creatures: [],
  commands: [],
  queries: [],
  radius: 25,
  fields: ['species', 'x', 'z', 'heading'],
  visibleBy: null,
  events: [],
};

/** What is left out stays as it is, or for a new player takes its default. */
export const PlayerRequest = closed(Type.Partial(Type.Object(RIGHTS)).properties);

export const PlayerInfo = Type.Object({
  id: Type.String(),
  ...RIGHTS,
  suspended: names('Those of its commands that have made a hook throw. It has them again after its next PATCH.'),
});
export type PlayerInfo = Readonly<Static<typeof PlayerInfo>>;
