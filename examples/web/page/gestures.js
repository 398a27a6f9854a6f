// Drags and holds, by mouse, pen or finger alike.

/**
 * Follows one pointer at a time from its press on `target` to its release, wherever it goes.
 * `end` gets no event if the browser broke the drag off.
 * @param {HTMLElement} target
 * @param {{move: (start: PointerEvent, now: PointerEvent) => void,
 *   end: (start: PointerEvent, now?: PointerEvent) => void}} listener
 */
export function onDrag(target, {move, end}) {
  /** @type {PointerEvent | null} */
  let start = null;
  target.addEventListener('contextmenu', event => {
    if (start) event.preventDefault();
  });
  target.addEventListener('pointerdown', event => {
    if (start || event.button !== 0) return;
    target.setPointerCapture(event.pointerId);
    move(start = event, event);
  });
  target.addEventListener('pointermove', event => {
    if (start && start.pointerId === event.pointerId) move(start, event);
  });
  /** @param {PointerEvent} event */
  const finish = event => {
    if (!start || start.pointerId !== event.pointerId) return;
    end(start, event.type === 'pointerup' ? event : undefined);
    start = null;
  };
  target.addEventListener('pointerup', finish);
  target.addEventListener('pointercancel', finish);
}

/**
 * How far a stick is pushed, up to 1, by a pointer that is so many pixels from its middle.
 * @param {number} x @param {number} y
 */
export function stickAt(x, y) {
  const reach = Math.max(Math.hypot(x, y), 40);
  return {x: x / reach, y: y / reach};
}
