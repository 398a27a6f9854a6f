// Shows the code of a mind, which the build cuts out of the source.
import {element, make} from './dom.js';

const KEYWORDS = 'auto|bool|case|class|const|constexpr|default|else|float|for|if|int|private|' +
    'requires|return|static|struct|switch|template|typename|using|void|while';
const TOKENS = Object.entries({
  comment: '//.*',
  literal: '"[^"]*"|\\b\\d[\\w.]*|\\b(?:true|false|nullptr)\\b',
  keyword: `\\b(?:${KEYWORDS})\\b`,
  type: '\\b[A-Z]\\w*',
});
const ANY_TOKEN = new RegExp(TOKENS.map(([, pattern]) => `(${pattern})`).join('|'));

/** @param {import('./game.js').Mind} mind */
export function showMind({file, code}) {
  // Splitting gives plain text, then a place for each kind of token, and so on.
  const pieces = code.split(ANY_TOKEN).flatMap((text, index) => {
    const kind = index % (TOKENS.length + 1);
    return text ? [kind === 0 ? text : make('span', {className: TOKENS[kind - 1][0]}, text)] : [];
  });
  element('mind-file').textContent = file;
  element('mind-code').replaceChildren(...pieces);
}
