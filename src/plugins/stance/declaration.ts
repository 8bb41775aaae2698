import {
  command,
  Creature,
  field,
  Type,
  type CircleGrid,
  type Context,
  type PrepareContext,
} from '../../core/plugin-api.ts';
import { movement } from '../movement/index.ts';
import { amount, requireOrder } from '../settings.ts';

/** From high to low, so the lowest of several stances is the one with the largest code. */
export const STANCES = ['standing', 'crouching', 'prone'] as const;
export const [STANDING, CROUCHING, PRONE] = [0, 1, 2];

const Key = Type.Enum(['crouch', 'prone', 'jump'], { type: 'string' });
const Posture = Type.Enum(STANCES, { type: 'string' });
const fraction = { min: 0, max: 1, precision: 0.02 };

export const declaration = {
  name: 'stance',
  description: 'Standing, crouching and lying prone, by tapping or holding keys, and ducking under ceilings.',
  uses: { movement },
  fields: {
    base: field.choice(STANCES, { writable: true, description: 'The stance it returns to. Taps change it.' }),
    current: field.choice(STANCES, { description: 'The lowest of its base, its held keys and what fits where it is.' }),
    crouchHeld: field.flag({ description: 'The crouch key is down.' }),
    proneHeld: field.flag({ description: 'The prone key is down.' }),
    crouchFraction: field.number({ ...fraction, description: 'How far it has gone from standing to crouching.' }),
    proneFraction: field.number({ ...fraction, description: 'How far it has gone from there to prone.' }),
    eyeHeight: field.number({
      initial: 1.6,
      min: 0,
      precision: 0.01,
      unit: 'units',
      description: 'Blended by the two fractions.',
    }),
    /** The ticks at which the keys went down. */
    crouchSince: field.number({ internal: true }),
    proneSince: field.number({ internal: true }),
    /** It is not fully upright, so it needs a turn. */
    lowered: field.flag({ internal: true }),
  },
  settings: {
    standingHeight: amount(1.8, 'The room it needs to stand.'),
    crouchingHeight: amount(1, 'The room it needs to crouch.'),
    proneHeight: amount(0.4, 'The room it needs to lie. No ceiling may be lower.'),
    standingEyeHeight: amount(1.6, 'The height of its eyes when it stands.'),
    crouchingEyeHeight: amount(0.75, 'The height of its eyes when it crouches.'),
    proneEyeHeight: amount(0.25, 'The height of its eyes when it lies.'),
    crouchingSpeed: amount(0.444, 'Its speed factor when it crouches.'),
    proneSpeed: amount(0.178, 'Its speed factor when it lies.'),
    holdMs: amount(150, 'A press of at least this many milliseconds is a hold, and a shorter one a tap.'),
    crouchSeconds: amount(0.15, 'How long crouchFraction takes from 0 to 1, or back.'),
    proneSeconds: amount(0.3, 'How long proneFraction takes.'),
  },
  commands: {
    key: command(
      {
        creature: Creature,
        key: Key,
        action: Type.Enum(['down', 'up', 'tap', 'cancel'], {
          type: 'string',
          description: 'cancel lets go of a key without a tap.',
        }),
        heldMs: Type.Optional(
          Type.Number({
            minimum: 0,
            maximum: 1e12,
            description: 'With up: how long the key was down, measured at the keyboard.',
          }),
        ),
      },
      {
        description:
          'Presses or releases a stance key. A tap changes the base stance; a hold lowers the creature until it ends.',
        example: { creature: 1, key: 'crouch', action: 'tap' },
        controls: ({ creature, key }) => `${key} ${creature}`,
        onDisconnect: ({ creature, key, action }) =>
          action === 'down' && key !== 'jump' ? ['key', { creature, key, action: 'cancel' }] : undefined,
      },
    ),
  },
  events: {
    changed: { creature: Creature, from: Posture, to: Posture },
    blocked: { creature: Creature, wanted: Posture },
  },
} as const;

/** The ceilings that are too low to stand under, each with the highest stance that fits. */
export interface Cache {
  readonly ceilings: readonly {
    readonly x: number;
    readonly z: number;
    readonly radius: number;
    readonly fits: number;
  }[];
  readonly grid: CircleGrid;
}

export type Stance = Context<typeof declaration, Cache>;

export function prepare(context: PrepareContext<typeof declaration>): Cache {
  const {
    terrain,
    settings: { standingHeight, crouchingHeight, proneHeight },
    refuse,
  } = context;
  requireOrder(context, 'proneHeight', 'crouchingHeight');
  requireOrder(context, 'crouchingHeight', 'standingHeight');
  const tooLow = terrain.ceilings.findIndex(({ clearance }) => clearance < proneHeight);
  if (tooLow >= 0)
    refuse(
      'ceiling_too_low',
      `Nobody fits under terrain.ceilings[${tooLow}]. Give it a clearance of at least ${proneHeight}.`,
    );
  const ceilings = terrain.ceilings
    .filter(({ clearance }) => clearance < standingHeight)
    .map(({ x, z, radius, clearance }) => ({ x, z, radius, fits: clearance < crouchingHeight ? PRONE : CROUCHING }));
  return { ceilings, grid: terrain.grid(ceilings) };
}
