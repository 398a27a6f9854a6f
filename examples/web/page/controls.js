// What the player holds down: keys, the thumb stick and buttons.
import {element, isPressed, press} from './dom.js';
import {onDrag, stickAt} from './gestures.js';

/**
 * Whether a key is meant for the control that has the focus.
 * @param {KeyboardEvent} event
 */
function isForControl(event) {
  const target = /** @type {Element} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey) return true;
  if (target.closest('input[type=number], select, dialog')) return true;
  return target !== document.body && /^(Space|Arrow)/.test(event.code);
}

/** A control that was clicked gives the focus up, so that Space and the arrows go on playing. */
function releaseFocus() {
  const focus = document.activeElement;
  if (focus instanceof HTMLElement && !focus.closest('input[type=number], select, dialog, pre')) {
    focus.blur();
  }
}

export class Controls {
  /** @param {Map<string, () => void>} shortcuts By the letter or digit of their key. */
  constructor(shortcuts) {
    this.stick = {x: 0, y: 0};
    /** @private @type {Set<string>} Places on the keyboard, whatever the layout prints there. */
    this.held = new Set();
    /** @private @type {Set<string>} Pressed since the last tick, so that no short tap is lost. */
    this.tapped = new Set();
    this.listenToKeys(shortcuts);
    this.listenToPad();
  }

  get rewinds() {
    return this.held.has('rewind');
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
      if (/^(Space|Arrow)/.test(event.code)) event.preventDefault();
      this.hold(codeOf(event));
      const key = event.code.startsWith('Digit') ? event.code.slice(5) : event.key.toLowerCase();
      const shortcut = shortcuts.get(key);
      if (shortcut && (!event.repeat || key === 'n' || key === 'b')) shortcut();
    });
    window.addEventListener('keyup', event => this.held.delete(codeOf(event)));
    window.addEventListener('blur', () => this.held.clear());
    window.addEventListener('pointerup', () => setTimeout(releaseFocus));
  }

  /** @private */
  listenToPad() {
    for (const id of ['act', 'rewind']) {
      onDrag(element(id), {move: () => this.hold(id), end: () => this.held.delete(id)});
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
