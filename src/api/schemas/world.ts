// The schemas of worlds and of errors, which are the same whatever the plugins.
import { oneOf } from '../../core/schema/builders.ts';
import { Type } from '../../core/schema/typebox.ts';
import { mapOf, named, Names, Tick, whole } from './parts.ts';

const place = {
  path: Type.Optional(
    Type.Array({ type: ['string', 'integer'] }, { description: 'The way to the value at fault, in the request.' }),
  ),
  plugin: Type.Optional(Type.String()),
  hook: Type.Optional(Type.String()),
  tick: Type.Optional(Type.Integer()),
};
const code = Type.String({ description: 'Stable, for programs to branch on.' });
const message = Type.String({ description: 'For people: the cause and the fix.' });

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

export const Fault = named('Fault', Type.Object({ code, message, ...place }), 'An error of one world.');

export const Epoch = whole('Rises with each reset, restore, rewind, change of scenario and recovery from a crash.');
export const Time = Type.Number({ description: 'Simulated seconds.' });
export const Missed = whole('How many events were due before these, but are no longer kept.');

export const World = named(
  'World',
  Type.Object({
    id: Type.String(),
    status: oneOf(['paused', 'running', 'failed']),
    epoch: Epoch,
    tick: Tick,
    time: Time,
    tickRate: Type.Integer({ description: 'Ticks in a simulated second.' }),
    seed: Type.Integer(),
    speed: Type.Number({ description: 'Simulated seconds in a real one, while it runs.' }),
    creatureCount: Type.Integer(),
    plugins: Names,
    oldestTick: whole('The earliest tick to which it can be rewound or forked.'),
    lastTick: Type.Optional(whole('While it plays a recording: the tick at which that ends.')),
    error: Type.Optional(Fault),
    upgrade: Type.Optional(
      Type.Object(
        { message, tick: Tick, lostTicks: Type.Integer(), lostCommands: Type.Integer() },
        { description: 'What a stored world could not replay under new versions of its plugins.' },
      ),
    ),
  }),
);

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

export const Stats = named(
  'Stats',
  Type.Object({
    tick: Tick,
    creatureCount: Type.Integer(),
    fields: mapOf(Aggregate, 'By dotted name. Empty if no creature passes the filters.'),
    things: mapOf(Type.Integer(), 'How many there are of each type.'),
    timing: Type.Object(
      { ticks: Type.Integer(), tickMs: Type.Number(), pluginMs: mapOf(Type.Number()) },
      { description: 'Mean milliseconds a tick in this epoch: in all, and by plugin.' },
    ),
    lagSeconds: Type.Number({ description: 'Real time that the world could not catch up on.' }),
    historyBytes: Type.Integer(),
  }),
);
