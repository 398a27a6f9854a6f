// Small helpers for the page. Text only ever enters it as text nodes.

/** @param {string} id */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export const input = id => /** @type {HTMLInputElement} */ (element(id));

/** @param {string} id */
export const select = id => /** @type {HTMLSelectElement} */ (element(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {Element} button @param {boolean} isPressed */
export function press(button, isPressed) {
  button.setAttribute('aria-pressed', String(isPressed));
}

/** @param {Element} button */
export const isPressed = button => button.getAttribute('aria-pressed') === 'true';

/**
 * Leaves its siblings unpressed.
 * @param {Element} button
 */
export function pressOnly(button) {
  for (const other of /** @type {Element} */ (button.parentElement).children) {
    press(other, other === button);
  }
}

/** @param {number} rgb @param {number} opacity */
export const colour = (rgb, opacity = 1) =>
  `rgba(${rgb >> 16},${(rgb >> 8) & 255},${rgb & 255},${opacity.toFixed(3)})`;

let noticeTimer = 0;

/**
 * Shows a message over the stage for a while; an empty one clears it.
 * @param {string} message
 */
export function notify(message) {
  element('notice').textContent = message;
  clearTimeout(noticeTimer);
  if (message) noticeTimer = setTimeout(() => notify(''), 4000 + 80 * message.length);
}

/**
 * Shows the text as well, since a page served by plain HTTP has no clipboard.
 * @param {string} text
 */
export async function copy(text) {
  let title = 'Copied to the clipboard.';
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    title = 'The browser keeps its clipboard from this page. Copy the text from here.';
  }
  const dialog = /** @type {HTMLDialogElement} */ (element('copied'));
  element('copied-title').textContent = title;
  element('copied-text').textContent = text;
  element('copied-close').onclick = () => dialog.close();
  if (!dialog.open) dialog.showModal();
}
