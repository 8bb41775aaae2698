import { boundsOf, isBox, rectangle, type Shape } from './level.ts';

type Box = ReturnType<typeof boundsOf> & { readonly shape: Shape; readonly kind: string };
type Side = keyof ReturnType<typeof boundsOf>;

/** Joins each box to the one that ends where it starts. Tiles come row by row, so that one came earlier. */
function joinAlong(boxes: readonly Box[], start: Side, end: Side, across: readonly Side[]): Box[] {
  const byEnd = new Map<string, Box>();
  return boxes.filter((box) => {
    const keyAt = (side: Side): string => [box.kind, ...[side, ...across].map((s) => box[s].toFixed(5))].join();
    const earlier = byEnd.get(keyAt(start));
    byEnd.delete(keyAt(start));
    byEnd.set(keyAt(end), earlier ?? box);
    if (earlier) earlier[end] = box[end];
    return !earlier;
  });
}

/** Makes one rectangle of those that lie side by side on a layer and are alike, such as the tiles of a fence. */
export function joinBoxes(shapes: readonly Shape[]): Shape[] {
  const isJoinable = (shape: Shape): boolean => ['solid', 'water', 'door'].includes(shape.role) && isBox(shape);
  const boxes = shapes.filter(isJoinable).map((shape) => ({
    ...boundsOf(shape.points),
    shape,
    kind: JSON.stringify([shape.origin, shape.role, shape.properties]),
  }));
  const joined = joinAlong(joinAlong(boxes, 'left', 'right', ['top', 'bottom']), 'top', 'bottom', ['left', 'right']);
  return [
    ...joined.map(({ shape, left, top, right, bottom }) => ({ ...shape, points: rectangle(left, top, right, bottom) })),
    ...shapes.filter((shape) => !isJoinable(shape)),
  ];
}
