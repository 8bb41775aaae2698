// Creatures and things drawn one by one, with every detail. For thousands, see instance-renderer.ts.
import type { Frame } from 'wildtick/client';
import { drawCreature, FULL_HEIGHT, heightOf } from '../art/creature.ts';
import { drawDust, drawEmote, drawHealth } from '../art/emotes.ts';
import { clamp, fillOval, fillShape, SHADOW, type Context } from '../art/paint.ts';
import { phaseOf } from '../art/skins.ts';
import type { Scene } from '../world/session.ts';
import type { WorldConfig } from '../world/world-config.ts';
import { touches, type Camera } from './camera.ts';
import type { CreatureColumns } from './creature-columns.ts';

/** World units. */
const TRUE_HEIGHT = 1.8;
/** A creature with less than this share of its HP shows a bar. */
const HURT_BELOW = 0.7;
/** On the ground, before a creature that heads along +Z. */
const POINTER = new Path2D('M-15 62L0 84L15 62Q0 67-15 62Z');

/** Of a standing creature, in CSS pixels: true to scale close up, and from afar as large as their number allows. */
export function creatureHeight({ scale, halfSize }: Camera, population: number, { config, frame }: Scene): number {
  const spacing = (2 * halfSize * scale) / Math.sqrt(Math.max(1, population));
  // Among walls, a creature that is too large seems to stand in them.
  const isLevel = config.walls.length > 0 || config.terrain.tiles !== undefined;
  const height = Math.hypot(TRUE_HEIGHT * scale, clamp(spacing * 0.22, 4, isLevel ? 20 : 29));
  // The agents of a model have no true size, and on a grid they must not hide each other.
  const cell = Object.values(frame.layers ?? {})[0]?.cell ?? Infinity;
  return config.has('movement') ? height : Math.min(height, Math.max(3, Math.min(spacing, 1.2 * cell * scale)));
}

/** In CSS pixels. From afar a thing is enlarged like the creatures, whose `height` is given, but less. */
export function thingRadius({ scale }: Camera, radius: number, height: number): number {
  return radius * Math.sqrt((scale * height) / TRUE_HEIGHT);
}

export function drawThings(ctx: Context, camera: Camera, config: WorldConfig, frame: Frame, height: number): void {
  const area = camera.area(height);
  for (const { type, radius, draw } of config.things) {
    const { x, z } = frame.things[type]!.columns;
    const size = thingRadius(camera, radius, height);
    for (let row = 0; row < x!.length; row++) {
      if (!touches(area, { x: x![row]!, z: z![row]! }, radius)) continue;
      ctx.save();
      ctx.transform(size, 0, 0, size, camera.screenX(x![row]!), camera.screenY(z![row]!));
      draw(ctx);
      ctx.restore();
    }
  }
}

/** Draws some rows of the creatures, the nearer over the farther. `time` is in seconds. */
export function drawCreatures(
  ctx: Context,
  camera: Camera,
  config: WorldConfig,
  creatures: CreatureColumns,
  rows: number[],
  height: number,
  time: number,
): void {
  const size = height / FULL_HEIGHT;
  for (const row of rows.sort((a, b) => creatures.z[a]! - creatures.z[b]!)) {
    const { skin, maxHp } = config.species[creatures.species[row]!]!;
    const pose = creatures.poseOf(row, time);
    const activity = creatures.activityOf(row);
    const phase = time + 10 * phaseOf(creatures.id[row]!);
    ctx.save();
    ctx.transform(size, 0, 0, size, camera.screenX(creatures.x[row]!), camera.screenY(creatures.z[row]!));
    fillOval(ctx, SHADOW, 0, 2, pose.mood === 'asleep' ? 64 : 42 + 34 * (1 - pose.squash), 15);
    if (pose.mood !== 'asleep') {
      const pointer = new Path2D();
      pointer.addPath(POINTER, { a: pose.front, b: -0.6 * pose.right, c: pose.right, d: 0.6 * pose.front });
      fillShape(ctx, 'rgb(38 74 44 / 42%)', pointer);
    }
    if (activity === 'fleeing') drawDust(ctx, pose.right, pose.front, phase);
    drawCreature(ctx, skin, pose);
    const health = (creatures.value('hp', row) ?? maxHp) / maxHp;
    if (health < HURT_BELOW) drawHealth(ctx, health);
    ctx.translate(0, -heightOf(pose));
    drawEmote(ctx, pose.mood, activity, phase);
    ctx.restore();
  }
}
