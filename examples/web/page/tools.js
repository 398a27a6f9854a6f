// What a click or a drag on the stage does.
import {element, notify, pressOnly} from './dom.js';
import {CLICK_SLACK, onDrag, stickAt} from './gestures.js';

/**
 * @typedef {import('./game.js').Point} Point
 * @typedef {'order' | 'draw' | 'remove'} Tool
 * @typedef {{does: 'steer' | 'pick' | 'draw', from: Point, to: Point}} Drag
 */

/** @type {Tool[]} */
const TOOLS = ['order', 'draw', 'remove'];

/** @param {Tool} tool @param {import('./game.js').Scene} scene */
function hintFor(tool, {hasPlayer}) {
  const wall = hasPlayer ? 'wall' : 'barricade';
  const click = matchMedia('(pointer: coarse)').matches ? 'Tap' : 'Click';
  if (tool === 'draw') return `Drag to draw a ${wall}.`;
  if (tool === 'remove') return `${click} a ${wall} that you drew to remove it.`;
  return hasPlayer ? `${click} an agent to pick it, then a place to send it there.` :
    `Drag a box to pick soldiers. ${click} a place, and they fight their way there.`;
}

export class Tools {
  /**
   * @param {import('./game.js').Game} game
   * @param {import('./stage.js').Stage} stage
   * @param {import('./controls.js').Controls} controls
   */
  constructor(game, stage, controls) {
    /** @private */
    this.game = game;
    /** @private @type {Tool} */
    this.tool = 'order';
    /** @type {Drag | null} The one that is under way. */
    this.drag = null;
    for (const tool of TOOLS) element(`tool-${tool}`).onclick = () => this.choose(tool);

    onDrag(stage.canvas, {
      move: (start, now) => {
        const [x, y] = [now.clientX - start.clientX, now.clientY - start.clientY];
        const does = this.meaningOfDrag(start.pointerType);
        if (!does || (!this.drag && Math.hypot(x, y) < CLICK_SLACK)) return;
        this.drag = {does, from: stage.pointAt(start), to: stage.pointAt(now)};
        if (does === 'steer') controls.stick = stickAt(x, y);
      },
      end: (start, now) => {
        const isClick = now !== undefined && !this.drag &&
            Math.hypot(now.clientX - start.clientX, now.clientY - start.clientY) < 2 * CLICK_SLACK;
        if (now && isClick) this.click(stage.pointAt(now));
        if (now && this.drag) this.finish({...this.drag, to: stage.pointAt(now)});
        if (this.drag?.does === 'steer') controls.stick = {x: 0, y: 0};
        this.drag = null;
      },
    });
  }

  /** Takes up the tool that the game's scene opens with. */
  reset() {
    this.choose(this.game.scene.opensWithWallTool ? 'draw' : 'order');
  }

  /** @private @param {Tool} tool */
  choose(tool) {
    this.tool = tool;
    pressOnly(element(`tool-${tool}`));
    element('tool-hint').textContent = hintFor(tool, this.game.scene);
    element('stage').classList.toggle('takes-swipes', this.meaningOfDrag('touch') !== null);
  }

  /**
   * A finger has the thumb stick to steer with, so its drag is left to scroll the page.
   * @private @param {string} pointerType
   * @returns {Drag['does'] | null}
   */
  meaningOfDrag(pointerType) {
    if (this.tool !== 'order') return this.tool === 'draw' ? 'draw' : null;
    if (!this.game.scene.hasPlayer) return 'pick';
    return pointerType === 'touch' ? null : 'steer';
  }

  /** @private @param {import('./game.js').Click} at */
  click(at) {
    if (this.tool === 'draw') notify('Drag to draw, or take the Order tool to pick an agent.');
    else notify(this.tool === 'order' ? this.game.order(at) : this.game.removeWall(at));
  }

  /** @private @param {Drag} drag */
  finish({does, from, to}) {
    if (does === 'draw') notify(this.game.drawWall(from, to));
    if (does === 'pick') this.game.pick(from, to);
  }
}
