// Mouse, pen and touch on the map: drag, pinch, wheel, tap and right click.

/** All in CSS pixels from the map's top left corner. */
export interface GestureHandlers {
  pan(byX: number, byY: number): void;
  zoom(factor: number, x: number, y: number): void;
  tap(x: number, y: number): void;
  /** A right click, or on most touch screens a long press. */
  secondaryTap(x: number, y: number): void;
}

/** A press that moves fewer pixels than this is a tap. */
const SLOP = 6;
const PIXELS_A_LINE = 30;

export function watchGestures(map: HTMLElement, handlers: GestureHandlers): void {
  const pointers = new Map<number, { x: number; y: number }>();
  let isTap = false;

  const placeOf = ({ clientX, clientY }: MouseEvent): { x: number; y: number } => {
    const { left, top } = map.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };

  map.addEventListener('pointerdown', (event) => {
    if (event.button === 2) return;
    map.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, placeOf(event));
    isTap = pointers.size === 1 && event.button === 0;
  });

  map.addEventListener('pointermove', (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = placeOf(event);
    if (isTap && Math.hypot(to.x - from.x, to.y - from.y) < SLOP) return;
    isTap = false;
    pointers.set(event.pointerId, to);
    const other = [...pointers.values()].find((place) => place !== to);
    if (!other) return handlers.pan(to.x - from.x, to.y - from.y);
    const spread = ({ x, y }: typeof to): number => Math.max(1, Math.hypot(x - other.x, y - other.y));
    handlers.zoom(spread(to) / spread(from), (from.x + other.x) / 2, (from.y + other.y) / 2);
    handlers.pan((to.x - from.x) / 2, (to.y - from.y) / 2);
  });

  map.addEventListener('pointerup', (event) => {
    const { x, y } = placeOf(event);
    if (pointers.delete(event.pointerId) && isTap) handlers.tap(x, y);
  });
  map.addEventListener('pointercancel', ({ pointerId }) => pointers.delete(pointerId));

  map.addEventListener('contextmenu', (event) => {
    event.preventDefault();
    // The menu's press may never report its end.
    pointers.clear();
    const { x, y } = placeOf(event);
    handlers.secondaryTap(x, y);
  });

  map.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_A_LINE);
      const { x, y } = placeOf(event);
      // A pinch on a touchpad arrives as small turns of the wheel with Ctrl.
      handlers.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0018)), x, y);
    },
    { passive: false },
  );
}
