// The choice of scene, and all that depends on it. The address keeps up with what is chosen.
import {copy, element, input, make, notify, pressOnly, select} from './dom.js';
import {onSlide} from './gestures.js';
import {follow, linkTo} from './link.js';
import {showMind} from './mind.js';
import {Sliders} from './sliders.js';

export class Panel {
  /** @param {import('./game.js').Game} game @param {import('./tools.js').Tools} tools */
  constructor(game, tools) {
    /** @private */
    this.game = game;
    /** @private */
    this.tools = tools;
    /** @private */
    this.sliders = new Sliders([], () => '');
    element('scenes').append(...game.scenes.map(scene =>
      make('button', {id: `scene-${scene.name}`, onclick: () => this.open(scene)}, scene.title)));
    this.listenToSetup();
    this.listenToConfig();
    for (const page of ['tuning', 'mind']) {
      element(`show-${page}`).onclick = () => this.turnTo(page);
    }
    element('copy-link').onclick = () => {
      this.keepAddress();
      copy(location.href);
    };
    window.addEventListener('hashchange', () => this.followAddress());
    this.followAddress();
  }

  /** @private The index of the config that is open. */
  get tuning() {
    return Number(select('config').value);
  }

  /** @private */
  listenToSetup() {
    const {game} = this;
    // The slider is logarithmic, since a crowd runs from one to thousands.
    input('crowd').oninput = () => {
      const crowd = Math.round(game.scene.largestCrowd ** input('crowd').valueAsNumber);
      element('crowd-size').textContent = String(crowd);
      game.restart({crowd, rules: game.status().rules});
    };
    input('crowd').onchange = () => this.showConfigs();
    onSlide(element('crowd-track'), input('crowd'));
    select('rules').onchange = () => {
      game.restart({crowd: game.status().crowd, rules: select('rules').selectedIndex});
      this.showConfigs();
    };
    element('tuning').addEventListener('change', () => this.keepAddress());
  }

  /** @private */
  listenToConfig() {
    select('config').onchange = () => this.showFields();
    input('filter').oninput = () => this.narrowFields();
    element('copy-cpp').onclick = () => copy(this.game.asCpp(this.tuning));
    element('reset').onclick = () => {
      this.game.reset(this.tuning);
      this.showFields();
      this.keepAddress();
    };
  }

  /** @private @param {import('./game.js').Scene} scene */
  open(scene) {
    this.game.choose(scene);
    notify('');
    this.showScene();
    this.keepAddress();
  }

  /** @private */
  followAddress() {
    notify(follow(this.game, location.hash.slice(1)));
    this.showScene();
  }

  /** @private */
  keepAddress() {
    history.replaceState(null, '', `#${linkTo(this.game)}`);
  }

  /** @private @param {string} page */
  turnTo(page) {
    pressOnly(element(`show-${page}`));
    element('tuning').hidden = page !== 'tuning';
    element('mind').hidden = page !== 'mind';
    element('panel').classList.toggle('wide', page === 'mind');
  }

  /** @private */
  showScene() {
    const {scene} = this.game;
    const {crowd, rules} = this.game.status();
    this.game.setAutopilot(true);
    pressOnly(element(`scene-${scene.name}`));
    this.tools.reset();
    element('key-hint').textContent = [scene.hasPlayer ? 'WASD: move.' : '',
      scene.canSneak ? 'Shift: sneak.' : '',
      scene.action && `Space: ${scene.action.toLowerCase()}.`, 'Escape: unpick.'].join(' ');
    for (const [layer, isUsed] of Object.entries(scene.overlays)) {
      /** @type {HTMLElement} */ (element(layer).parentElement).hidden = !isUsed;
    }
    element('pad').hidden = !scene.hasPlayer;
    Object.assign(element('act'), {textContent: scene.action, hidden: !scene.action});
    element('sneak').hidden = !scene.canSneak;
    input('crowd').valueAsNumber = Math.log(crowd) / Math.log(scene.largestCrowd);
    element('crowd-size').textContent = String(crowd);
    element('rules-field').hidden = !scene.hasClassicRules;
    select('rules').selectedIndex = rules;
    select('config').replaceChildren();
    this.showConfigs();
  }

  /** @private Offers the configs that some agent plays by. The open one stays open if it can. */
  showConfigs() {
    const open = this.tuning;
    const options = this.game.scene.tunings.map((name, index) =>
      new Option(name, String(index), false, index === open));
    select('config').replaceChildren(...options.filter((_, index) => this.game.uses(index)));
    this.showFields();
  }

  /** @private */
  showFields() {
    const {game, tuning} = this;
    const fields = game.fields(tuning);
    this.sliders = new Sliders(fields, (index, value) => {
      const refusal = game.set(tuning, index, value);
      // A flag may switch other fields off, or choose another mind.
      if (fields[index].kind === 'flag') this.narrowFields();
      return refusal;
    });
    element('fields').replaceChildren(...this.sliders.elements);
    this.narrowFields();
  }

  /** @private */
  narrowFields() {
    const {game, tuning} = this;
    element('no-fields').hidden = this.sliders.narrow(game.fields(tuning), input('filter').value);
    showMind(game.mind(tuning));
  }
}
