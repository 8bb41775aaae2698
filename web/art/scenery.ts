// Trees, rocks and bushes. Each is drawn about the origin, and covers a circle of radius 1.
import { addCircle, fillOval, fillShape, SHADOW, strokeShape, type Context } from './paint.ts';

type Shades = readonly [dark: string, middle: string, light: string];

function cluster(...circles: [x: number, y: number, radius: number][]): Path2D {
  const path = new Path2D();
  for (const circle of circles) addCircle(path, ...circle);
  return path;
}

const TRUNK = new Path2D('M-.12 0H.12L.14.72L.24.86H-.24L-.14.72Z');
const CROWN = [
  cluster([-0.52, -0.08, 0.48], [0.52, -0.08, 0.48], [0, 0.02, 0.52], [-0.28, -0.6, 0.52], [0.3, -0.58, 0.5]),
  cluster([-0.54, -0.2, 0.42], [0.42, -0.26, 0.42], [-0.06, -0.16, 0.46], [-0.29, -0.64, 0.47], [0.26, -0.64, 0.43]),
  cluster([-0.36, -0.74, 0.24], [-0.06, -0.8, 0.17], [-0.64, -0.3, 0.15], [0.3, -0.42, 0.09]),
];
const PINE = [
  new Path2D('M0-1.4L.5-.62H.32L.74-.04H.52L.95.52Q0 .78-.95.52L-.52-.04H-.74L-.32-.62H-.5Z'),
  new Path2D('M0-1.4L.14-.64L.04-.58L.24-.06L.08.02L.28.56Q-.4.66-.95.52L-.52-.04H-.74L-.32-.62H-.5Z'),
  new Path2D('M0-1.4L-.14-.72L-.5-.62ZM-.3-.5L-.3-.12L-.68-.08ZM-.48.08L-.46.44L-.86.48Z'),
];
const BUSH = [
  cluster([-0.52, 0.12, 0.48], [0.52, 0.12, 0.48], [0, -0.14, 0.62], [0, 0.2, 0.44]),
  cluster([-0.54, 0.02, 0.4], [0.46, 0, 0.38], [-0.04, -0.22, 0.53]),
  cluster([-0.2, -0.42, 0.15], [-0.62, -0.08, 0.11], [0.42, -0.1, 0.09]),
];
const ROCK = [
  new Path2D('M-1 .3L-.78-.36L-.24-.78L.48-.66L.92-.12L1 .42L.48.68L-.56.66Z'),
  new Path2D('M-1 .3L-.78-.36L-.24-.78L.48-.66L.56-.1L.3.66L-.56.66Z'),
  new Path2D('M-.78-.36L-.24-.78L.48-.66L.56-.1L-.22.02Z'),
];

const LEAVES: readonly Shades[] = [
  ['#3c7f4a', '#549e57', '#79bb69'],
  ['#3c7f4a', '#549e57', '#79bb69'],
  ['#4a8843', '#69a84f', '#92c566'],
  ['#4a8843', '#69a84f', '#92c566'],
  ['#7d9440', '#a2b54d', '#c6d36f'],
];
const NEEDLES: Shades = ['#2c6a52', '#3b8661', '#58a275'];
const TWIGS: Shades = ['#5c9a4c', '#78b55a', '#a3d27a'];
const STONE: Shades = ['#858a94', '#a5aab1', '#cbced0'];

/** For an obstacle too small on the screen to have a shape. */
export function speckColorOf(kind: string): string {
  return (kind === 'tree' ? LEAVES[0]! : kind === 'bush' ? TWIGS : STONE)[1];
}

function drawLayers(ctx: Context, layers: readonly Path2D[], shades: Shades): void {
  layers.forEach((layer, n) => fillShape(ctx, shades[n]!, layer));
}

/** `variety`, from 0 to 1, picks the sort and the shade. A kind that this page does not know is a rock. */
export function drawObstacle(ctx: Context, kind: string, variety: number): void {
  if (kind === 'tree') {
    fillOval(ctx, SHADOW, 0.14, 0.78, 0.92, 0.34);
    fillShape(ctx, '#80593a', TRUNK);
    if (variety < 0.3) drawLayers(ctx, PINE, NEEDLES);
    else drawLayers(ctx, CROWN, LEAVES[Math.floor(variety * 100) % LEAVES.length]!);
    return;
  }
  fillOval(ctx, SHADOW, 0.12, 0.52, 1.08, 0.36);
  if (kind === 'bush') return drawLayers(ctx, BUSH, TWIGS);
  ctx.rotate((variety - 0.5) * 0.5);
  strokeShape(ctx, STONE[0], 0.12, ROCK[0]!);
  drawLayers(ctx, ROCK, STONE);
}
