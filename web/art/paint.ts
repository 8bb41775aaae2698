// What all the drawings share: colours, simple shapes, and variety that is the same on every frame.

export type Context = CanvasRenderingContext2D;

export const TAU = 2 * Math.PI;
export const INK = '#2b2a33';
export const CREAM = '#fffdf5';
export const SHADOW = 'rgb(38 74 44 / 22%)';
export const FONT = 'Inter, system-ui, sans-serif';

export function lerp(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(max, Math.max(min, value));
}

/** A blend of two colours, each written as #rrggbb. */
export function mix(from: string, to: string, share: number): string {
  const channel = (color: string, at: number): number => parseInt(color.slice(at, at + 2), 16);
  return `rgb(${[1, 3, 5].map((at) => Math.round(lerp(channel(from, at), channel(to, at), share))).join(' ')})`;
}

/** A number from 0 to 1 that depends on nothing but its integer arguments. */
export function noise(a: number, b: number, salt = 0): number {
  let bits = Math.imul(a, 0x27d4eb2d) ^ Math.imul(b, 0x165667b1) ^ Math.imul(salt + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** Adds a circle to a path, without a line to it. */
export function addCircle(path: CanvasPath, x: number, y: number, radius: number): void {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, TAU);
}

export function fillOval(ctx: Context, color: string, x: number, y: number, radiusX: number, radiusY = radiusX): void {
  ctx.fillStyle = color;
  ctx.beginPath();
  ctx.ellipse(x, y, radiusX, radiusY, 0, 0, TAU);
  ctx.fill();
}

export function fillShape(ctx: Context, color: string, shape: Path2D): void {
  ctx.fillStyle = color;
  ctx.fill(shape);
}

export function strokeShape(ctx: Context, color: string, width: number, shape: Path2D): void {
  ctx.strokeStyle = color;
  ctx.lineWidth = width;
  ctx.stroke(shape);
}

/** Centred text with a halo, so that it reads on any ground. */
export function writeLabel(ctx: Context, text: string, x: number, y: number, size: number, color = INK): void {
  ctx.font = `700 ${size}px ${FONT}`;
  ctx.textAlign = 'center';
  ctx.strokeStyle = CREAM;
  ctx.lineWidth = size / 3.5;
  ctx.strokeText(text, x, y);
  ctx.fillStyle = color;
  ctx.fillText(text, x, y);
}

/** Gives a canvas `density` pixels to a CSS pixel, and returns its cleared context, which draws in CSS pixels. */
export function clearCanvas(
  canvas: HTMLCanvasElement,
  width: number,
  height: number,
  density = devicePixelRatio,
): Context {
  const [across, down] = [width, height].map((size) => Math.max(1, Math.round(size * density)));
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const ctx = canvas.getContext('2d')!;
  ctx.resetTransform();
  ctx.clearRect(0, 0, canvas.width, canvas.height);
  ctx.scale(density, density);
  ctx.lineCap = ctx.lineJoin = 'round';
  return ctx;
}
