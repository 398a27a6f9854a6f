// The choice of scene, and all that depends on it. The address keeps up with what is chosen.
import {copy, element, input, make, notify, pressOnly, select} from './dom.js';
import {follow, linkTo} from './link.js';
import {showMind} from './mind.js';
import {slidersFor} from './sliders.js';

const CLASSIC_RULES = 2;

export class Panel {
  /** @param {import('./game.js').Game} game @param {import('./mind.js').Minds} minds */
  constructor(game, minds) {
    /** @private */
    this.game = game;
    /** @private */
    this.minds = minds;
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

  /** @private */
  listenToSetup() {
    const {game} = this;
    // The slider is logarithmic, since a crowd runs from one to a thousand.
    input('crowd').oninput = () => {
      const crowd = Math.round(game.scene.largestCrowd ** input('crowd').valueAsNumber);
      element('crowd-size').textContent = String(crowd);
      game.restart({crowd, rules: game.status().rules});
    };
    select('rules').onchange = () => {
      game.restart({crowd: game.status().crowd, rules: select('rules').selectedIndex});
      this.showScene();
    };
    element('tuning').addEventListener('change', () => this.keepAddress());
  }

  /** @private */
  listenToConfig() {
    select('config').onchange = () => this.showFields();
    element('copy-cpp').onclick = () => copy(this.game.asCpp(select('config').selectedIndex));
    element('reset').onclick = () => {
      this.game.reset(select('config').selectedIndex);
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
    element('help').textContent = scene.help;
    element('key-hint').textContent = ['WASD: move.', scene.canSneak ? 'Shift: sneak.' : '',
      scene.action && `Space: ${scene.action.toLowerCase()}.`].join(' ');
    Object.assign(element('act'), {textContent: scene.action, hidden: !scene.action});
    element('sneak').hidden = !scene.canSneak;
    input('crowd').valueAsNumber = Math.log(crowd) / Math.log(scene.largestCrowd);
    element('crowd-size').textContent = String(crowd);
    element('rules-field').hidden = !scene.hasClassicRules;
    select('rules').selectedIndex = rules;
    select('config').replaceChildren(...scene.tunings.map(name => new Option(name)));
    select('config').selectedIndex = rules === CLASSIC_RULES ? 1 : 0;
    this.showFields();
    showMind(this.minds[scene.name]);
  }

  /** @private */
  showFields() {
    const tuning = select('config').selectedIndex;
    element('fields').replaceChildren(...slidersFor(this.game.fields(tuning),
        (field, value) => this.game.set(tuning, field, value)));
  }
}
