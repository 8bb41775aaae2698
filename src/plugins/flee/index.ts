import { definePlugin, sin } from '../../core/plugin-api.ts';
import { requireOrder } from '../settings.ts';
import { aim, jink, threatDistance } from './aim.ts';
import kernel from './boost.generated.ts';
import { declaration, type Flee } from './declaration.ts';

interface Fright {
  readonly x: number;
  readonly z: number;
  readonly sprintSeconds?: number | undefined;
  readonly scaredSeconds?: number | undefined;
  readonly minDistance?: number | undefined;
}

function isFearless({ kind, traits }: Flee, i: number): boolean {
  return traits.fearless[kind[i]!] === 1;
}

/** Whether it flees now. A plugin of the user's may have an activity that outranks fleeing. */
function startFleeing({ uses: { movement } }: Flee, i: number): boolean {
  const { fields, labels, codes } = movement;
  const isOutranked =
    labels.activity[fields.activity[i]!]!.priority > labels.activity[codes.activity.fleeing]!.priority;
  return !isOutranked && movement.send('startActivity', { creature: i, activity: 'fleeing' }).ok;
}

function sprint(context: Flee, i: number, ticks: number): void {
  const { sprinting, sprintTicks, jinkTicks } = context.fields;
  sprinting[i] = 1;
  sprintTicks[i] = ticks;
  jinkTicks[i] = 0;
  aim(context, i);
}

function scare(context: Flee, i: number, fright: Fright): boolean {
  const { fields, settings, ticks, random, emit } = context;
  if (isFearless(context, i) || !startFleeing(context, i)) return false;
  const sprintTicks = Math.max(1, ticks(fright.sprintSeconds ?? settings.sprintSeconds));
  fields.scared[i] = 1;
  fields.scaredTicks[i] = Math.max(sprintTicks, ticks(fright.scaredSeconds ?? settings.scaredSeconds));
  fields.threatX[i] = fright.x;
  fields.threatZ[i] = fright.z;
  fields.minDistance[i] = fright.minDistance ?? settings.minDistance;
  fields.phase[i] = random(i) * 2 * Math.PI;
  sprint(context, i, sprintTicks);
  emit('scared', { creature: i });
  return true;
}

/** Between sprints: it runs again if the threat is still too near, and otherwise goes free or calms down. */
function reconsider(context: Flee, i: number): void {
  const {
    fields: { scared, sprinting, scaredTicks, minDistance },
    settings,
    uses: { movement },
    ticks,
    emit,
  } = context;
  const isTooNear = scaredTicks[i]! > 0 && threatDistance(context, i) < minDistance[i]!;
  if (isTooNear && startFleeing(context, i)) {
    return sprint(context, i, Math.min(scaredTicks[i]!, Math.max(1, ticks(settings.extraSprintSeconds))));
  }
  if (sprinting[i]) movement.send('endActivity', { creature: i, activity: 'fleeing' });
  sprinting[i] = 0;
  if (scaredTicks[i]! > 0) return;
  scared[i] = 0;
  emit('calmed', { creature: i });
}

/** Sprinters run faster, at a speed that wobbles, and turn faster. `draws` has a random number for each, or else −1. */
function boost(context: Flee, frightened: Int32Array, draws: Float64Array): void {
  const { dt, kind, fields, traits, settings, uses } = context;
  const list = { frightened, frightenedCount: frightened.length, draws };
  if (context.runKernel(kernel, list, context, fields, traits, settings, uses.movement.fields)) return;
  const { phase } = fields;
  const { sprintSpeed, sprintTurn } = traits;
  const { wobbleBase, wobbleSwing, wobbleRate, wobbleNoise } = settings;
  const { speedFactor, turnFactor } = uses.movement.fields;
  for (let n = 0; n < frightened.length; n++) {
    if (draws[n]! < 0) continue;
    const i = frightened[n]!;
    phase[i]! += dt;
    const wobble = wobbleBase + sin(phase[i]! * wobbleRate) * wobbleSwing + draws[n]! * wobbleNoise;
    speedFactor[i]! *= sprintSpeed[kind[i]!]! * wobble;
    turnFactor[i]! *= sprintTurn[kind[i]!]!;
  }
}

function step(context: Flee): void {
  const { x, z, kind, where, random } = context;
  const { scared, sprinting, scaredTicks, sprintTicks, jinkTicks } = context.fields;
  const { scaredSpeed } = context.traits;
  const { reaimDistance } = context.settings;
  const { moving, targetX, targetZ, speedFactor } = context.uses.movement.fields;
  const frightened = where(scared);
  if (frightened.length === 0) return;
  const draws = new Float64Array(frightened.length);
  for (let n = 0; n < frightened.length; n++) {
    const i = frightened[n]!;
    scaredTicks[i]!--;
    if (!sprinting[i] || --sprintTicks[i]! <= 0) reconsider(context, i);
    if (!sprinting[i]) {
      if (scared[i]) speedFactor[i]! *= scaredSpeed[kind[i]!]!;
      draws[n] = -1;
      continue;
    }
    const dx = targetX[i]! - x[i]!;
    const dz = targetZ[i]! - z[i]!;
    if (!moving[i] || dx * dx + dz * dz < reaimDistance * reaimDistance) aim(context, i);
    if (--jinkTicks[i]! <= 0) jink(context, i);
    draws[n] = random(i);
  }
  boost(context, frightened, draws);
}

/** Makes scared creatures run. */
export const flee = definePlugin(declaration, {
  prepare(context) {
    requireOrder(context, 'jinkMinSeconds', 'jinkMaxSeconds');
    requireOrder(context, 'jinkMinWidth', 'jinkMaxWidth');
  },
  step,
  commands: {
    scare(context, fright) {
      if (isFearless(context, fright.creature)) context.refuse('fearless', 'It is fearless, so nothing scares it.');
      if (!scare(context, fright.creature, fright))
        context.refuse('busy', 'It is busy with something that outranks fleeing.');
    },
    alarm(context, fright) {
      for (const i of context.near(fright.x, fright.z, fright.radius)) scare(context, i, fright);
    },
  },
  on: {
    'movement.activityChanged'({ fields, uses: { movement } }, { creature, from }) {
      if (from === 'fleeing' && movement.fields.activity[creature] !== movement.codes.activity.fleeing)
        fields.sprinting[creature] = 0;
    },
  },
});
