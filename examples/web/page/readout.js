// The figures that change while a scene plays.
import {colour, element, input, make} from './dom.js';

/** @type {Map<string, string>} */
const shown = new Map();

/**
 * Rebuilds an element only when what it shows has changed.
 * @template Item
 * @param {string} id @param {Item[]} items @param {(item: Item) => Node | string} nodeOf
 */
function fill(id, items, nodeOf) {
  const key = JSON.stringify(items);
  if (shown.get(id) !== key) element(id).replaceChildren(...items.map(nodeOf));
  shown.set(id, key);
}

/** @param {number} seconds */
function microseconds(seconds) {
  const count = seconds * 1e6;
  return count.toFixed(count < 10 ? 1 : 0);
}

/** @param {import('./game.js').Status} status */
export function showStatus(status) {
  const {tick, agents, rays, seconds, goal, verdict, isWin, figures, legend, autopilot} = status;
  const isTimed = agents > 0;
  fill('help', [goal], String);
  fill('verdict', verdict ? [verdict, 'A fresh try starts in a moment.'] : [],
      text => make('span', {}, text));
  element('verdict').classList.toggle('win', isWin);
  fill('tick', [tick], String);
  fill('cost-tick', [isTimed ? microseconds(seconds) : '–'], String);
  fill('cost-agent', [isTimed ? microseconds(seconds / agents) : '–'], String);
  fill('cost-rays', [rays || '–'], String);
  fill('figures', figures, ({name, count}) => make('li', {}, name, make('b', {}, String(count))));
  fill('legend', legend, ({meaning, rgb, symbol}) => {
    const sign = make('i', {className: symbol});
    sign.style.color = colour(rgb);
    return make('li', {}, sign, meaning);
  });
  input('autopilot').checked = autopilot;
}
