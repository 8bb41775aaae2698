// Creatures and things in their thousands: the same pictures as in detail-renderer.ts, but still, and from cached sprites.
import type { Frame } from 'wildtick/client';
import { drawCreature, FULL_HEIGHT, heightOf, MOODS, poseOf, type Mood } from '../art/creature.ts';
import { drawEmote } from '../art/emotes.ts';
import { clamp, TAU, type Context } from '../art/paint.ts';
import type { Skin } from '../art/skins.ts';
import type { WorldConfig } from '../world/world-config.ts';
import type { Camera } from './camera.ts';
import type { CreatureColumns } from './creature-columns.ts';
import { thingRadius } from './detail-renderer.ts';
import { SpriteCache, type Sprite } from './sprite-cache.ts';

const STANCES = 3;
const DIRECTIONS = 4;
/** Sprites come in sizes this many to a doubling, so that a zoom seldom needs new ones. */
const SIZES_AN_OCTAVE = 4;
/** Device pixels. Larger things are cropped. */
const MAX_THING_RADIUS = 128;

/** Sprites for one world at one size, each rasterized when it is first needed. */
export class InstanceRenderer {
  readonly #config: WorldConfig;
  readonly #height: number;
  readonly #density: number;
  readonly #cache: SpriteCache;
  readonly #creatures: (Sprite | undefined)[];
  readonly #things: Sprite[];

  /** `height` is that of a standing creature, in CSS pixels, to each of which the canvas has `density` pixels. */
  constructor(
    { width, height: down }: HTMLCanvasElement,
    camera: Camera,
    config: WorldConfig,
    height: number,
    density: number,
  ) {
    this.#density = density;
    this.#config = config;
    this.#height = spriteHeight(height * density);
    const radii = config.things.map(({ radius }) => thingRadius(camera, radius, height) * this.#density);
    const reach = Math.max(0.75 * this.#height, 1.3 * Math.min(MAX_THING_RADIUS, Math.max(0, ...radii)));
    this.#cache = new SpriteCache(width, down, Math.ceil(reach), density);
    this.#creatures = Array.from({ length: config.species.length * MOODS.length * STANCES * DIRECTIONS });
    this.#things = config.things.map(({ draw }, n) =>
      this.#cache.rasterize((ctx) => {
        ctx.scale(radii[n]!, radii[n]!);
        draw(ctx);
      }),
    );
  }

  suits({ width, height: down }: HTMLCanvasElement, config: WorldConfig, height: number): boolean {
    const cache = this.#cache;
    const isSameSize =
      cache.width === width && cache.height === down && spriteHeight(height * this.#density) === this.#height;
    return isSameSize && config === this.#config;
  }

  /** Draws a frame's things, and some rows of its creatures, on a blank canvas. */
  draw(ctx: Context, camera: Camera, frame: Frame, creatures: CreatureColumns, rows: readonly number[]): void {
    const cache = this.#cache;
    const scale = camera.scale * this.#density;
    const left = camera.screenX(0) * this.#density;
    const top = camera.screenY(0) * this.#density;
    cache.clear();
    this.#config.things.forEach(({ type }, n) => {
      const { x, z } = frame.things[type]!.columns;
      for (let row = 0; row < x!.length; row++) {
        cache.blit(this.#things[n]!, left + x![row]! * scale, top + z![row]! * scale);
      }
    });
    const { x, z } = creatures;
    // Read in the order of the columns, and only then taken in the order of the lines.
    const sprites = rows.map((row) => this.#spriteOf(creatures, row));
    const order = topToBottom(rows, z, top, scale, cache.height);
    for (let place = 0; place < order.length; place++) {
      const n = order[place]!;
      cache.blit(sprites[n]!, left + x[rows[n]!]! * scale, top + z[rows[n]!]! * scale);
    }
    cache.copyTo(ctx);
  }

  #spriteOf(creatures: CreatureColumns, row: number): Sprite {
    const species = creatures.species[row]!;
    const mood = creatures.moodOf(row);
    const stance =
      creatures.prone && creatures.prone[row]! > 0.5 ? 2 : creatures.crouch && creatures.crouch[row]! > 0.5 ? 1 : 0;
    const direction = ((creatures.heading[row]! / TAU + 1) * DIRECTIONS + 0.5) & (DIRECTIONS - 1);
    const key = (((species | 0) * MOODS.length + MOODS.indexOf(mood)) * STANCES + stance) * DIRECTIONS + direction;
    return (this.#creatures[key] ??= this.#rasterize(this.#config.species[species]!.skin, mood, stance, direction));
  }

  #rasterize(skin: Skin, mood: Mood, stance: number, direction: number): Sprite {
    const pose = poseOf((direction * TAU) / DIRECTIONS, Number(stance > 0), Number(stance > 1), mood);
    return this.#cache.rasterize((ctx) => {
      ctx.scale(this.#height / FULL_HEIGHT, this.#height / FULL_HEIGHT);
      drawCreature(ctx, skin, pose);
      ctx.translate(0, -heightOf(pose));
      drawEmote(ctx, mood, 'none', 0.3);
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

function spriteHeight(height: number): number {
  return 2 ** (Math.round(Math.log2(height) * SIZES_AN_OCTAVE) / SIZES_AN_OCTAVE);
}
