// Which part of the map is in view. Pixels are the canvas's own.

import { about } from "./recording.js";

const MOST_ZOOM = 200;
const within = (value, low, high) => Math.min(Math.max(value, low), high);

export class Camera {
  constructor(canvas) {
    this.canvas = canvas;
    this.fit();
  }

  fit() {
    this.zoom = 1;
    this.centreOn(about.sizeM[0] / 2, about.sizeM[1] / 2);
  }

  get pixelsPerM() {
    const { width, height } = this.canvas;
    return this.zoom * Math.min(width / about.sizeM[0], height / about.sizeM[1]);
  }

  /** Where the map's south-west corner falls. */
  get origin() {
    const { width, height } = this.canvas;
    return [width / 2 - this.xM * this.pixelsPerM, height / 2 + this.yM * this.pixelsPerM];
  }

  toPixels(xM, yM) {
    const [left, bottom] = this.origin;
    return [left + xM * this.pixelsPerM, bottom - yM * this.pixelsPerM];
  }

  toMetres(x, y) {
    const [left, bottom] = this.origin;
    return [(x - left) / this.pixelsPerM, (bottom - y) / this.pixelsPerM];
  }

  centreOn(xM, yM) {
    this.xM = within(xM, 0, about.sizeM[0]);
    this.yM = within(yM, 0, about.sizeM[1]);
  }

  /** Drag the map by some pixels. */
  drag(right, down) {
    this.centreOn(this.xM - right / this.pixelsPerM, this.yM + down / this.pixelsPerM);
  }

  /** The ground under the pixel stays there. */
  zoomBy(factor, x = this.canvas.width / 2, y = this.canvas.height / 2) {
    const anchor = this.toMetres(x, y);
    this.zoom = within(this.zoom * factor, 1, MOST_ZOOM);
    const [movedX, movedY] = this.toPixels(...anchor);
    this.drag(x - movedX, y - movedY);
  }
}
