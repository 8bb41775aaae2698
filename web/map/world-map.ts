import type { ReadonlySignal } from '@preact/signals-core';
import { addCircle, clearCanvas, CREAM, strokeShape, type Context } from '../art/paint.ts';
import { prefersReducedMotion } from '../dom.ts';
import type { Scene, Session } from '../world/session.ts';
import type { Camera, Point } from './camera.ts';
import { CreatureColumns } from './creature-columns.ts';
import { creatureHeight, drawCreatures, drawThings } from './detail-renderer.ts';
import { drawDoors } from './doors.ts';
import { drawGround } from './ground.ts';
import { HeatMap, type Scale } from './heat-map.ts';
import { InstanceRenderer } from './instance-renderer.ts';
import { drawOrders, type Shown } from './marks.ts';
import { drawRing, drawTargets, drawZones } from './overlay.ts';
import { drawRoofs } from './roofs.ts';
import { TileImages } from './tiles.ts';

/** With more creatures or things than this in sight, they are copied from cached sprites instead of drawn one by one. */
const MAX_DETAILED_CREATURES = 200;
const MAX_DETAILED_THINGS = 400;
/** While more creatures than this move in sight, their canvas has no more than this density. Pixels are what a frame costs. */
const BUSY = { creatures: 5000, density: 1.25 };
/** Milliseconds. */
const RIPPLE_TIME = 600;
/** CSS pixels from a creature within which a click finds it. */
const MIN_TARGET = 22;

/** What all maps on the page share. */
export interface View {
  readonly camera: Camera;
  readonly showsOverlay: ReadonlySignal<boolean>;
  readonly selected: ReadonlySignal<number | undefined>;
}

/** Something that another part of the page draws on a map, in CSS pixels. */
export interface Decoration {
  /** The map is drawn again when this gives another value. */
  state(): unknown;
  /** Beneath the creatures, and above everything. */
  under?(ctx: Context, shown: Shown): unknown;
  over?(ctx: Context, shown: Shown): unknown;
}

/** One world on the canvases of a pane. Each is drawn again only when what it shows has changed. */
export class WorldMap {
  /** The top one, which takes the pointer. */
  readonly canvas: HTMLCanvasElement;
  readonly decorations: Decoration[] = [];
  readonly session: Session;
  readonly #view: View;
  readonly #layer: HTMLCanvasElement;
  readonly #heatMap = new HeatMap();
  readonly #ground: HTMLCanvasElement;
  readonly #drawnFrom = new Map<HTMLCanvasElement, readonly unknown[]>();
  #shown: Shown | undefined;
  #tiles: TileImages | undefined;
  #instances: InstanceRenderer | undefined;
  #ripple: (Point & { radius: number; since: number }) | undefined;

  constructor(pane: HTMLElement, session: Session, view: View) {
    this.#ground = pane.querySelector('.ground')!;
    this.#layer = pane.querySelector('.layer')!;
    this.canvas = pane.querySelector('.creatures')!;
    this.session = session;
    this.#view = view;
  }

  /** Whether it last drew its creatures from sprites. */
  get isInstanced(): boolean {
    return (this.#shown?.rows.length ?? 0) > MAX_DETAILED_CREATURES;
  }

  /** The id of the creature whose body is nearest to a point of the screen, if one is near. */
  creatureAt(x: number, y: number): number | undefined {
    if (!this.#shown) return undefined;
    const { camera } = this.#view;
    const { creatures, rows, height } = this.#shown;
    let min = Math.max(MIN_TARGET, 0.6 * height) ** 2;
    let nearest: number | undefined;
    for (const row of rows) {
      const across = camera.screenX(creatures.x[row]!) - x;
      const down = camera.screenY(creatures.z[row]!) - 0.35 * height - y;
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

  /** `scale` colours the frame's layer. */
  draw(scene: Scene | undefined, scale: Scale | undefined, now: number): void {
    const { camera, showsOverlay, selected } = this.#view;
    const config = scene?.config ?? this.session.config.value;
    const view = [config, camera.signature, showsOverlay.value];
    this.#redraw(this.#ground, view, (ctx) => {
      if (!config) return;
      const { tiles } = config.terrain;
      if (tiles !== this.#tiles?.tiles) this.#tiles = tiles && new TileImages(tiles);
      drawGround(ctx, camera, config.terrain, this.#tiles);
      if (showsOverlay.value) drawZones(ctx, camera, config);
    });
    // Between two epochs the old picture stays.
    if (config && !scene) return;
    const [layer] = Object.values(scene?.frame.layers ?? {});
    if (this.#layer.hidden !== !(layer && scale)) this.#layer.hidden = !(layer && scale);
    if (config && layer && scale) {
      this.#redraw(this.#layer, [camera.signature, layer, scale], (ctx) =>
        this.#heatMap.draw(ctx, camera, config.terrain.halfSize, layer, scale),
      );
    }
    if (this.#ripple && now > this.#ripple.since + RIPPLE_TIME) this.#ripple = undefined;
    const states = this.decorations.map((decoration) => decoration.state());
    const isBusy = scene?.frame.status === 'running' && (this.#shown?.rows.length ?? 0) > BUSY.creatures;
    const density = Math.min(devicePixelRatio, isBusy ? BUSY.density : Infinity);
    const inputs = [...view, ...states, scene?.frame, selected.value, this.#ripple && now, density];
    const drawAll = (ctx: Context): void => {
      this.#shown = undefined;
      if (scene) this.#drawScene(ctx, scene, density);
      this.#drawRipple(ctx, now);
    };
    this.#redraw(this.canvas, inputs, drawAll, density);
  }

  #redraw(canvas: HTMLCanvasElement, inputs: readonly unknown[], draw: (ctx: Context) => void, density?: number): void {
    if (this.#drawnFrom.get(canvas)?.every((input, n) => input === inputs[n])) return;
    this.#drawnFrom.set(canvas, inputs);
    draw(clearCanvas(canvas, this.#view.camera.width, this.#view.camera.height, density));
  }

  #drawScene(ctx: Context, scene: Scene, density: number): void {
    const { config, frame } = scene;
    const { camera, showsOverlay } = this.#view;
    const creatures = new CreatureColumns(frame.creatures, config);
    const height = creatureHeight(camera, this.session.population, scene);
    const rows = creatures.rowsIn(camera.area(1.5 * height));
    const selected = creatures.rowOf(this.#view.selected.value);

    const things = Object.values(frame.things).reduce((sum, { count }) => sum + count, 0);
    const shown = (this.#shown = { scene, creatures, rows, height });
    const { isInstanced } = this;

    if (isInstanced || things > MAX_DETAILED_THINGS) {
      if (!this.#instances?.suits(this.canvas, config, height)) {
        this.#instances = new InstanceRenderer(this.canvas, camera, config, height, density);
      }
      this.#instances.draw(ctx, camera, frame, creatures, isInstanced ? rows : []);
    } else drawThings(ctx, camera, config, frame, height);
    drawDoors(ctx, camera, frame);
    for (const decoration of this.decorations) decoration.under?.(ctx, shown);
    if (showsOverlay.value) drawTargets(ctx, camera, creatures, rows);
    if (selected >= 0) drawRing(ctx, camera, creatures, selected, height);
    drawOrders(ctx, camera, shown);
    // Legs and snores go by the world's clock, so a pause stops them. A fast world must not make them flicker.
    const time = prefersReducedMotion() ? 0 : frame.time / Math.max(1, frame.speed / 2);
    if (!isInstanced) drawCreatures(ctx, camera, config, creatures, rows, height, time);
    else if (selected >= 0) drawCreatures(ctx, camera, config, creatures, [selected], Math.max(height, 24), time);
    drawRoofs(ctx, camera, config, creatures, rows);
    for (const decoration of this.decorations) decoration.over?.(ctx, shown);
  }

  #drawRipple(ctx: Context, now: number): void {
    if (!this.#ripple) return;
    const { camera } = this.#view;
    const { x, z, radius, since } = this.#ripple;
    const age = prefersReducedMotion() ? 0.6 : Math.max(0, now - since) / RIPPLE_TIME;
    const ring = new Path2D();
    addCircle(ring, camera.screenX(x), camera.screenY(z), radius * camera.scale * (1 - (1 - age) ** 3));
    ctx.globalAlpha = 1 - age * age;
    strokeShape(ctx, CREAM, 4, ring);
    ctx.globalAlpha = 1;
  }
}
