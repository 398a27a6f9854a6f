// Drags and holds, by mouse, pen or finger alike.

export const CLICK_SLACK = 8;  // pixels that a pointer may stray without dragging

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
 * Works a slider from the element round it. The browser's own would move as soon as a finger
 * touched it, even one that only came to scroll.
 * @param {HTMLElement} track @param {HTMLInputElement} slider
 */
export function onSlide(track, slider) {
  const THUMB = 14;  // pixels, as in style.css
  let isSliding = false;
  /** @param {PointerEvent} event */
  const slideTo = ({clientX}) => {
    const box = slider.getBoundingClientRect();
    const share = (clientX - box.x - THUMB / 2) / (box.width - THUMB);
    slider.valueAsNumber = Number(slider.min) + share * (Number(slider.max) - Number(slider.min));
    slider.dispatchEvent(new Event('input', {bubbles: true}));
    isSliding = true;
  };
  onDrag(track, {
    move: (start, now) => {
      const [x, y] = [now.clientX - start.clientX, now.clientY - start.clientY].map(Math.abs);
      if (isSliding || start.pointerType !== 'touch' || x > Math.max(y, CLICK_SLACK)) slideTo(now);
    },
    end: (start, now) => {
      if (now && !isSliding && Math.abs(now.clientY - start.clientY) < CLICK_SLACK) slideTo(now);
      if (isSliding) slider.dispatchEvent(new Event('change', {bubbles: true}));
      isSliding = false;
    },
  });
}

/**
 * How far a stick is pushed, up to 1, by a pointer that is so many pixels from its middle.
 * @param {number} x @param {number} y
 */
export function stickAt(x, y) {
  const reach = Math.max(Math.hypot(x, y), 40);
  return {x: x / reach, y: y / reach};
}
