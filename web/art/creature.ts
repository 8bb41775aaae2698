// One creature, seen from the side, with its feet on the origin. Lengths are those of skins.ts.
import { CREAM, fillOval, fillShape, INK, lerp, strokeShape, type Context } from './paint.ts';
import type { Skin } from './skins.ts';

export const MOODS = ['calm', 'tired', 'asleep', 'scared', 'fierce'] as const;
export type Mood = (typeof MOODS)[number];

export interface Pose {
  /** Where it looks: −1 to 1, rightward and toward the viewer. */
  readonly right: number;
  readonly front: number;
  /** From the ground to the body. */
  readonly legs: number;
  /** How far the knees stick out. */
  readonly knees: number;
  /** The body's height, as a share of its usual one. */
  readonly squash: number;
  /** How far the eyes are above the underside of an unsquashed body. */
  readonly eyeLevel: number;
  /** −1 to 1 over a step, and 0 at rest. */
  readonly stride: number;
  readonly mood: Mood;
}

/** Of a standing creature on the map, legs included. */
export const FULL_HEIGHT = 135;

const LYING_HEIGHT = 76;

/** The pose on the map for a heading, and for the two fractions of the stance plugin. */
export function poseOf(heading: number, crouch: number, prone: number, mood: Mood, stride = 0): Pose {
  // A sleeper lies on its side, whatever its stance.
  if (mood === 'asleep') [crouch, prone] = [0, 0];
  return {
    right: Math.sin(heading),
    front: Math.cos(heading),
    legs: mood === 'asleep' ? 12 : lerp(lerp(27 + 5 * Math.abs(stride), 7, crouch), 0, prone),
    knees: 22 * crouch,
    squash: lerp(lerp(mood === 'tired' ? 0.9 : 1, 0.76, crouch), 0.4, prone),
    eyeLevel: 52 - 4 * Math.cos(heading),
    stride,
    mood,
  };
}

/** From the ground to the tips of its ears. */
export function heightOf({ legs, squash, mood }: Pose): number {
  return mood === 'asleep' ? LYING_HEIGHT : legs + 112 * squash;
}

export function drawCreature(ctx: Context, skin: Skin, pose: Pose): void {
  if (pose.mood !== 'asleep') return drawUpright(ctx, skin, pose);
  const side = pose.right < 0 ? -1 : 1;
  ctx.save();
  // About the middle of the body, which then settles a little.
  ctx.transform(1, 0, 0, 0.86, 0, 8 - LYING_HEIGHT / 2);
  ctx.rotate(side * 1.42);
  ctx.translate(0, 58);
  drawUpright(ctx, skin, { ...pose, right: 0, legs: 12, knees: 0, squash: 1, stride: 0 });
  ctx.restore();
}

function drawUpright(ctx: Context, skin: Skin, pose: Pose): void {
  const { legs, squash, right, stride } = pose;
  drawLegs(ctx, skin, pose);
  const lean = right * (pose.mood === 'scared' ? 0.16 : 0.05) + stride * 0.03;
  // Shaping the path rather than the context keeps the outline even.
  const shaping = { a: 1 + Math.max(0, 1 - squash) * 0.55, c: -lean * squash, d: squash, f: -legs };
  const [body, marking] = [new Path2D(), new Path2D()];
  body.addPath(skin.body, shaping);
  marking.addPath(skin.marking, shaping);
  strokeShape(ctx, skin.dark, 11, body);
  fillShape(ctx, skin.color, body);
  fillShape(ctx, skin.light, marking);
  drawFace(ctx, skin, pose);
}

function drawLegs(ctx: Context, skin: Skin, { legs, knees, stride, right, squash }: Pose): void {
  const path = new Path2D();
  const toes = right < 0 ? -9 : 9;
  for (const side of [-1, 1]) {
    // In profile the hips all but line up.
    const hip = side * (15 - 9 * Math.abs(right) * Math.min(1, legs / 27));
    const foot = hip + side * (stride * right * (8 + legs * 0.3) + Math.max(0, 1 - squash) * 60);
    const lift = Math.max(0, side * stride) * Math.min(10, legs);
    path.moveTo(hip, -legs - 12 * squash);
    path.quadraticCurveTo((hip + foot) / 2 + side * knees, -legs / 2 - knees / 2, foot, -lift - 2);
    path.lineTo(foot + toes, -lift - 2);
  }
  strokeShape(ctx, skin.dark, 9, path);
}

function drawFace(ctx: Context, skin: Skin, { right, front, legs, squash, eyeLevel, mood }: Pose): void {
  const middle = right * 13;
  const y = -legs - eyeLevel * squash;
  const size = (mood === 'scared' ? 14.5 : 12.5) * Math.min(1, 0.55 + squash * 0.6);
  const lines = new Path2D();
  for (const side of [-1, 1]) {
    const x = middle + side * 15;
    if (mood === 'asleep') {
      lines.moveTo(x - 8, y);
      lines.quadraticCurveTo(x, y + 10, x + 8, y);
      continue;
    }
    fillOval(ctx, CREAM, x, y, size);
    fillOval(ctx, INK, x + right * size * 0.35, y + front * size * 0.3, size * (mood === 'scared' ? 0.33 : 0.56));
    if (mood === 'tired') {
      ctx.fillStyle = skin.color;
      ctx.fillRect(x - size, y - size - 1, 2 * size, size);
      lines.moveTo(x - size + 2, y);
      lines.lineTo(x + size - 2, y);
    } else if (mood === 'fierce') {
      lines.moveTo(x + side * size, y - size - 3);
      lines.lineTo(x - side * size * 0.8, y - size * 0.4);
    }
  }
  const mouth = y + size + 6 * squash;
  if (mood === 'scared') fillOval(ctx, INK, middle, mouth + 2, 5, 6 * squash);
  else if (mood === 'calm') {
    lines.moveTo(middle - 5, mouth - 1);
    lines.quadraticCurveTo(middle, mouth + 4, middle + 5, mouth - 1);
  }
  strokeShape(ctx, skin.dark, mood === 'calm' ? 3.5 : 5.5, lines);
}
