// Joins the parts of the page, and keeps the game to real time.
import {Controls} from './controls.js';
import {element, input, isPressed, press} from './dom.js';
import {Game} from './game.js';
import {Panel} from './panel.js';
import {showStatus} from './readout.js';
import {Stage} from './stage.js';
import {Tools} from './tools.js';

const TICK = 1000 / 60;  // ms

/**
 * All but Escape click a control.
 * @param {Game} game
 */
function shortcutsFor(game) {
  const ids = {p: 'pause', n: 'step', b: 'back', x: 'restart', t: 'autopilot', k: 'copy-cpp'};
  const scenes = game.scenes.map((scene, index) => [String(index + 1), `scene-${scene.name}`]);
  const shortcuts = new Map([...Object.entries(ids), ...scenes].map(([key, id]) =>
    [key, () => element(id).click()]));
  return shortcuts.set('escape', () => game.unpick());
}

/** @param {Game} game @param {Controls} controls */
function listenToClock(game, controls) {
  const pause = element('pause');
  pause.onclick = () => press(pause, !isPressed(pause));
  element('step').onclick = () => {
    press(pause, true);
    game.step(controls.take());
  };
  element('back').onclick = () => {
    press(pause, true);
    game.stepBack();
  };
  element('restart').onclick = () => game.restart(game.status());
  input('autopilot').onchange = () => game.setAutopilot(input('autopilot').checked);
}

/** @param {unknown} error */
function giveUp(error) {
  element('help').textContent = `The playground has stopped: ${error}`;
  throw error;
}

async function play() {
  const game = await Game.load();
  const stage = new Stage(/** @type {HTMLCanvasElement} */ (element('stage')));
  const controls = new Controls(shortcutsFor(game));
  const tools = new Tools(game, stage, controls);
  new Panel(game, tools);
  listenToClock(game, controls);

  for (let due = 0; ;) {
    const now = await new Promise(requestAnimationFrame);
    // If ticks cost too much the game slows down, and the page stays alive.
    const deadline = performance.now() + 2 * TICK;
    due = Math.max(due, now - 6 * TICK);
    for (; due <= now && performance.now() < deadline; due += TICK) {
      if (controls.takeRewind()) game.stepBack();
      else if (!isPressed(element('pause'))) game.step(controls.take());
    }
    const overlays = {whiskers: input('whiskers').checked, cones: input('cones').checked,
      paths: input('paths').checked, search: input('search').checked};
    stage.show(game.picture(overlays), tools.drag);
    showStatus(game.status());
  }
}

play().catch(giveUp);
