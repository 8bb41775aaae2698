// Mouse, pen and touch on the map: drag, pinch, wheel, tap and right click.

/** CSS pixels from the map's top left corner. */
export interface Place {
  readonly x: number;
  readonly y: number;
}

/** A drag that draws, instead of panning. It ends or is cancelled. */
export interface Drag<At> {
  move(to: At): void;
  end(): void;
  cancel(): void;
}

export interface GestureHandlers {
  /** `isPinch` if it is only the drift of two fingers that zoom. */
  pan(byX: number, byY: number, isPinch: boolean): void;
  zoom(factor: number, x: number, y: number): void;
  tap(place: Place): void;
  /** A right click, or on most touch screens a long press. */
  secondaryTap(place: Place): void;
  /** Takes a drag of one finger or of the main button, or leaves it to pan. */
  startDrag?(from: Place): Drag<Place> | undefined;
}

/** A press that moves fewer pixels than this is a tap. A finger rolls as it lands. */
const SLOP = { mouse: 6, touch: 14 };
const PIXELS_A_LINE = 30;

export function watchGestures(map: HTMLElement, handlers: GestureHandlers): void {
  const pointers = new Map<number, Place>();
  let isTap = false;
  /** Until the last finger has lifted, since two never lift at once. */
  let isPinch = false;
  let drag: Drag<Place> | undefined;

  const placeOf = ({ clientX, clientY }: MouseEvent): Place => {
    const { left, top } = map.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const stopDrag = (how: 'end' | 'cancel'): void => {
    drag?.[how]();
    drag = undefined;
  };

  map.addEventListener('pointerdown', (event) => {
    if (event.button === 2) return;
    stopDrag('cancel');
    map.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, placeOf(event));
    isPinch = pointers.size > 1;
    isTap = !isPinch && event.button === 0;
  });

  map.addEventListener('pointermove', (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = placeOf(event);
    const slop = event.pointerType === 'mouse' ? SLOP.mouse : SLOP.touch;
    if (isTap && Math.hypot(to.x - from.x, to.y - from.y) < slop) return;
    if (isTap) drag = handlers.startDrag?.(from);
    isTap = false;
    pointers.set(event.pointerId, to);
    if (drag) return drag.move(to);
    const other = [...pointers.values()].find((place) => place !== to);
    if (!other) return handlers.pan(to.x - from.x, to.y - from.y, isPinch);
    const spread = ({ x, y }: Place): number => Math.max(1, Math.hypot(x - other.x, y - other.y));
    handlers.zoom(spread(to) / spread(from), (from.x + other.x) / 2, (from.y + other.y) / 2);
    handlers.pan((to.x - from.x) / 2, (to.y - from.y) / 2, true);
  });

  map.addEventListener('pointerup', ({ pointerId }) => {
    const place = pointers.get(pointerId);
    pointers.delete(pointerId);
    if (place && isTap) handlers.tap(place);
    stopDrag('end');
  });
  map.addEventListener('pointercancel', ({ pointerId }) => {
    pointers.delete(pointerId);
    stopDrag('cancel');
  });

  map.addEventListener('contextmenu', (event) => {
    event.preventDefault();
    // The menu's press may never report its end.
    pointers.clear();
    stopDrag('cancel');
    handlers.secondaryTap(placeOf(event));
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
