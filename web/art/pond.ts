import { addCircle, fillOval, fillShape, noise, strokeShape, TAU, type Context } from './paint.ts';

interface Circle {
  readonly x: number;
  readonly z: number;
  readonly radius: number;
}

const LILY_PAD = new Path2D('M0 0L.96-.28A1 1 0 1 0 .96.28Z');
const REEDS = new Path2D('M0 0V-1.5M-.2 0Q-.25-.7-.6-1.1M.2 0Q.25-.6.6-1');
const CATTAIL = new Path2D('M0-1.25V-1.7');

/** From the bank inward: a colour, and the radius as a share of the pond's plus some world units. */
const RINGS = [
  ['#e9dfae', 1, 1.3],
  ['#d9f3ee', 1, 0.22],
  ['#86d0dc', 1, 0],
  ['#6fc1d8', 0.82, 0],
  ['#60b4d3', 0.55, 0],
] as const;

/** Draws in world units, ring by ring, so that ponds which overlap make one lake. */
export function drawPonds(ctx: Context, ponds: readonly Circle[]): void {
  for (const [color, share, more] of RINGS) {
    const ring = new Path2D();
    for (const { x, z, radius } of ponds) addCircle(ring, x, z, radius * share + more);
    fillShape(ctx, color, ring);
  }
  for (const pond of ponds) decorate(ctx, pond);
}

function decorate(ctx: Context, { x, z, radius }: Circle): void {
  const size = Math.min(1, radius / 7);
  const turn = noise(x, z) * TAU;
  const at = (angle: number, reach: number, draw: () => void): void => {
    ctx.save();
    ctx.translate(x + Math.cos(turn + angle) * radius * reach, z + Math.sin(turn + angle) * radius * reach);
    ctx.scale(size, size);
    draw();
    ctx.restore();
  };
  for (let n = 0; n < 5; n++) {
    const ripple = new Path2D('M-1.2 0q.3.35.6 0q.3.35.6 0q.3.35.6 0');
    at(1.4 + n * 0.95, 0.2 + 0.45 * noise(x, z, n), () => strokeShape(ctx, '#c9edf2', 0.16, ripple));
  }
  [0.76, 0.6, 0.8].forEach((reach, n) =>
    at(n * 0.27, reach, () => {
      ctx.rotate(n * 2.2);
      ctx.scale(0.95 - n * 0.15, 0.95 - n * 0.15);
      fillShape(ctx, '#5fae62', LILY_PAD);
      if (n > 0) return;
      fillOval(ctx, '#ffc9dc', -0.2, 0, 0.45);
      fillOval(ctx, '#fff3b8', -0.2, 0, 0.17);
    }),
  );
  for (const angle of [2.3, 2.45, 2.66, 4.4, 4.56]) {
    at(angle, 0.98, () => {
      strokeShape(ctx, '#4d8a48', 0.15, REEDS);
      strokeShape(ctx, '#8a5c38', 0.3, CATTAIL);
    });
  }
}
