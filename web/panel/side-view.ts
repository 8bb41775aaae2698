// The selected creature from the side, to scale, with any ceiling along its heading.
import { drawCreature } from '../art/creature.ts';
import { drawEmote } from '../art/emotes.ts';
import { fillOval, FONT, clearCanvas, lerp, SHADOW, strokeShape, type Context } from '../art/paint.ts';
import type { CreatureColumns } from '../map/creature-columns.ts';
import { rounded } from '../format.ts';
import type { WorldConfig } from '../world/world-config.ts';

/** Pixels. */
const GROUND = 16;
const ROOF = 9;
/** Where the creature stands, as a share of the width. */
const PLACE = 0.45;
const USUAL_HEIGHT = 1.8;
/** Of a skin's lengths: how many make a standing creature, and how far its eyes and crown are above its underside. */
const STANDING = 150;
const EYE_LEVEL = 60;
const CROWN = 80;

interface Scene {
  readonly ctx: Context;
  readonly width: number;
  readonly floor: number;
  /** Pixels to a world unit. */
  readonly scale: number;
}

/** Draws the first row of the creatures on a canvas of some size. `time` is in seconds. */
export function drawSideView(
  canvas: HTMLCanvasElement,
  { width, height }: DOMRectReadOnly,
  config: WorldConfig,
  creatures: CreatureColumns,
  time: number,
): void {
  const standing = config.number('stance', 'standingHeight') || USUAL_HEIGHT;
  const floor = height - GROUND;
  const scene = { ctx: clearCanvas(canvas, width, height), width, floor, scale: floor / (1.56 * standing) };
  const eyes = creatures.value('stance.eyeHeight', 0);
  drawLand(scene, standing);
  drawBody(scene, config, creatures, time, (scene.scale * standing) / STANDING, eyes ?? 0.8 * standing);
  drawCeilings(scene, config, creatures);
  if (eyes !== undefined && creatures.moodOf(0) !== 'asleep') drawEyeLine(scene, eyes);
}

function write({ ctx }: Scene, text: string, x: number, y: number, color: string, align: CanvasTextAlign): void {
  Object.assign(ctx, { font: `600 11px ${FONT}`, fillStyle: color, textAlign: align });
  ctx.fillText(text, x, y);
}

function drawLand(scene: Scene, standing: number): void {
  const { ctx, width, floor, scale } = scene;
  fillOval(ctx, '#dcedc4', 0.22 * width, floor + 8, 0.34 * width, 42);
  fillOval(ctx, '#d0e7b2', 0.82 * width, floor + 8, 0.36 * width, 30);
  ctx.fillStyle = '#a5d07c';
  ctx.fillRect(0, floor, width, GROUND);
  const step = Math.max(0.5, Math.round(standing / 2) / 2);
  for (let level = step; level * scale < floor - 8; level += step) {
    const y = floor - level * scale;
    strokeShape(ctx, '#8fa6a3', 1, new Path2D(`M0 ${y}h6`));
    write(scene, level.toFixed(1), 9, y + 4, '#7b9390', 'left');
  }
}

/** The eyes go exactly where the world has them. Legs take up the slack, and without any the body flattens. */
function drawBody(
  scene: Scene,
  config: WorldConfig,
  creatures: CreatureColumns,
  time: number,
  size: number,
  eyes: number,
): void {
  const { ctx, width, floor, scale } = scene;
  const level = (eyes * scale) / size;
  const squash = Math.max(0.1, Math.min(level / EYE_LEVEL, lerp(1.25, 0.74, creatures.crouch?.[0] ?? 0)));
  const legs = Math.max(0, level - EYE_LEVEL * squash);
  const knees = Math.min(legs, 26 * (creatures.crouch?.[0] ?? 0));
  const pose = { ...creatures.poseOf(0, time), right: 1, front: 0, legs, squash, knees, eyeLevel: EYE_LEVEL };
  ctx.save();
  ctx.transform(size, 0, 0, size, PLACE * width, floor);
  fillOval(ctx, SHADOW, 4, 5, 56, 8);
  drawCreature(ctx, config.species[creatures.species[0]!]!.skin, pose);
  // A drop of sweat stays on the brow. Other signs go beside it, since there is no room above.
  const crown = pose.mood === 'asleep' ? CROWN / 2 : legs + CROWN * squash;
  if (pose.mood === 'tired' && creatures.activityOf(0) === 'none') ctx.translate(-105, -crown - 25);
  else ctx.translate(-105, -Math.min(crown, 100));
  drawEmote(ctx, pose.mood, creatures.activityOf(0), time);
  ctx.restore();
}

function drawCeilings(scene: Scene, { terrain }: WorldConfig, creatures: CreatureColumns): void {
  const { ctx, width, floor, scale } = scene;
  const [forwardX, forwardZ] = [Math.sin(creatures.heading[0]!), Math.cos(creatures.heading[0]!)];
  for (const { x, z, radius, clearance } of terrain.ceilings) {
    const [toX, toZ] = [x - creatures.x[0]!, z - creatures.z[0]!];
    const aside = toX * forwardZ - toZ * forwardX;
    if (Math.abs(aside) >= radius) continue;
    // The line of its heading cuts the ceiling's circle in a chord.
    const middle = PLACE * width + (toX * forwardX + toZ * forwardZ) * scale;
    const half = Math.sqrt(radius * radius - aside * aside) * scale;
    const [from, to] = [Math.max(-10, middle - half), Math.min(width + 10, middle + half)];
    if (from >= to) continue;
    const y = floor - clearance * scale;
    ctx.fillStyle = 'rgb(70 60 30 / 12%)';
    ctx.fillRect(from, y, to - from, floor - y);
    ctx.fillStyle = '#946a3e';
    ctx.fillRect(from, y - ROOF, to - from, ROOF);
    ctx.fillStyle = '#d9ae72';
    ctx.fillRect(from, y - ROOF, to - from, ROOF - 3);
    const labelX = Math.min(width - 8, to);
    if (labelX - from > 60) write(scene, `ceiling ${clearance}`, labelX, y - ROOF - 4, '#7a5430', 'right');
  }
}

function drawEyeLine(scene: Scene, eyes: number): void {
  const { ctx, width, floor, scale } = scene;
  const y = floor - eyes * scale;
  const from = PLACE * width + 46;
  ctx.setLineDash([2, 5]);
  strokeShape(ctx, '#35617a', 1.5, new Path2D(`M${from} ${y}H${Math.max(from, width - 68)}`));
  ctx.setLineDash([]);
  write(scene, `eyes ${rounded(eyes)}`, width - 8, y + 4, '#35617a', 'right');
}
