// Shows a scene's picture on a canvas, as large as fits.
import {colour} from './dom.js';

// As in scenes/picture.hpp.
const WIDTH = 1600;
const HEIGHT = 900;
const TEXT_HEIGHT = 22;
const Form = {lines: 0, dots: 1, polygon: 2, trail: 3, disc: 4, text: 5};

export class Stage {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    /** @private */
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    /** @private What the canvas holds, so that a paused game costs next to nothing. */
    this.shown = {numbers: new Float32Array(), view: ''};
  }

  /**
   * The point of the picture that is under a pointer, and how far that may have missed.
   * @param {PointerEvent} event
   */
  pointAt({clientX, clientY, pointerType}) {
    const {box, scale, left, top} = this.fit();
    const reach = Math.max(24, (pointerType === 'touch' ? 14 : 8) / scale);
    return {x: (clientX - box.x - left) / scale, y: (clientY - box.y - top) / scale, reach};
  }

  /**
   * @param {Float32Array} numbers From `Game.picture`.
   * @param {import('./tools.js').Drag | null} drag One that is under way.
   */
  show(numbers, drag) {
    const {canvas, pen} = this;
    const {box, scale, left, top} = this.fit();
    const density = window.devicePixelRatio;
    const [width, height] = [box.width, box.height].map(side => Math.round(side * density));
    const view = JSON.stringify([width, height, drag]);
    const last = this.shown;
    if (view === last.view && numbers.length === last.numbers.length &&
        numbers.every((number, i) => number === last.numbers[i])) return;
    this.shown = {numbers: numbers.slice(), view};

    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
    pen.resetTransform();
    pen.clearRect(0, 0, width, height);
    pen.setTransform(scale * density, 0, 0, scale * density, left * density, top * density);
    pen.lineJoin = 'round';
    pen.textAlign = 'center';
    pen.textBaseline = 'middle';
    pen.font = `${Math.max(TEXT_HEIGHT, 9 / scale)}px system-ui, sans-serif`;
    pen.save();
    pen.beginPath();
    pen.rect(0, 0, WIDTH, HEIGHT);
    pen.clip();
    for (let at = 0; at < numbers.length;) at = this.showMark(numbers, at, 0.6 / scale);
    pen.restore();
    if (drag) this.showDrag(drag);
  }

  /** @private @param {import('./tools.js').Drag} drag */
  showDrag({does, from, to}) {
    const {pen} = this;
    pen.beginPath();
    if (does === 'pick') {
      pen.rect(from.x, from.y, to.x - from.x, to.y - from.y);
    } else {
      pen.moveTo(from.x, from.y);
      pen.lineTo(to.x, to.y);
    }
    const lineWidth = does === 'pick' ? 3 : 6;
    Object.assign(pen, {strokeStyle: colour(0xffffff, 0.5), lineWidth, lineCap: 'round'});
    pen.stroke();
  }

  /** @private */
  fit() {
    const box = this.canvas.getBoundingClientRect();
    const scale = Math.max(Math.min(box.width / WIDTH, box.height / HEIGHT), 0.01);
    const left = (box.width - WIDTH * scale) / 2;
    return {box, scale, left, top: (box.height - HEIGHT * scale) / 2};
  }

  /**
   * @private
   * @param {Float32Array} numbers @param {number} at @param {number} thinnest
   * @returns {number} Where the next mark begins.
   */
  showMark(numbers, at, thinnest) {
    const {pen} = this;
    const [form, fill, fillOpacity, stroke, strokeOpacity, width, dash, x, y, count, letters] =
        numbers.subarray(at, at += 11);
    const points = numbers.subarray(at, at += 2 * count);
    const text = numbers.subarray(at, at += letters);
    pen.beginPath();
    if (form === Form.disc) {
      pen.ellipse(x, y, points[0], points[1], 0, 0, 2 * Math.PI);
    } else {
      for (let i = 0; i < points.length; i += 2) {
        const lifts = i === 0 || form === Form.dots || (form === Form.lines && i % 4 === 0);
        if (lifts) pen.moveTo(x + points[i], y + points[i + 1]);
        // A dot is a line so short that only its caps show.
        pen.lineTo(x + points[i] + (form === Form.dots ? 0.01 : 0), y + points[i + 1]);
      }
      if (form === Form.polygon) pen.closePath();
    }
    if (fillOpacity > 0) {
      pen.fillStyle = colour(fill, fillOpacity);
      if (form === Form.text) pen.fillText(String.fromCharCode(...text), x, y);
      else pen.fill();
    }
    if (strokeOpacity > 0) {
      pen.strokeStyle = colour(stroke, strokeOpacity);
      pen.lineWidth = Math.max(width, thinnest);
      pen.lineCap = dash > 0 ? 'butt' : 'round';
      pen.setLineDash(dash > 0 ? [dash] : []);
      pen.stroke();
    }
    return at;
  }
}
