// Things. Each is drawn about the origin, and covers a circle of radius 1.
import { addCircle, fillOval, fillShape, INK, mix, SHADOW, strokeShape, type Context } from './paint.ts';

const BERRIES = new Path2D();
addCircle(BERRIES, -0.45, 0.25, 0.48);
addCircle(BERRIES, 0.45, 0.25, 0.48);
addCircle(BERRIES, 0, -0.4, 0.48);

/** A word in a thing's name, its outline, and its highlights. The last suits any name. */
const SHAPES = [
  [/berr|food|fruit/i, BERRIES, new Path2D('M-.6.1h.01M.3.1h.01M-.15-.55h.01')],
  [
    /wood|log/i,
    new Path2D('M-1 .1L.7-.6A.38.38 0 0 1 1 .1L-.7.8A.38.38 0 0 1-1 .1Z'),
    new Path2D('M-.78.43h.01M-.2.1L.55-.2'),
  ],
  [/stone|rock/i, new Path2D('M-.9.6L-.7-.2L-.1-.65L.6-.35L.9.6Z'), new Path2D('M-.45-.05L-.08-.33')],
  [
    /herb|plant|sprout/i,
    new Path2D('M0 .8C-.8.6-1 0-1-.4Q-.5-.35-.3-.05Q-.35-.7 0-1.05Q.35-.7.3-.05Q.5-.35 1-.4C1 0 .8.6 0 .8Z'),
    new Path2D('M0 .45V-.4'),
  ],
  [/(?:)/, new Path2D('M0-1L.8 0L0 1L-.8 0Z'), new Path2D('M-.35 0L0-.45')],
] as const;

/** Draws in the colour that a plugin declares, and in a shape that the thing's name suggests. */
export function painterOf(type: string, color: string): (ctx: Context) => void {
  const name = type.slice(type.indexOf('.') + 1);
  const [, outline, highlights] = SHAPES.find(([word]) => word.test(name))!;
  const dark = mix(color, INK, 0.55);
  return (ctx) => {
    fillOval(ctx, SHADOW, 0.1, 0.7, 1, 0.35);
    strokeShape(ctx, dark, 0.3, outline);
    fillShape(ctx, color, outline);
    strokeShape(ctx, 'rgb(255 255 255 / 65%)', 0.22, highlights);
  };
}
