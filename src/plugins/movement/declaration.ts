import {
  command,
  Coordinate,
  Creature,
  event,
  field,
  Type,
  type CommandContext,
  type Context,
  type KeepOutZone,
  type PrepareContext,
} from '../../core/plugin-api.ts';
import { amount, requireOrder, LARGEST } from '../settings.ts';
import { Turning } from './turning.ts';

/** What a label of `movement.activity` means. A plugin that uses movement may add its own. */
export interface Activity {
  /** A free creature wanders or follows orders, a halted one stands, and a led one walks where `movement.lead` says. */
  readonly mode: 'free' | 'halted' | 'led';
  /** It can be started over any activity with a lower one. */
  readonly priority: number;
  /** It does not brake for its target, and is never stuck. */
  readonly urgent?: boolean;
  /** It drains no energy. */
  readonly restful?: boolean;
}

type OwnActivity =
  'none' | 'eating' | 'gathering' | 'crafting' | 'drinkingPotion' | 'fighting' | 'seekingFood' | 'seekingResource';

const activities: Readonly<Record<OwnActivity, Activity>> = {
  none: { mode: 'free', priority: 0 },
  eating: { mode: 'halted', priority: 10 },
  gathering: { mode: 'halted', priority: 10 },
  crafting: { mode: 'halted', priority: 10 },
  drinkingPotion: { mode: 'halted', priority: 10 },
  fighting: { mode: 'halted', priority: 30 },
  seekingFood: { mode: 'led', priority: 10 },
  seekingResource: { mode: 'led', priority: 10 },
};

const point = { creature: Creature, x: Coordinate, z: Coordinate };
const named = {
  creature: Creature,
  activity: Type.String({ maxLength: 64, description: 'A label of movement.activity.' }),
};
const deferred = {
  deferred: Type.Optional(Type.Boolean({ description: 'It is busy, and will obey once it is free.' })),
};
const corner = {
  hidden: true,
  since: 2,
  description: 'The next corner on its way, while it has a wayLength.',
} as const;
const input = { hidden: true, resets: true, since: 2 } as const;
const Reason = Type.Enum(['stuck', 'unreachable'], { type: 'string' });
const controlKey = ({ creature }: { creature: number }): string => `control ${creature}`;

export const declaration = {
  name: 'movement',
  version: 2,
  oldestVersion: 1,
  description: 'Wandering, orders, turning and acceleration, and the one activity that a creature has at a time.',
  fields: {
    speed: field.number({ min: 0, precision: 0.05, unit: 'units/s', description: 'Its speed along its heading.' }),
    moving: field.flag({ description: 'It has a target, and is making for it.' }),
    controlled: field.flag({ description: 'It follows orders, and does not wander.' }),
    activity: field.choice(activities, { open: true, description: 'What it is busy with.' }),
    targetX: field.number({ precision: 0.01, description: 'Where it is going, or last went.' }),
    targetZ: field.number({ precision: 0.01, description: 'Where it is going, or last went.' }),

    speedFactor: field.number({
      initial: 1,
      hidden: true,
      resets: true,
      description: 'Multiply into it to scale the speed aimed for.',
    }),
    turnFactor: field.number({
      initial: 1,
      hidden: true,
      resets: true,
      description: 'Multiply into it to scale the turn rate.',
    }),
    pushX: field.number({ hidden: true, resets: true, description: 'Add to it to steer.' }),
    pushZ: field.number({ hidden: true, resets: true, description: 'Add to it to steer.' }),
    wayX: field.number(corner),
    wayZ: field.number(corner),
    wayLength: field.number({
      ...input,
      description: 'The way that is left, by that corner. With 0 it goes straight.',
    }),
    waiting: field.flag({
      ...input,
      description: 'Set it to restart the stuck clock, as for one that stands in a queue.',
    }),
    slip: field.number({
      ...input,
      description: 'Speed that a wall has taken from its last step, and that it has again.',
    }),
    careful: field.flag({ hidden: true, since: 2, description: 'Its goTo has been stuck, so it slows down to turn.' }),

    /** It has an activity. This outlasts a label and a sender that a fork removes. */
    busy: field.flag({ internal: true }),
    startedBy: field.sender({ hidden: true, description: 'Who started its activity.' }),
    order: field.choice(['none', 'goTo', 'drive'], { internal: true }),
    /** The goal of a goTo, or the direction of a drive. */
    orderX: field.number({ internal: true }),
    orderZ: field.number({ internal: true }),
    pauseTicks: field.integer({ internal: true }),
    /** The ticks since it last made progress, and its distance when the stuck clock last restarted. */
    stuckTicks: field.integer({ internal: true }),
    stuckDistance: field.number({ internal: true }),
    /** The `wayLength` of its last step, and how often a longer way to this target has taken the place of another. */
    lastWayLength: field.number({ internal: true, since: 2 }),
    detours: field.integer({ internal: true, since: 2 }),
  },
  traits: {
    speedStat: {
      default: 5,
      min: 0,
      max: LARGEST,
      description: 'Times speedScale, its walking speed.',
      species: { embrix: 8, aqualis: 4, verdox: 4, voltik: 10, shadeyn: 7, glacira: 3 },
    },
    wanderRange: {
      default: 20,
      min: 0,
      max: LARGEST,
      unit: 'units',
      description: 'The width of the square in which it picks a target.',
      species: { embrix: 25, aqualis: 15, verdox: 12, voltik: 30, shadeyn: 20, glacira: 10 },
    },
    pauseMin: {
      default: 3,
      min: 0,
      max: LARGEST,
      unit: 's',
      description: 'Its shortest pause between walks.',
      species: { embrix: 2, aqualis: 4, verdox: 5, voltik: 1, shadeyn: 3, glacira: 6 },
    },
    pauseMax: {
      default: 8,
      min: 0,
      max: LARGEST,
      unit: 's',
      description: 'Its longest pause between walks.',
      species: { embrix: 6, aqualis: 10, verdox: 12, voltik: 4, shadeyn: 8, glacira: 18 },
    },
    turnRate: { default: 2.5, min: 0, max: LARGEST, unit: 'rad/s', description: 'How fast it can turn.' },
    acceleration: { default: 1.5, min: 0, max: LARGEST, unit: 'units/s²', description: 'How fast it gains speed.' },
    deceleration: { default: 2, min: 0.01, max: LARGEST, unit: 'units/s²', description: 'How fast it sheds speed.' },
  },
  settings: {
    speedScale: amount(0.4, 'Units a second for each point of speedStat.'),
    haltDeceleration: amount(3, 'How fast the speed of a halted creature falls, in units/s².'),
    pushWeight: amount(0.5, 'How much a push counts against the unit vector toward the target.'),
    approachDistance: amount(3, 'Nearer to its target than this, it slows in proportion.'),
    arrivalDistance: amount(1.5, 'It has arrived when it is nearer than this, and slower than arrivalSpeed.'),
    arrivalSpeed: amount(0.3, 'See arrivalDistance.'),
    firstPauseMin: amount(2, "A new creature's shortest pause, in seconds."),
    firstPauseMax: amount(5, "A new creature's longest pause, in seconds."),
    stuckSeconds: amount(2.5, 'It is stuck after this long without coming stuckProgress nearer.'),
    stuckProgress: amount(0.2, 'See stuckSeconds.'),
    giveUpAfter: Type.Integer({
      default: 4,
      minimum: 1,
      maximum: LARGEST,
      description: 'A goTo ends when stuck this often in a row, or later if it is slow to turn or to gain speed.',
    }),
    pondMargin: amount(3, 'A target nearer to a pond than this is moved.'),
    pondClearance: amount(4, 'How far from the pond it is moved.'),
  },
  commands: {
    goTo: command(point, {
      description: 'Takes control of a creature and walks it to a point. Ends in movement.arrived or movement.gaveUp.',
      example: { creature: 1, x: 20, z: 30 },
      returns: deferred,
      controls: controlKey,
    }),
    drive: command(
      {
        ...point,
        ifDriven: Type.Optional(
          Type.Boolean({ description: 'Does nothing unless its order is a drive, so that a newer order holds.' }),
        ),
      },
      {
        description:
          'Takes control of a creature and steers it in a direction, whose length (up to 1) is the throttle. (0, 0) stops.',
        example: { creature: 1, x: 0, z: 1 },
        returns: deferred,
        controls: controlKey,
        onDisconnect: ({ creature, x, z }) =>
          x === 0 && z === 0 ? undefined : ['drive', { creature, x: 0, z: 0, ifDriven: true }],
      },
    ),
    release: command(
      { creature: Creature },
      { description: 'Lets a controlled creature wander again.', example: { creature: 1 }, controls: controlKey },
    ),
    lead: command(point, {
      description: 'Gives a led creature its target. Only whoever started its activity may.',
      example: { creature: 1, x: 20, z: 30 },
    }),
    giveUp: command(
      { creature: Creature, reason: Type.Optional(Reason) },
      {
        since: 2,
        description: 'Drops its target. A goTo ends in movement.gaveUp, with this reason or else unreachable.',
        example: { creature: 1, reason: 'unreachable' },
      },
    ),
    startActivity: command(named, {
      description: 'Starts an activity over one of lower priority, or of equal priority from the same sender.',
      example: { creature: 1, activity: 'eating' },
    }),
    endActivity: command(named, {
      description: 'Ends an activity, unless another has replaced it.',
      example: { creature: 1, activity: 'eating' },
    }),
  },
  events: {
    arrived: { creature: Creature },
    stuck: { creature: Creature },
    gaveUp: { creature: Creature, reason: Type.Optional(Reason) },
    ordered: event(
      { creature: Creature, order: Type.Enum(['goTo', 'drive', 'release'], { type: 'string' }), sender: Type.String() },
      { since: 2, hidden: true, description: 'It was given an order, which ends those of other plugins.' },
    ),
    activityChanged: { creature: Creature, from: Type.String(), to: Type.String() },
  },
} as const;

export const [FREE, HALTED, LED] = [0, 1, 2];
const MODES = ['free', 'halted', 'led'];

/** Tables by activity code, and the land on which a target may lie. */
export interface Cache {
  readonly modeOf: Uint8Array;
  readonly isUrgent: Float64Array;
  readonly turning: Turning;
  readonly margin: KeepOutZone;
  readonly clearance: KeepOutZone;
}

export type Movement = Context<typeof declaration, Cache>;
export type MovementCommand = CommandContext<typeof declaration, Cache>;

export function prepare(context: PrepareContext<typeof declaration>): Cache {
  const { labels, terrain, settings, refuse } = context;
  requireOrder(context, 'pauseMin', 'pauseMax');
  requireOrder(context, 'firstPauseMin', 'firstPauseMax');
  requireOrder(context, 'pondMargin', 'pondClearance');
  const odd = labels.activity.find(({ mode, priority }) => !MODES.includes(mode) || !Number.isFinite(priority));
  if (odd)
    refuse(
      'invalid_activity',
      `The activity "${odd.name}" of ${odd.owner} needs a priority and a mode: ${MODES.join(', ')}.`,
    );
  return {
    modeOf: Uint8Array.from(labels.activity, ({ mode }) => MODES.indexOf(mode)),
    isUrgent: new Float64Array(labels.activity.map(({ urgent }) => Number(urgent === true))),
    turning: new Turning(),
    margin: terrain.shore(settings.pondMargin),
    clearance: terrain.shore(settings.pondClearance),
  };
}
