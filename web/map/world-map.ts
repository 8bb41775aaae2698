import { signal } from '@preact/signals-core';
import type { Frame } from 'wildtick/client';
import { addCircle, CREAM, clearCanvas, lerp, strokeShape, type Context } from '../art/paint.ts';
import { byId, prefersReducedMotion } from '../dom.ts';
import type { Selection } from '../world/selection.ts';
import type { Session } from '../world/session.ts';
import type { WorldConfig } from '../world/world-config.ts';
import { Camera, type Point } from './camera.ts';
import { CreatureColumns, INTERPOLATED } from './creature-columns.ts';
import { drawCreatures, drawThings, creatureHeight } from './detail-renderer.ts';
import { drawGround } from './ground.ts';
import { InstanceRenderer } from './instance-renderer.ts';
import { drawRoute, drawRing, drawTargets, drawZones } from './overlay.ts';
import { drawRoofs } from './roofs.ts';

/** With more creatures or things than this in sight, they are copied from cached sprites instead of drawn one by one. */
const MAX_DETAILED_CREATURES = 200;
const MAX_DETAILED_THINGS = 400;
/** Milliseconds. */
const FOLLOW_LAG = 180;
const RIPPLE_TIME = 600;
/** CSS pixels from a creature within which a click finds it. */
const MIN_TARGET = 22;

/** The two canvases of the stage. Each is drawn again only when what it shows has changed. */
export class WorldMap {
  readonly camera = new Camera();
  readonly showsOverlay = signal(false);
  readonly #session: Session;
  readonly #selection: Selection;
  readonly #ground = byId<HTMLCanvasElement>('ground');
  readonly #canvas = byId<HTMLCanvasElement>('map');
  readonly #drawnFrom = new Map<HTMLCanvasElement, readonly unknown[]>();
  #shown: { creatures: CreatureColumns; rows: number[]; height: number } | undefined;
  #instances: InstanceRenderer | undefined;
  #ripple: (Point & { radius: number; since: number }) | undefined;
  #isFramed = false;

  constructor(session: Session, selection: Selection) {
    this.#session = session;
    this.#selection = selection;
    const measure = (): void => {
      const { width, height } = byId('stage').getBoundingClientRect();
      Object.assign(this.camera, { width: Math.max(1, width), height: Math.max(1, height) });
    };
    measure();
    new ResizeObserver(measure).observe(byId('stage'));
    session.config.subscribe((config) => {
      if (!config) return;
      const isSameLand = this.#isFramed && this.camera.halfSize === config.terrain.halfSize;
      this.camera.halfSize = config.terrain.halfSize;
      if (!isSameLand) this.camera.fillScreen();
      this.#isFramed = true;
    });
  }

  /** The id of the creature whose body is nearest to a point of the screen, if one is near. */
  creatureAt(x: number, y: number): number | undefined {
    if (!this.#shown) return undefined;
    const { creatures, rows, height } = this.#shown;
    let min = Math.max(MIN_TARGET, 0.6 * height) ** 2;
    let nearest: number | undefined;
    for (const row of rows) {
      const across = this.camera.screenX(creatures.x[row]!) - x;
      const down = this.camera.screenY(creatures.z[row]!) - 0.35 * height - y;
      if (across * across + down * down > min) continue;
      min = across * across + down * down;
      nearest = creatures.id[row];
    }
    return nearest;
  }

  /** Marks where a tool was used, and how far it reached. */
  ripple(point: Point, radius: number): void {
    this.#ripple = { ...point, radius, since: performance.now() };
  }

  /** `elapsed` is the milliseconds since the last call. */
  draw(now: number, elapsed: number): void {
    const { camera } = this;
    const config = this.#session.config.value;
    const frame = this.#session.stream?.sample(now, INTERPOLATED);
    if (frame) this.#follow(frame, elapsed);
    const view = [config, camera.signature, this.showsOverlay.value];
    this.#redraw(this.#ground, view, (ctx) => {
      if (!config) return;
      drawGround(ctx, camera, config.terrain);
      if (this.showsOverlay.value) drawZones(ctx, camera, config);
    });
    // Between two epochs the old picture stays.
    if (config && !frame) return;
    if (this.#ripple && now > this.#ripple.since + RIPPLE_TIME) this.#ripple = undefined;
    this.#redraw(this.#canvas, [...view, frame, this.#selection.id.value, this.#ripple && now], (ctx) => {
      this.#shown = undefined;
      if (config && frame) this.#drawEntities(ctx, config, frame);
      this.#drawRipple(ctx, now);
    });
  }

  #redraw(canvas: HTMLCanvasElement, inputs: readonly unknown[], draw: (ctx: Context) => void): void {
    if (this.#drawnFrom.get(canvas)?.every((input, n) => input === inputs[n])) return;
    this.#drawnFrom.set(canvas, inputs);
    draw(clearCanvas(canvas, this.camera.width, this.camera.height));
  }

  #follow({ creatures }: Frame, elapsed: number): void {
    const { id, isFollowed, frame } = this.#selection;
    if (!isFollowed.value) return;
    // Out of the map's area, it is only in its own stream.
    const table = [creatures, frame.value?.creatures].find((table) => table && table.indexOf(id.value!) >= 0);
    if (!table) return;
    const { camera } = this;
    const row = table.indexOf(id.value!);
    const [x, z] = [table.columns.x![row]!, table.columns.z![row]!];
    const isThere = Math.hypot(x - camera.x, z - camera.z) * camera.scale < 0.5;
    const share = isThere || prefersReducedMotion() ? 1 : 1 - Math.exp(-elapsed / FOLLOW_LAG);
    camera.centreOn(lerp(camera.x, x, share), lerp(camera.z, z, share));
  }

  #drawEntities(ctx: Context, config: WorldConfig, frame: Frame): void {
    const { camera } = this;
    const creatures = new CreatureColumns(frame.creatures, config);
    const height = creatureHeight(camera, this.#session.population);
    const rows = creatures.rowsIn(camera.area(1.5 * height));
    const selected = creatures.rowOf(this.#selection.id.value);
    const isInstanced = rows.length > MAX_DETAILED_CREATURES;
    const things = Object.values(frame.things).reduce((sum, { count }) => sum + count, 0);
    this.#shown = { creatures, rows, height };

    if (isInstanced || things > MAX_DETAILED_THINGS) {
      if (!this.#instances?.suits(this.#canvas, config, height)) {
        this.#instances = new InstanceRenderer(this.#canvas, camera, config, height);
      }
      this.#instances.draw(ctx, camera, frame, creatures, isInstanced ? rows : []);
    } else drawThings(ctx, camera, config, frame, height);
    if (this.showsOverlay.value) drawTargets(ctx, camera, creatures, rows);
    if (selected >= 0) {
      drawRoute(ctx, camera, creatures, selected);
      drawRing(ctx, camera, creatures, selected, height);
    }
    // Legs and snores go by the world's clock, so a pause stops them. A fast world must not make them flicker.
    const time = prefersReducedMotion() ? 0 : frame.time / Math.max(1, frame.speed / 2);
    if (!isInstanced) drawCreatures(ctx, camera, config, creatures, rows, height, time);
    else if (selected >= 0) drawCreatures(ctx, camera, config, creatures, [selected], Math.max(height, 24), time);
    drawRoofs(ctx, camera, config, creatures, rows);
  }

  #drawRipple(ctx: Context, now: number): void {
    if (!this.#ripple) return;
    const { camera } = this;
    const { x, z, radius, since } = this.#ripple;
    const age = prefersReducedMotion() ? 0.6 : Math.max(0, now - since) / RIPPLE_TIME;
    const ring = new Path2D();
    addCircle(ring, camera.screenX(x), camera.screenY(z), radius * camera.scale * (1 - (1 - age) ** 3));
    ctx.globalAlpha = 1 - age * age;
    strokeShape(ctx, CREAM, 4, ring);
    ctx.globalAlpha = 1;
  }
}
