// A control for each field of a config, as its field list gives them.
import {make} from './dom.js';

/** @typedef {import('./game.js').Field} Field */

/** @param {number} value */
const brief = value => String(Number(value.toPrecision(4)));

/**
 * Its controls, the labelled one last, and a way to make them show a value.
 * @param {Field} field @param {(value: number) => void} set
 * @returns {{controls: HTMLElement[], show: (value: number) => void}}
 */
function controlsFor(field, set) {
  if (field.kind === 'flag') {
    const box = make('input', {type: 'checkbox'});
    box.onchange = () => set(Number(box.checked));
    return {controls: [box], show: value => box.checked = value !== 0};
  }
  if (field.kind === 'choice') {
    const options = field.choices.map(choice => new Option(choice.replace(/.*::/, '')));
    const list = make('select', {}, ...options);
    list.onchange = () => set(list.selectedIndex);
    return {controls: [list], show: value => list.selectedIndex = value};
  }
  const slider = make('input', {
    type: 'range',
    min: String(field.lowest),
    max: String(field.highest),
    step: field.kind === 'whole' ? '1' : 'any',
    oninput: () => {
      const rounded = Number(slider.valueAsNumber.toPrecision(field.kind === 'whole' ? 15 : 3));
      set(Math.min(Math.max(rounded, field.lowest), field.highest));
    },
  });
  slider.setAttribute('aria-label', field.name);
  const box = make('input', {type: 'number', step: 'any'});
  box.onchange = () => set(box.valueAsNumber);
  return {
    controls: [slider, box],
    show: value => slider.value = box.value = field.kind === 'whole' ? String(value) : brief(value),
  };
}

/**
 * @param {Field} field @param {string} label
 * @param {(value: number) => string} set Returns why the value was refused, if it was.
 */
function rowFor(field, label, set) {
  const refusal = make('p', {className: 'refusal'});
  refusal.setAttribute('role', 'alert');
  const {controls, show} = controlsFor(field, value => {
    const why = Number.isNaN(value) ? `${field.name} must be a number` : set(value);
    refusal.textContent = why && `${why}. It stays at ${brief(field.value)}.`;
    main.setAttribute('aria-invalid', String(why !== ''));
    if (why) refusal.scrollIntoView({block: 'nearest'});
    else accept(value);
  });
  const main = Object.assign(controls[controls.length - 1], {id: `field-${field.name}`});
  const title = `${field.name}: ${brief(field.usual)} by default`;
  const row = make('div', {className: 'field'},
      make('label', {htmlFor: main.id, title}, label), ...controls, refusal);
  /** @param {number} value */
  const accept = value => {
    field.value = value;
    show(value);
    row.classList.toggle('changed', Math.fround(value) !== Math.fround(field.usual));
  };
  accept(field.value);
  return row;
}

/**
 * The agent's own fields, then a folding group for each of its parts.
 * @param {Field[]} fields @param {(index: number, value: number) => string} set
 */
export function slidersFor(fields, set) {
  const own = make('div');
  /** @type {Map<string, HTMLElement>} */
  const groups = new Map([['', own]]);
  fields.forEach((field, index) => {
    const dot = field.name.indexOf('.');
    const name = field.name.slice(0, Math.max(dot, 0));
    const group = groups.get(name) || make('details', {open: true}, make('summary', {}, name));
    groups.set(name, group);
    group.append(rowFor(field, field.name.slice(dot + 1), value => set(index, value)));
  });
  return [...groups.values()];
}
