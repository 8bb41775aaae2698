import type { Frame } from 'wildtick/client';
import { addCircle, CREAM, freshPen, lerp, strokeShape, type Pen } from '../art/paint.ts';
import { part, prefersStillness } from '../dom.ts';
import { Signal } from '../signal.ts';
import type { Selection } from '../world/selection.ts';
import type { Session } from '../world/session.ts';
import type { Setting } from '../world/world-config.ts';
import { Camera, type Point } from './camera.ts';
import { CreatureColumns, GLIDING } from './creature-columns.ts';
import { drawFigures, drawThings, figureHeight } from './detail-renderer.ts';
import { drawGround } from './ground.ts';
import { InstanceRenderer } from './instance-renderer.ts';
import { drawErrand, drawRing, drawTargets, drawZones } from './overlay.ts';
import { drawRoofs } from './roofs.ts';

/** With more creatures or things than this in sight, they are stamped instead of drawn one by one. */
const MOST_FIGURES = 200;
const MOST_THINGS = 400;
/** Milliseconds. */
const FOLLOW_LAG = 180;
const RIPPLE_TIME = 600;
/** CSS pixels from a creature within which a click finds it. */
const LEAST_TARGET = 22;

/** The two canvases of the stage. Each is drawn again only when what it shows has changed. */
export class WorldMap {
  readonly camera = new Camera();
  readonly showsOverlay = new Signal(false);
  readonly #session: Session;
  readonly #selection: Selection;
  readonly #ground = part<HTMLCanvasElement>('ground');
  readonly #canvas = part<HTMLCanvasElement>('map');
  readonly #drawnFrom = new Map<HTMLCanvasElement, readonly unknown[]>();
  #shown: { herd: CreatureColumns; rows: number[]; height: number } | undefined;
  #crowd: InstanceRenderer | undefined;
  #ripple: (Point & { radius: number; since: number }) | undefined;
  #isFramed = false;

  constructor(session: Session, selection: Selection) {
    this.#session = session;
    this.#selection = selection;
    const measure = (): void => {
      const { width, height } = part('stage').getBoundingClientRect();
      Object.assign(this.camera, { width: Math.max(1, width), height: Math.max(1, height) });
    };
    measure();
    new ResizeObserver(measure).observe(part('stage'));
    session.setting.listen((setting) => {
      if (!setting) return;
      const isSameLand = this.#isFramed && this.camera.halfSize === setting.terrain.halfSize;
      this.camera.halfSize = setting.terrain.halfSize;
      if (!isSameLand) this.camera.fillScreen();
      this.#isFramed = true;
    });
  }

  /** The id of the creature whose figure is nearest to a point of the screen, if one is near. */
  creatureAt(x: number, y: number): number | undefined {
    if (!this.#shown) return undefined;
    const { herd, rows, height } = this.#shown;
    let least = Math.max(LEAST_TARGET, 0.6 * height) ** 2;
    let nearest: number | undefined;
    for (const row of rows) {
      const across = this.camera.screenX(herd.x[row]!) - x;
      const down = this.camera.screenY(herd.z[row]!) - 0.35 * height - y;
      if (across * across + down * down > least) continue;
      least = across * across + down * down;
      nearest = herd.id[row];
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
    const setting = this.#session.setting.value;
    const frame = this.#session.stream?.sample(now, GLIDING);
    if (frame) this.#follow(frame, elapsed);
    const view = [setting, camera.signature, this.showsOverlay.value];
    this.#redraw(this.#ground, view, (pen) => {
      if (!setting) return;
      drawGround(pen, camera, setting.terrain);
      if (this.showsOverlay.value) drawZones(pen, camera, setting);
    });
    // Between two epochs the old picture stays.
    if (setting && !frame) return;
    if (this.#ripple && now > this.#ripple.since + RIPPLE_TIME) this.#ripple = undefined;
    this.#redraw(this.#canvas, [...view, frame, this.#selection.id.value, this.#ripple && now], (pen) => {
      this.#shown = undefined;
      if (setting && frame) this.#drawLife(pen, setting, frame);
      this.#drawRipple(pen, now);
    });
  }

  #redraw(canvas: HTMLCanvasElement, inputs: readonly unknown[], draw: (pen: Pen) => void): void {
    if (this.#drawnFrom.get(canvas)?.every((input, n) => input === inputs[n])) return;
    this.#drawnFrom.set(canvas, inputs);
    draw(freshPen(canvas, this.camera.width, this.camera.height));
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
    const share = isThere || prefersStillness() ? 1 : 1 - Math.exp(-elapsed / FOLLOW_LAG);
    camera.centreOn(lerp(camera.x, x, share), lerp(camera.z, z, share));
  }

  #drawLife(pen: Pen, setting: Setting, frame: Frame): void {
    const { camera } = this;
    const herd = new CreatureColumns(frame.creatures, setting);
    const height = figureHeight(camera, this.#session.population);
    const rows = herd.rowsIn(camera.area(1.5 * height));
    const selected = herd.rowOf(this.#selection.id.value);
    const isCrowded = rows.length > MOST_FIGURES;
    const things = Object.values(frame.things).reduce((sum, { count }) => sum + count, 0);
    this.#shown = { herd, rows, height };

    if (isCrowded || things > MOST_THINGS) {
      if (!this.#crowd?.suits(this.#canvas, setting, height)) {
        this.#crowd = new InstanceRenderer(this.#canvas, camera, setting, height);
      }
      this.#crowd.draw(pen, camera, frame, herd, isCrowded ? rows : []);
    } else drawThings(pen, camera, setting, frame, height);
    if (this.showsOverlay.value) drawTargets(pen, camera, herd, rows);
    if (selected >= 0) {
      drawErrand(pen, camera, herd, selected);
      drawRing(pen, camera, herd, selected, height);
    }
    // Legs and snores go by the world's clock, so a pause stops them. A fast world must not make them flicker.
    const time = prefersStillness() ? 0 : frame.time / Math.max(1, frame.speed / 2);
    if (!isCrowded) drawFigures(pen, camera, setting, herd, rows, height, time);
    else if (selected >= 0) drawFigures(pen, camera, setting, herd, [selected], Math.max(height, 24), time);
    drawRoofs(pen, camera, setting, herd, rows);
  }

  #drawRipple(pen: Pen, now: number): void {
    if (!this.#ripple) return;
    const { camera } = this;
    const { x, z, radius, since } = this.#ripple;
    const age = prefersStillness() ? 0.6 : Math.max(0, now - since) / RIPPLE_TIME;
    const ring = new Path2D();
    addCircle(ring, camera.screenX(x), camera.screenY(z), radius * camera.scale * (1 - (1 - age) ** 3));
    pen.globalAlpha = 1 - age * age;
    strokeShape(pen, CREAM, 4, ring);
    pen.globalAlpha = 1;
  }
}
