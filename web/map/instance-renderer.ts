// Creatures and things in their thousands: the same pictures as in figures.ts, but still, and stamped.
import type { Frame } from 'wildtick/client';
import { drawCritter, FULL_HEIGHT, heightOf, MOODS, poseOf, type Mood } from '../art/creature.ts';
import { drawEmote } from '../art/emotes.ts';
import { clamp, TAU, type Pen } from '../art/paint.ts';
import type { Skin } from '../art/skins.ts';
import type { Setting } from '../world/world-config.ts';
import type { Camera } from './camera.ts';
import type { CreatureColumns } from './creature-columns.ts';
import { thingRadius } from './detail-renderer.ts';
import { SpriteCache, type Sprite } from './sprite-cache.ts';

const STANCES = 3;
const DIRECTIONS = 4;
/** Stamps come in sizes this many to a doubling, so that a zoom seldom needs new ones. */
const SIZES_AN_OCTAVE = 4;
/** Device pixels. Larger things are cropped. */
const MOST_THING_RADIUS = 128;

/** Stamps for one world at one size, each cut when it is first needed. */
export class InstanceRenderer {
  readonly #setting: Setting;
  readonly #height: number;
  readonly #sheet: SpriteCache;
  readonly #creatures: (Sprite | undefined)[];
  readonly #things: Sprite[];

  /** `height` is that of a standing creature, in CSS pixels. */
  constructor({ width, height: down }: HTMLCanvasElement, camera: Camera, setting: Setting, height: number) {
    this.#setting = setting;
    this.#height = stampHeight(height);
    const radii = setting.things.map(({ radius }) => thingRadius(camera, radius, height) * devicePixelRatio);
    const reach = Math.max(0.75 * this.#height, 1.3 * Math.min(MOST_THING_RADIUS, Math.max(0, ...radii)));
    this.#sheet = new SpriteCache(width, down, Math.ceil(reach));
    this.#creatures = Array.from({ length: setting.species.length * MOODS.length * STANCES * DIRECTIONS });
    this.#things = setting.things.map(({ draw }, n) =>
      this.#sheet.cut((pen) => {
        pen.scale(radii[n]!, radii[n]!);
        draw(pen);
      }),
    );
  }

  suits({ width, height: down }: HTMLCanvasElement, setting: Setting, height: number): boolean {
    const sheet = this.#sheet;
    const isSameSize = sheet.width === width && sheet.height === down && stampHeight(height) === this.#height;
    return isSameSize && setting === this.#setting;
  }

  /** Draws a frame's things, and some rows of its herd, on a blank canvas. */
  draw(pen: Pen, camera: Camera, frame: Frame, herd: CreatureColumns, rows: readonly number[]): void {
    const sheet = this.#sheet;
    const scale = camera.scale * devicePixelRatio;
    const left = camera.screenX(0) * devicePixelRatio;
    const top = camera.screenY(0) * devicePixelRatio;
    sheet.clear();
    this.#setting.things.forEach(({ type }, n) => {
      const { x, z } = frame.things[type]!.columns;
      for (let row = 0; row < x!.length; row++) {
        sheet.press(this.#things[n]!, left + x![row]! * scale, top + z![row]! * scale);
      }
    });
    const { x, z } = herd;
    const stamps = rows.map((row) => this.#stampOf(herd, row));
    for (const n of topToBottom(rows, z, top, scale, sheet.height)) {
      sheet.press(stamps[n]!, left + x[rows[n]!]! * scale, top + z[rows[n]!]! * scale);
    }
    sheet.copyTo(pen);
  }

  #stampOf(herd: CreatureColumns, row: number): Sprite {
    const species = herd.species[row]!;
    const mood = herd.moodOf(row);
    const stance = herd.prone && herd.prone[row]! > 0.5 ? 2 : herd.crouch && herd.crouch[row]! > 0.5 ? 1 : 0;
    const direction = ((herd.heading[row]! / TAU + 1) * DIRECTIONS + 0.5) & (DIRECTIONS - 1);
    const key = (((species | 0) * MOODS.length + MOODS.indexOf(mood)) * STANCES + stance) * DIRECTIONS + direction;
    return (this.#creatures[key] ??= this.#cut(this.#setting.species[species]!.skin, mood, stance, direction));
  }

  #cut(skin: Skin, mood: Mood, stance: number, direction: number): Sprite {
    const pose = poseOf((direction * TAU) / DIRECTIONS, Number(stance > 0), Number(stance > 1), mood);
    return this.#sheet.cut((pen) => {
      pen.scale(this.#height / FULL_HEIGHT, this.#height / FULL_HEIGHT);
      drawCritter(pen, skin, pose);
      pen.translate(0, -heightOf(pose));
      drawEmote(pen, mood, 'none', 0.3);
    });
  }
}

/** Places in `rows`, by a counting sort on pixel lines. The near then hide the far, and memory is written in order. */
function topToBottom(rows: readonly number[], z: Float64Array, top: number, scale: number, lines: number): Int32Array {
  const lineOf = new Int32Array(rows.length);
  const starts = new Int32Array(lines + 2);
  for (let n = 0; n < rows.length; n++) {
    lineOf[n] = clamp(top + z[rows[n]!]! * scale, 0, lines);
    starts[lineOf[n]! + 1]!++;
  }
  for (let line = 1; line <= lines; line++) starts[line]! += starts[line - 1]!;
  const order = new Int32Array(rows.length);
  for (let n = 0; n < rows.length; n++) order[starts[lineOf[n]!]!++] = n;
  return order;
}

function stampHeight(height: number): number {
  return 2 ** (Math.round(Math.log2(height * devicePixelRatio) * SIZES_AN_OCTAVE) / SIZES_AN_OCTAVE);
}
