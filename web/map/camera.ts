import { clamp } from '../art/paint.ts';

/** minX, minZ, maxX, maxZ. */
export type Area = readonly [number, number, number, number];

export interface Point {
  readonly x: number;
  readonly z: number;
}

/** In CSS pixels to a world unit. */
const MAX_SCALE = 90;

/** Which part of the world the map shows. X runs to the right and Z down the screen. */
export class Camera {
  x = 0;
  z = 0;
  /** CSS pixels to a world unit. */
  scale = 1;
  width = 1;
  height = 1;
  halfSize = 1;

  /** Changes whenever the view does. */
  get signature(): string {
    return [this.x, this.z, this.scale, this.width, this.height, devicePixelRatio].join();
  }

  screenX(x: number): number {
    return (x - this.x) * this.scale + this.width / 2;
  }

  screenY(z: number): number {
    return (z - this.z) * this.scale + this.height / 2;
  }

  pointAt(screenX: number, screenY: number): Point {
    return {
      x: this.x + (screenX - this.width / 2) / this.scale,
      z: this.z + (screenY - this.height / 2) / this.scale,
    };
  }

  /** What is on the screen, or within `margin` pixels of it. */
  area(margin = 0): Area {
    const from = this.pointAt(-margin, -margin);
    const to = this.pointAt(this.width + margin, this.height + margin);
    return [from.x, from.z, to.x, to.z];
  }

  /** Makes a context that draws in CSS pixels draw in world units. */
  aim(ctx: CanvasRenderingContext2D): void {
    ctx.transform(this.scale, 0, 0, this.scale, this.screenX(0), this.screenY(0));
  }

  centreOn(x: number, z: number): void {
    this.x = clamp(x, -this.halfSize, this.halfSize);
    this.z = clamp(z, -this.halfSize, this.halfSize);
  }

  pan(pixelsX: number, pixelsY: number): void {
    this.centreOn(this.x - pixelsX / this.scale, this.z - pixelsY / this.scale);
  }

  /** Keeps what is at a point of the screen where it is. */
  zoom(factor: number, screenX = this.width / 2, screenY = this.height / 2): void {
    const before = this.pointAt(screenX, screenY);
    const whole = this.#wholeScale();
    this.scale = clamp(this.scale * factor, whole * 0.8, Math.max(MAX_SCALE, whole));
    const after = this.pointAt(screenX, screenY);
    this.centreOn(this.x + before.x - after.x, this.z + before.z - after.z);
  }

  /** Shows the whole world, with a margin. */
  showAll(): void {
    this.centreOn(0, 0);
    this.scale = this.#wholeScale();
  }

  /** Fills the screen with the middle of the land, and no smaller on a phone than on a small laptop. */
  fillScreen(): void {
    this.centreOn(0, 0);
    this.scale = Math.max(this.width, this.height, 720) / (1.3 * this.halfSize);
  }

  /** Shows all of the land's width, if the screen is wide, and nearly all of its depth. */
  fitScreen(): void {
    this.centreOn(0, 0);
    this.scale = Math.max(this.#wholeScale(), Math.min(this.width / 2.3, this.height / 1.8) / this.halfSize);
  }

  #wholeScale(): number {
    return Math.min(this.width, this.height) / (2.4 * this.halfSize);
  }
}

/** Whether any of a circle may lie in an area. */
export function touches([minX, minZ, maxX, maxZ]: Area, { x, z }: Point, radius: number): boolean {
  return x + radius >= minX && x - radius <= maxX && z + radius >= minZ && z - radius <= maxZ;
}
