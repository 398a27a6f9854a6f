// A control for each field of a config, as its field list gives them.
import {make} from './dom.js';
import {onSlide} from './gestures.js';

/** @typedef {import('./game.js').Field} Field */

/** @param {number} value */
const brief = value => String(Number(value.toPrecision(4)));

/**
 * Takes a point or a comma for the decimals. Gives NaN for anything that is not one number.
 * @param {string} text
 */
function numberFrom(text) {
  const plain = text.trim().replace(',', '.');
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : NaN;
}

/**
 * Its controls, the labelled one last, and a way to make them show a value.
 * @param {Field} field @param {(value: number) => void} set @param {(why: string) => void} refuse
 * @returns {{controls: HTMLElement[], show: (value: number) => void}}
 */
function controlsFor(field, set, refuse) {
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
  const track = make('span', {className: 'track'}, slider);
  onSlide(track, slider);
  // A box of type "number" would drop what it does not like, and so read 2,5 as 25. A phone's
  // decimal keypad may have no minus.
  const box = make('input', {type: 'text', className: 'number', autocomplete: 'off',
    inputMode: field.lowest < 0 ? 'text' : 'decimal'});
  box.onchange = () => {
    const value = numberFrom(box.value);
    if (Number.isFinite(value)) set(value);
    else refuse(`“${box.value}” is not a number, such as 2.5`);
  };
  return {
    controls: [track, box],
    show: value => slider.value = box.value = field.kind === 'whole' ? String(value) : brief(value),
  };
}

/**
 * Radians mean little to most people, so they come with degrees.
 * @param {Field} field
 */
function unitOf({unit, value}) {
  if (!unit.startsWith('rad')) return unit;
  return `${unit} = ${Number((value * 180 / Math.PI).toFixed(1))}°${unit.slice('rad'.length)}`;
}

/**
 * @param {Field} field @param {string} label
 * @param {(value: number) => string} set Returns why the value was refused, if it was.
 */
function rowFor(field, label, set) {
  const refusal = make('p', {className: 'refusal'});
  refusal.setAttribute('role', 'alert');
  /** @param {string} why Empty if all is well. */
  const refuse = why => {
    refusal.textContent = why && `${why}. It stays at ${brief(field.value)}.`;
    main.setAttribute('aria-invalid', String(why !== ''));
    if (why) refusal.scrollIntoView({block: 'nearest'});
  };
  const {controls, show} = controlsFor(field, value => {
    const why = set(value);
    refuse(why);
    if (!why) accept(value);
  }, refuse);
  const main = Object.assign(controls[controls.length - 1], {id: `field-${field.name}`});
  const comment = make('p', {className: 'comment', id: `comment-${field.name}`}, field.comment);
  main.setAttribute('aria-describedby', comment.id);
  const title = `${field.name}: ${brief(field.usual)} by default`;
  const unit = make('span', {className: 'unit'});
  const row = make('div', {className: 'field'},
      make('label', {htmlFor: main.id, title}, label, ' ', unit), ...controls, comment, refusal);
  /** @param {number} value */
  const accept = value => {
    field.value = value;
    show(value);
    unit.textContent = unitOf(field);
    row.classList.toggle('changed', Math.fround(value) !== Math.fround(field.usual));
  };
  accept(field.value);
  return row;
}

/** The main fields, the agent's own, and then a folding group for each of its parts. */
export class Sliders {
  /** @param {Field[]} fields @param {(index: number, value: number) => string} set */
  constructor(fields, set) {
    const main = make('div');
    /** @private @type {Map<string, HTMLElement>} */
    this.groups = new Map([['', make('div')]]);
    /** @private */
    this.rows = fields.map((field, index) => {
      const hasFullName = field.rank > 0 || !field.group;
      const label = hasFullName ? field.name : field.name.slice(field.group.length + 1);
      const row = rowFor(field, label, value => set(index, value));
      if (field.rank === 0) this.groupOf(field).append(row);
      return row;
    });
    main.append(...fields.filter(field => field.rank > 0).sort((a, b) => a.rank - b.rank)
        .map(field => this.rows[fields.indexOf(field)]));
    this.elements = [main, ...this.groups.values()];
  }

  /**
   * Shows the fields that apply, and that have every word of the filter in their name or comment.
   * @param {Field[]} fields As they are now.
   * @param {string} filter
   * @returns {boolean} Whether there are any.
   */
  narrow(fields, filter) {
    const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
    fields.forEach(({name, comment, applies}, index) => {
      const text = `${name} ${comment}`.toLowerCase();
      this.rows[index].hidden = !applies || !words.every(word => text.includes(word));
    });
    for (const group of this.elements) {
      group.hidden = !group.querySelector('.field:not([hidden])');
      if (words.length > 0 && group instanceof HTMLDetailsElement) group.open = true;
    }
    return this.rows.some(row => !row.hidden);
  }

  /** @private @param {Field} field */
  groupOf({group, groupComment}) {
    const found = this.groups.get(group) || make('details', {open: true},
        make('summary', {}, group, ' ', make('span', {className: 'comment'}, groupComment)));
    this.groups.set(group, found);
    return found;
  }
}
