// A scene and its tuning as the part of an address after the #, such as
// scene=stealth&crowd=5&guards.motor.top_speed=3

/** @typedef {import('./game.js').Game} Game */

/**
 * Names only what differs from the scene's own setup.
 * @param {Game} game
 */
export function linkTo(game) {
  const {crowd, rules} = game.status();
  const link = new URLSearchParams({scene: game.scene.name});
  if (crowd !== game.scene.usualCrowd) link.set('crowd', String(crowd));
  if (rules !== 0) link.set('rules', String(rules));
  game.scene.tunings.forEach((tuning, index) => {
    for (const {name, value, initial} of game.fields(index)) {
      if (value !== initial) link.set(`${tuning}.${name}`, String(value));
    }
  });
  return link.toString();
}

/** @param {string} text */
const quoted = text => `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;

/** @param {string} name @param {string} text */
function numberIn(name, text) {
  if (text.trim() !== '' && Number.isFinite(Number(text))) return Number(text);
  throw new RangeError(`${name} is ${quoted(text)}, but must be a number`);
}

/**
 * Takes a whole number out of the link, or gives `usual` if it has none.
 * @param {URLSearchParams} link @param {string} name
 * @param {number} lowest @param {number} highest @param {number} usual
 */
function takeCount(link, name, lowest, highest, usual) {
  const text = link.get(name);
  link.delete(name);
  const count = text === null ? usual : numberIn(name, text);
  if (Number.isInteger(count) && count >= lowest && count <= highest) return count;
  throw new RangeError(
      `${name} is ${count}, but must be a whole number from ${lowest} to ${highest}`);
}

/** @param {Game} game @param {URLSearchParams} link */
function setFields(game, link) {
  const known = new Map(game.scene.tunings.flatMap((name, tuning) =>
    game.fields(tuning).map((field, index) => [`${name}.${field.name}`, {tuning, index}])));
  let edits = [...new Map(link)].map(([name, text]) => {
    const field = known.get(name);
    if (!field) throw new RangeError(`this scene has no field ${quoted(name)}`);
    const value = numberIn(name, text);
    return () => game.set(field.tuning, field.index, value);
  });
  // One field's range may depend on another, so a refused edit is tried again after the rest.
  while (edits.length > 0) {
    const refused = edits.filter(edit => edit() !== '');
    if (refused.length === edits.length) throw new RangeError(refused[0]());
    edits = refused;
  }
}

/**
 * Opens what a link says. If any of it is bad, its scene (or else the first) opens untuned.
 * @param {Game} game @param {string} text
 * @returns {string} What was wrong with it; empty if nothing.
 */
export function follow(game, text) {
  const link = new URLSearchParams(text);
  const name = link.get('scene') || game.scenes[0].name;
  link.delete('scene');
  const scene = game.scenes.find(one => one.name === name);
  const untune = () => game.scene.tunings.forEach((_, tuning) => game.reset(tuning));
  game.choose(scene || game.scenes[0]);
  untune();
  try {
    if (!scene) throw new RangeError(`there is no scene ${quoted(name)}`);
    const crowd = takeCount(link, 'crowd', 1, scene.largestCrowd, scene.usualCrowd);
    const rules = takeCount(link, 'rules', 0, scene.hasClassicRules ? 2 : 0, 0);
    setFields(game, link);
    game.restart({crowd, rules});
    return '';
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    untune();
    game.choose(game.scene);
    return `This link is broken: ${error.message}. Showing the usual ${game.scene.title} instead.`;
  }
}
