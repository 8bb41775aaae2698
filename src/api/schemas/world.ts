// The schemas of worlds and of errors, which are the same whatever the plugins.
import type { TSchema } from 'typebox';
import { whole } from '../../core/schema/builders.ts';
import { Type } from '../../core/schema/typebox.ts';
import * as Info from '../../protocol/world-info.ts';
import { mapOf, named } from './parts.ts';

const { code, message, ...place } = Info.Fault.properties;

export const Problem = named(
  'Problem',
  Type.Object({
    type: Type.String(),
    title: Type.String(),
    status: Type.Integer(),
    code,
    detail: message,
    ...place,
    line: Type.Optional(Type.Integer({ description: 'The line of the body that is at fault.' })),
  }),
  'An error, as in RFC 9457.',
);

export const Fault = named('Fault', Info.Fault, 'An error of one world.');
export const World = named('World', Type.Object({ ...Info.WorldInfo.properties, error: Type.Optional(Fault) }));
export const Missed = whole('How many events were due before these, but are no longer kept.');

export const Layer: TSchema = named(
  'Layer',
  Type.Object({
    cell: Type.Number({ description: 'The side of a cell.' }),
    columns: Type.Integer({ description: 'How many cells a row has, and how many rows there are.' }),
    values: Type.Array(
      {},
      { description: 'Numbers, flags or labels, row by row from the corner (−halfSize, −halfSize).' },
    ),
  }),
);
export const Layers = named('Layers', mapOf(Layer), 'By dotted name.');

const Aggregate = named(
  'Aggregate',
  {
    anyOf: [
      Type.Object({ min: Type.Number(), max: Type.Number(), mean: Type.Number() }),
      Type.Object({ count: Type.Integer(), mean: Type.Number() }),
      Type.Object({ counts: mapOf(Type.Integer()) }),
    ],
  },
  "A number's range and mean, a flag's count and share, or a choice's count of each label.",
);

export const statsSchema = (Reports: TSchema): TSchema =>
  named(
    'Stats',
    Type.Object({
      tick: Info.Tick,
      creatureCount: Type.Integer(),
      fields: mapOf(Aggregate, 'By dotted name. Empty if no creature passes the filters.'),
      things: mapOf(Type.Integer(), 'How many there are of each type.'),
      reports: Reports,
      timing: Type.Object(
        { ticks: Type.Integer(), tickMs: Type.Number(), pluginMs: mapOf(Type.Number()) },
        { description: 'Mean milliseconds a tick in this epoch: in all, and by plugin.' },
      ),
      lagSeconds: Type.Number({ description: 'Real time that the world could not catch up on.' }),
      historyBytes: Type.Integer(),
    }),
  );
