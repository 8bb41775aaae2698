import { command, Coordinate, Creature, field, Type, type Context } from '../../core/plugin-api.ts';
import { movement } from '../movement/index.ts';
import { amount, LARGEST } from '../settings.ts';

const option = (description: string): Type.TOptional<Type.TNumber> =>
  Type.Optional(Type.Number({ minimum: 0, maximum: LARGEST, description }));

const fright = {
  x: Coordinate,
  z: Coordinate,
  sprintSeconds: option('How long it sprints. By default, the setting of this name.'),
  scaredSeconds: option('How long it stays scared. By default, the setting of this name.'),
  minDistance: option('How far it keeps from the threat while scared. By default, the setting of this name.'),
};

export const declaration = {
  name: 'flee',
  version: 2,
  oldestVersion: 1,
  description: 'Makes scared creatures sprint from a threat in a zigzag, and keep their distance.',
  uses: { movement },
  labels: { movement: { activity: { fleeing: { mode: 'led', priority: 40, urgent: true } } } },
  fields: {
    scared: field.flag({ description: 'It has been scared, and has not calmed down yet.' }),
    sprinting: field.flag({ description: 'It is running from the threat.' }),
    threatX: field.number({ internal: true }),
    threatZ: field.number({ internal: true }),
    minDistance: field.number({ internal: true }),
    scaredTicks: field.integer({ internal: true }),
    sprintTicks: field.integer({ internal: true }),
    jinkTicks: field.integer({ internal: true }),
    /** Of the wobble, in seconds. */
    phase: field.number({ internal: true }),
  },
  traits: {
    sprintSpeed: { default: 2, min: 0, max: LARGEST, description: 'Its speed factor in a sprint, before the wobble.' },
    scaredSpeed: {
      default: 1.3,
      min: 0,
      max: LARGEST,
      description: 'Its speed factor while scared but not sprinting.',
    },
    sprintTurn: { default: 2.4, min: 0, max: LARGEST, description: 'Its turn factor in a sprint: 2.5 rad/s become 6.' },
    fearless: { default: 0, min: 0, max: 1, since: 2, description: 'At 1, nothing scares it.' },
  },
  settings: {
    sprintSeconds: amount(11, 'How long a scared creature sprints; at least one tick.'),
    scaredSeconds: amount(20, 'How long it stays scared; never less than the sprint.'),
    minDistance: amount(35, 'Nearer to the threat than this, a scared creature sprints again. 0 turns that off.'),
    extraSprintSeconds: amount(2, 'How long such a further sprint lasts.'),
    aimDistance: amount(25, 'How far away from the threat it aims.'),
    reaimDistance: amount(3, 'Nearer to its target than this, a sprinter aims again.'),
    edgeMargin: amount(10, "An aim nearer to the world's edge than this is redirected."),
    edgeSlide: amount(20, 'How far along the edge a redirected aim shifts.'),
    wobbleBase: amount(0.8, "The wobble of a sprinter's speed is this, plus a sine, plus a random share."),
    wobbleSwing: amount(0.2, 'The height of that sine.'),
    wobbleRate: amount(8, 'Its rate, in rad/s.', 1000),
    wobbleNoise: amount(0.2, 'The largest random share.'),
    jinkMinSeconds: amount(0.3, 'The shortest time between two jinks.'),
    jinkMaxSeconds: amount(0.8, 'The longest time between two jinks.'),
    jinkMinWidth: amount(8, 'A jink shifts the target sideways by a random share, from −1 to 1, of at least this.'),
    jinkMaxWidth: amount(15, 'And of at most this.'),
  },
  commands: {
    scare: command(
      { creature: Creature, ...fright },
      { description: 'Scares a creature away from a threat at x, z.', example: { creature: 1, x: -1, z: 0 } },
    ),
    alarm: command(
      { ...fright, radius: Type.Number({ minimum: 0, maximum: 4 * LARGEST }) },
      { description: 'Scares every creature within a radius of x, z.', example: { x: 0, z: 0, radius: 30 } },
    ),
  },
  events: { scared: { creature: Creature }, calmed: { creature: Creature } },
} as const;

export type Flee = Context<typeof declaration, void>;
