// The C++ game, in JavaScript's terms.
import load from './scenes.js';

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {reach: number}} Click
 * @typedef {{move: Point, acts: boolean, sneaks: boolean}} Controls
 * @typedef {{whiskers: boolean, cones: boolean, paths: boolean, search: boolean}} Overlays
 * @typedef {{name: string, title: string, action: string, canSneak: boolean, hasPlayer: boolean,
 *   opensWithWallTool: boolean, overlays: Overlays, usualCrowd: number, largestCrowd: number,
 *   hasClassicRules: boolean, tunings: string[]}} Scene
 * @typedef {{name: string, kind: 'real' | 'whole' | 'flag' | 'choice', value: number,
 *   usual: number, initial: number, lowest: number, highest: number, choices: string[],
 *   comment: string, unit: string, group: string, groupComment: string, rank: number,
 *   applies: boolean}} Field
 * @typedef {{file: string, code: string}} Mind
 * @typedef {{tick: number, crowd: number, rules: number, autopilot: boolean, agents: number,
 *   rays: number, seconds: number, goal: string, verdict: string, isWin: boolean,
 *   figures: {name: string, count: number}[],
 *   legend: {meaning: string, rgb: number, symbol: string}[]}} Status
 */

export class Game {
  static async load() {
    return new Game(await load());
  }

  /** @param {import('./scenes.js').Scenes} wasm */
  constructor(wasm) {
    /** @private */
    this.wasm = wasm;
    /** @type {Scene[]} */
    this.scenes = this.parsed(wasm._web_scenes());
    this.scene = this.scenes[0];
  }

  /** @param {Scene} scene */
  choose(scene) {
    this.scene = scene;
    this.wasm._web_choose(this.scenes.indexOf(scene));
  }

  /** @param {{crowd: number, rules: number}} setup */
  restart({crowd, rules}) {
    this.wasm._web_restart(crowd, rules);
  }

  /** @param {boolean} isOn */
  setAutopilot(isOn) {
    this.wasm._web_autopilot(isOn);
  }

  /** @param {Controls} controls */
  step({move, acts, sneaks}) {
    this.wasm._web_step(move.x, move.y, acts, sneaks);
  }

  stepBack() {
    this.wasm._web_step_back();
  }

  /** @returns {Status} */
  status() {
    return this.parsed(this.wasm._web_status());
  }

  /**
   * Marks as entry.cpp lays them out, good until the next call into the game.
   * @param {Overlays} overlays
   */
  picture({whiskers, cones, paths, search}) {
    const start = this.wasm._web_picture(whiskers, cones, paths, search) / 4;
    return this.wasm.HEAPF32.subarray(start + 1, start + 1 + this.wasm.HEAPF32[start]);
  }

  /**
   * This and the two for walls return why nothing was done; empty if it was.
   * @param {Click} click
   */
  order({x, y, reach}) {
    return this.wasm.UTF8ToString(this.wasm._web_order(x, y, reach));
  }

  /** @param {Point} from @param {Point} to */
  drawWall(from, to) {
    return this.wasm.UTF8ToString(this.wasm._web_draw_wall(from.x, from.y, to.x, to.y));
  }

  /** @param {Click} click */
  removeWall({x, y, reach}) {
    return this.wasm.UTF8ToString(this.wasm._web_remove_wall(x, y, reach));
  }

  /** @param {Point} corner @param {Point} opposite */
  pick(corner, opposite) {
    this.wasm._web_pick(corner.x, corner.y, opposite.x, opposite.y);
  }

  unpick() {
    this.wasm._web_unpick();
  }

  /** @param {number} tuning */
  uses(tuning) {
    return this.wasm._web_uses_tuning(tuning) !== 0;
  }

  /** @param {number} tuning @returns {Mind} */
  mind(tuning) {
    return this.parsed(this.wasm._web_mind(tuning));
  }

  /** @param {number} tuning @returns {Field[]} */
  fields(tuning) {
    return this.parsed(this.wasm._web_fields(tuning));
  }

  /**
   * @param {number} tuning @param {number} field @param {number} value
   * @returns {string} Why the value was refused; empty if it was not.
   */
  set(tuning, field, value) {
    return this.wasm.UTF8ToString(this.wasm._web_set(tuning, field, value));
  }

  /** @param {number} tuning */
  reset(tuning) {
    this.wasm._web_reset(tuning);
  }

  /** @param {number} tuning */
  asCpp(tuning) {
    return this.wasm.UTF8ToString(this.wasm._web_cpp(tuning));
  }

  /** @private @param {number} text */
  parsed(text) {
    return JSON.parse(this.wasm.UTF8ToString(text));
  }
}
