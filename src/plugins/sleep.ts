import { command, Creature, definePlugin, field, lerp, Type, type Context } from '../core/plugin-api.ts';
import { countDown, startCountdown } from './countdown.ts';
import { energy, FULL_ENERGY } from './energy.ts';
import { movement } from './movement/index.ts';
import { amount, requireOrder, LARGEST } from './settings.ts';
import kernel from './sleep.generated.ts';

const SLEEPING = { mode: 'halted', priority: 20, restful: true } as const;

const declaration = {
  name: 'sleep',
  description: 'Puts tired creatures to sleep, which restores their energy and HP.',
  uses: { movement, energy },
  labels: { movement: { activity: { sleeping: SLEEPING } } },
  fields: {
    asleep: field.flag({ description: 'It sleeps.' }),
    vulnerable: field.flag({ description: 'It cannot defend itself.' }),
    combatInterrupted: field.flag({ description: 'Its last sleep was cut short.' }),
    remaining: field.number({ min: 0, precision: 0.1, unit: 's', description: 'How long it will sleep on.' }),
    /** The first tick at which tiredness may put it to sleep. */
    awakeUntil: field.number({ internal: true }),
  },
  traits: {
    threshold: {
      default: 10,
      min: 0,
      max: FULL_ENERGY,
      description: 'It falls asleep below this energy.',
      personalities: { lazy: 20, fierce: 3 },
    },
    minSeconds: {
      default: 15,
      min: 0,
      max: LARGEST,
      unit: 's',
      description: 'Its shortest sleep.',
      personalities: { lazy: 20, fierce: 10 },
    },
    maxSeconds: {
      default: 30,
      min: 0,
      max: LARGEST,
      unit: 's',
      description: 'Its longest sleep.',
      personalities: { lazy: 40, fierce: 20 },
    },
    energyRegen: { default: 4, min: 0, max: LARGEST, unit: '1/s', description: 'The energy it regains in its sleep.' },
    hpRegen: { default: 0.5, min: 0, max: LARGEST, unit: '1/s', description: 'The HP it regains in its sleep.' },
  },
  settings: { alertSeconds: amount(3, 'How long a creature stays awake after its sleep was cut short.') },
  commands: {
    start: command(
      { creature: Creature, seconds: Type.Optional(Type.Number({ minimum: 0, maximum: LARGEST })) },
      {
        description: 'Puts a creature to sleep at any energy, for a random time unless one is given.',
        example: { creature: 1, seconds: 20 },
      },
    ),
    interrupt: command(
      { creature: Creature },
      { description: 'Wakes a sleeper as an attack would.', example: { creature: 1 } },
    ),
  },
  events: {
    started: { creature: Creature },
    ended: { creature: Creature },
    interrupted: { creature: Creature },
  },
} as const;

type Sleep = Context<typeof declaration, { readonly highestThreshold: number }>;

/** Whether it is doing something that sleep must wait for, such as fleeing or fighting. */
function isOccupied({ uses: { movement } }: Sleep, i: number): boolean {
  return movement.labels.activity[movement.fields.activity[i]!]!.priority >= SLEEPING.priority;
}

function fallAsleep(context: Sleep, i: number, seconds?: number): void {
  const {
    kind,
    fields,
    traits: { minSeconds, maxSeconds },
    uses,
    random,
    emit,
  } = context;
  if (!uses.movement.send('startActivity', { creature: i, activity: 'sleeping' }).ok) return;
  const duration = seconds ?? lerp(minSeconds[kind[i]!]!, maxSeconds[kind[i]!]!, random(i));
  fields.asleep[i] = 1;
  fields.vulnerable[i] = 1;
  fields.combatInterrupted[i] = 0;
  startCountdown(context, i, duration);
  emit('started', { creature: i });
}

function wake(
  { tick, fields, settings, uses: { movement }, ticks, emit }: Sleep,
  i: number,
  how: 'ended' | 'interrupted',
): void {
  fields.asleep[i] = 0;
  fields.vulnerable[i] = 0;
  fields.remaining[i] = 0;
  fields.combatInterrupted[i] = Number(how === 'interrupted');
  fields.awakeUntil[i] = tick + (how === 'interrupted' ? ticks(settings.alertSeconds) : 1);
  if (movement.fields.activity[i] === movement.codes.activity.sleeping) {
    movement.send('endActivity', { creature: i, activity: 'sleeping' });
  }
  emit(how, { creature: i });
}

function restore(context: Sleep): void {
  const {
    dt,
    hp,
    kind,
    kinds,
    where,
    fields: { asleep },
    traits: { energyRegen, hpRegen },
  } = context;
  const { level } = context.uses.energy.fields;
  const sleepers = where(asleep);
  for (let n = 0; n < sleepers.length; n++) {
    const i = sleepers[n]!;
    const k = kind[i]!;
    level[i] = Math.min(FULL_ENERGY, level[i]! + energyRegen[k]! * dt);
    hp[i] = Math.min(kinds[k]!.maxHp, hp[i]! + hpRegen[k]! * dt);
    if (countDown(context, i)) wake(context, i, 'ended');
  }
}

function dozeOff(context: Sleep): void {
  const {
    count,
    tick,
    kind,
    fields: { asleep, awakeUntil },
    traits: { threshold },
    cache: { highestThreshold },
  } = context;
  const { level } = context.uses.energy.fields;
  const tired = context.runKernel(kernel, context, context.fields, context.traits, context.uses.energy.fields);
  for (let n = 0, end = tired ? tired.length : count; n < end; n++) {
    const i = tired ? tired[n]! : n;
    if (level[i]! >= highestThreshold || level[i]! >= threshold[kind[i]!]!) continue;
    if (!asleep[i] && tick >= awakeUntil[i]! && !isOccupied(context, i)) fallAsleep(context, i);
  }
}

/** Puts tired creatures to sleep. They wake by their timer, or when something more urgent starts. */
export const sleep = definePlugin(declaration, {
  prepare(context) {
    requireOrder(context, 'minSeconds', 'maxSeconds');
    return { highestThreshold: context.traits.threshold.reduce((a, b) => Math.max(a, b), 0) };
  },
  step(context) {
    restore(context);
    dozeOff(context);
  },
  commands: {
    start(context, { creature, seconds }) {
      if (context.fields.asleep[creature]) context.refuse('already_asleep', 'It is asleep already.');
      if (isOccupied(context, creature)) context.refuse('busy', 'It cannot sleep while it flees or fights.');
      fallAsleep(context, creature, seconds);
    },
    interrupt(context, { creature }) {
      if (!context.fields.asleep[creature]) context.refuse('not_asleep', 'It is awake.');
      wake(context, creature, 'interrupted');
    },
  },
  on: {
    'movement.activityChanged'(context, { creature, from, to }) {
      const { fields, codes } = context.uses.movement;
      const hasStopped = from === 'sleeping' && fields.activity[creature] !== codes.activity.sleeping;
      if (hasStopped && context.fields.asleep[creature])
        wake(context, creature, to === 'none' ? 'ended' : 'interrupted');
    },
  },
});
