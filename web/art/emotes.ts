// The signs above a creature's head, which is at the origin. Lengths are those of skins.ts.
import type { Mood } from './creature.ts';
import { CREAM, fillOval, fillShape, INK, strokeShape, type Context } from './paint.ts';

interface Sign {
  readonly color: string;
  readonly shape: Path2D;
}

const sign = (color: string, path: string): Sign => ({ color, shape: new Path2D(path) });

const Z = new Path2D('M-11-12H11L-11 12H11');
const DROP = new Path2D('M0-20C6-8 13-2 13 6A13 13 0 0 1-13 6C-13-2-6-8 0-20Z');
const BUBBLE = new Path2D('M0 44L-10 31A33 33 0 1 1 10 31Z');
const ALARM = sign('#e2402b', 'M0-18V4M0 18V18.1');
const SWORDS = sign('#c22f3e', 'M-18-18L19 19M18-18L-19 19M8 18L18 8M-8 18L-18 8');
const BUSY = sign('#6b6875', 'M-15 0h.1M0 0h.1M15 0h.1');
const ACTIVITIES = new Map([
  ['eating', sign('#d8475f', 'M0-7C-22-18-20 20 0 16C20 20 22-18 0-7L5-19')],
  ['gathering', sign('#9a6a34', 'M-18-2H18L12 17H-12ZM-11-2C-11-23 11-23 11-2')],
  ['crafting', sign('#59627a', 'M-15 16L6-5M-3-17L17 3L19-5L6-18Z')],
  ['chasing', sign('#c22f3e', 'M-15-13L-3 0L-15 13M3-13L15 0L3 13')],
  ['drinkingPotion', sign('#a349c9', 'M-8-18H8M-5-18V-5L-16 16H16L5-5V-18')],
]);

/** Activities that need no sign: the mood shows them, or the creature is just on its way. */
const UNSIGNED = /^(none|sleeping|fleeing|seeking.*)$/;

/** `phase` counts seconds, and moves what floats. */
export function drawEmote(ctx: Context, mood: Mood, activity: string, phase: number): void {
  if (mood === 'asleep') drawSnores(ctx, phase);
  else if (mood === 'scared') drawBubble(ctx, ALARM);
  else if (mood === 'fierce') drawBubble(ctx, SWORDS);
  else if (!UNSIGNED.test(activity)) drawBubble(ctx, ACTIVITIES.get(activity) ?? BUSY);
  else if (mood === 'tired') drawSweat(ctx, phase);
}

function drawBubble(ctx: Context, { color, shape }: Sign): void {
  ctx.save();
  ctx.translate(0, -54);
  strokeShape(ctx, 'rgb(43 42 51 / 30%)', 7, BUBBLE);
  fillShape(ctx, CREAM, BUBBLE);
  strokeShape(ctx, color, shape === ALARM.shape ? 11 : 6.5, shape);
  ctx.restore();
}

function drawSweat(ctx: Context, phase: number): void {
  ctx.save();
  ctx.translate(54, 10 + 16 * (phase % 1));
  strokeShape(ctx, CREAM, 9, DROP);
  fillShape(ctx, '#3d9fe0', DROP);
  ctx.restore();
}

function drawSnores(ctx: Context, phase: number): void {
  for (let n = 0; n < 3; n++) {
    const age = (phase / 2.4 + n / 3) % 1;
    ctx.save();
    ctx.globalAlpha = Math.min(1, age * 8, (1 - age) * 5);
    ctx.translate(22 + age * 52 + 7 * Math.sin(age * 7), -age * 118);
    ctx.scale(0.65 + age * 0.85, 0.65 + age * 0.85);
    strokeShape(ctx, CREAM, 16, Z);
    strokeShape(ctx, '#4a4fa8', 7, Z);
    ctx.restore();
  }
}

/** Puffs behind a sprinter whose feet are at the origin. */
export function drawDust(ctx: Context, right: number, front: number, phase: number): void {
  for (let n = 0; n < 3; n++) {
    const age = (phase * 2.5 + n / 3) % 1;
    const behind = 45 + age * 95;
    fillOval(ctx, `rgb(255 250 228 / ${0.85 * (1 - age)})`, -right * behind, -front * behind - 8, 11 + age * 15);
  }
}

/** A bar under the feet of a hurt creature. `share` is from 0 to 1. */
export function drawHealth(ctx: Context, share: number): void {
  strokeShape(ctx, INK, 15, new Path2D('M-36 30H36'));
  strokeShape(ctx, share < 0.35 ? '#ff6a55' : '#b8ec6a', 8, new Path2D(`M-36 30h${72 * share}`));
}
