// What a click or a drag on the stage does.
import {element, notify, pressOnly} from './dom.js';
import {onDrag, stickAt} from './gestures.js';

/** @typedef {import('./game.js').Point} Point */

const HINTS = {
  order: 'Click an agent to pick it, and a place to send it there. Drag to steer the player.',
  draw: 'Drag to draw a wall.',
  remove: 'Click a wall that you drew to remove it.',
};
const CLICK_SLACK = 8;  // pixels

export class Tools {
  /**
   * @param {import('./game.js').Game} game
   * @param {import('./stage.js').Stage} stage
   * @param {import('./controls.js').Controls} controls
   */
  constructor(game, stage, controls) {
    /** @private @type {keyof HINTS} */
    this.tool = 'order';
    /** @type {[Point, Point] | null} The drag that is under way. */
    this.drag = null;
    for (const tool of /** @type {(keyof HINTS)[]} */ (Object.keys(HINTS))) {
      element(`tool-${tool}`).onclick = () => this.choose(tool);
    }
    this.choose('order');

    onDrag(stage.canvas, {
      move: (start, now) => {
        const [x, y] = [now.clientX - start.clientX, now.clientY - start.clientY];
        if (this.tool === 'remove' || (!this.drag && Math.hypot(x, y) < CLICK_SLACK)) return;
        this.drag = [stage.pointAt(start), stage.pointAt(now)];
        if (this.tool === 'order') controls.stick = stickAt(x, y);
      },
      end: (start, now) => {
        if (now) this.use(game, stage.pointAt(start), stage.pointAt(now));
        if (this.drag && this.tool === 'order') controls.stick = {x: 0, y: 0};
        this.drag = null;
      },
    });
  }

  /** @private @param {keyof HINTS} tool */
  choose(tool) {
    this.tool = tool;
    pressOnly(element(`tool-${tool}`));
    element('tool-hint').textContent = HINTS[tool];
  }

  /**
   * @private
   * @param {import('./game.js').Game} game
   * @param {Point} from @param {import('./game.js').Click} to
   */
  use(game, from, to) {
    if (this.tool === 'draw') {
      notify(game.drawWall(from, to) ? '' : 'That wall is too short, or one too many.');
    } else if (this.tool === 'remove') {
      notify(game.removeWall(to) ? '' : 'There is no wall of yours there.');
    } else if (!this.drag) {
      game.order(to);
    }
  }
}
