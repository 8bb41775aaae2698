// What the server says of a world: over HTTP, in a stream's hello and inside the host.
import type { Static } from 'typebox';
import { oneOf, whole } from '../core/schema/builders.ts';
import { Type } from '../core/schema/typebox.ts';

const STATUSES = ['paused', 'running', 'failed'] as const;
export type Status = (typeof STATUSES)[number];
export const Status = Type.Unsafe<Status>(oneOf(STATUSES));

export const Tick = whole('The number of steps that the world has taken.');
export const Epoch = whole('Rises with each reset, restore, rewind, change of scenario and recovery from a crash.');
export const Time = Type.Number({ description: 'Simulated seconds.' });

/** An error of one world. */
export const Fault = Type.Object({
  code: Type.String({ description: 'Stable, for programs to branch on.' }),
  message: Type.String({ description: 'For people: the cause and the fix.' }),
  path: Type.Optional(
    Type.Unsafe<readonly (string | number)[]>(
      Type.Array(
        { oneOf: [Type.String(), Type.Integer()] },
        { description: 'The way to the value at fault, in the request.' },
      ),
    ),
  ),
  plugin: Type.Optional(Type.String()),
  hook: Type.Optional(Type.String()),
  tick: Type.Optional(Type.Integer()),
});

const Upgrade = Type.Object(
  { message: Fault.properties.message, tick: Tick, lostTicks: Type.Integer(), lostCommands: Type.Integer() },
  { description: 'What a stored world could not replay under new versions of its plugins.' },
);
export type Upgrade = Readonly<Static<typeof Upgrade>>;

export const WorldInfo = Type.Object({
  id: Type.String(),
  status: Status,
  epoch: Epoch,
  tick: Tick,
  time: Time,
  tickRate: Type.Integer({ description: 'Ticks in a simulated second.' }),
  seed: Type.Integer(),
  speed: Type.Number({ description: 'Simulated seconds in a real one, while it runs.' }),
  creatureCount: Type.Integer(),
  plugins: Type.Unsafe<readonly string[]>(Type.Array(Type.String())),
  oldestTick: whole('The earliest tick to which it can be rewound or forked.'),
  lastTick: Type.Optional(whole('While it plays a recording: the tick at which that ends.')),
  error: Type.Optional(Fault),
  upgrade: Type.Optional(Upgrade),
  halted: Type.Optional(Type.Boolean({ description: 'It is set to run, but waits until it can be stored again.' })),
  thread: Type.Optional(whole('The worker thread that it lives on, if the server has any.')),
});
/** A world as `GET /v1/worlds/{id}` describes it. */
export type WorldInfo = Readonly<Static<typeof WorldInfo>>;
