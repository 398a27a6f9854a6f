// What the player holds down: keys, the thumb stick and buttons.
import {element, isPressed, press} from './dom.js';
import {onDrag, stickAt} from './gestures.js';

const TAKES_TEXT = 'input[type=text], input[type=search], dialog';

/**
 * Whether a key is meant for the control that has the focus.
 * @param {KeyboardEvent} event
 */
function isForControl(event) {
  const target = /** @type {Element} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest(TAKES_TEXT)) return true;
  const isGameKey = /^(Key|Digit|Shift|Escape)/.test(event.code);
  return target !== document.body && !isGameKey;
}

/** Gives the keys back to the game. */
function releaseFocus() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** A control lets go of the focus once it has been used, unless the Tab key is doing the work. */
function releaseFocusAfterUse() {
  let isPointing = false;
  window.addEventListener('pointerdown', () => isPointing = true);
  window.addEventListener('pointerup', () => setTimeout(() => {
    if (!document.activeElement?.closest(`${TAKES_TEXT}, select, pre`)) releaseFocus();
  }));
  window.addEventListener('change', ({target}) => {
    if (isPointing && target instanceof HTMLSelectElement) target.blur();
  });
  window.addEventListener('keydown', ({key, target}) => {
    if (key === 'Tab') isPointing = false;
    const isInBox = target instanceof HTMLInputElement && target.matches(TAKES_TEXT);
    if (isInBox && (key === 'Enter' || key === 'Escape')) releaseFocus();
  });
}

export class Controls {
  /** @param {Map<string, () => void>} shortcuts By the name of their key, in lower case. */
  constructor(shortcuts) {
    this.stick = {x: 0, y: 0};
    /** @private @type {Set<string>} Places on the keyboard, whatever the layout prints there. */
    this.held = new Set();
    /** @private @type {Set<string>} Pressed since the last tick, so that no short tap is lost. */
    this.tapped = new Set();
    this.listenToKeys(shortcuts);
    this.listenToPad();
    releaseFocusAfterUse();
  }

  /** For the next tick. */
  takeRewind() {
    return this.tapped.delete('rewind') || this.held.has('rewind');
  }

  /** For the next tick. @returns {import('./game.js').Controls} */
  take() {
    const any = (/** @type {string[]} */ ...codes) =>
      Number(codes.some(code => this.held.has(code) || this.tapped.has(code)));
    const controls = {
      move: {x: this.stick.x + any('KeyD', 'ArrowRight') - any('KeyA', 'ArrowLeft'),
        y: this.stick.y + any('KeyS', 'ArrowDown') - any('KeyW', 'ArrowUp')},
      acts: any('Space', 'act') > 0,
      sneaks: any('ShiftLeft', 'ShiftRight') > 0 || isPressed(element('sneak')),
    };
    this.tapped.clear();
    return controls;
  }

  /** @private @param {string} code */
  hold(code) {
    this.held.add(code);
    this.tapped.add(code);
  }

  /** @private @param {Map<string, () => void>} shortcuts */
  listenToKeys(shortcuts) {
    const codeOf = (/** @type {KeyboardEvent} */ event) =>
      event.key.toLowerCase() === 'r' ? 'rewind' : event.code;
    window.addEventListener('keydown', event => {
      if (isForControl(event)) return;
      // A list that has the focus would jump to the entry that begins with the letter.
      const isInList = event.target instanceof HTMLSelectElement;
      if (isInList || /^(Space|Arrow)/.test(event.code)) event.preventDefault();
      if (/^Key[WASD]$/.test(event.code)) releaseFocus();
      this.hold(codeOf(event));
      const key = event.code.startsWith('Digit') ? event.code.slice(5) : event.key.toLowerCase();
      const shortcut = shortcuts.get(key);
      if (shortcut && (!event.repeat || key === 'n' || key === 'b')) shortcut();
    });
    window.addEventListener('keyup', event => this.held.delete(codeOf(event)));
    window.addEventListener('blur', () => this.held.clear());
  }

  /** @private */
  listenToPad() {
    for (const id of ['act', 'rewind']) {
      onDrag(element(id), {move: () => this.hold(id), end: () => this.held.delete(id)});
      element(id).onkeydown = ({key}) => {
        if (key === ' ' || key === 'Enter') this.hold(id);
      };
      element(id).onkeyup = element(id).onblur = () => this.held.delete(id);
    }
    element('sneak').onclick = () => press(element('sneak'), !isPressed(element('sneak')));
    const push = (/** @type {number} */ x, /** @type {number} */ y) => {
      this.stick = stickAt(x, y);
      element('knob').style.transform = `translate(${this.stick.x * 30}px,${this.stick.y * 30}px)`;
    };
    onDrag(element('stick'), {
      move: (_, now) => {
        const box = element('stick').getBoundingClientRect();
        push(now.clientX - box.x - box.width / 2, now.clientY - box.y - box.height / 2);
      },
      end: () => push(0, 0),
    });
  }
}
