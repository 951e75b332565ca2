// Drawing the map: the ground, the objectives, shots, units and the scale.

import { drawFeatures, drawObstacles } from "./features.js";
import { drawErrors, drawHulls, drawRings } from "./marks.js";
import { circle, stroke, write } from "./pens.js";
import {
  about,
  byId,
  countUpTo,
  events,
  frames,
  isKnown,
  KIND,
  LEVELS,
  LOOK,
  metres,
  sideOf,
  units,
} from "./recording.js";
import { drawRounds, drawSmoke } from "./rounds.js";
import { SymbolLayer, shapeNumber } from "./sprites.js";

const INK = "#222222";
const MOST_MARKS = 400; // of shots, and of kills, at one time
const shapeOf = Uint8Array.from(units, (unit) => shapeNumber(unit.group.shape));

export class BattleMap {
  constructor(camera) {
    this.camera = camera;
    this.canvas = camera.canvas;
    this.context = this.canvas.getContext("2d", { alpha: false });
    this.backdrop = new OffscreenCanvas(1, 1);
  }

  /** `trailS` is how long a shot stays on the map. */
  draw(scene, { timeS, trailS, view, selected }) {
    this.#drawBackdrop();
    const { context, camera } = this;
    const { radius } = this.#layerToFit();
    drawObstacles(context, camera, scene.frame, view);
    drawSmoke(context, camera, scene.frame);
    this.#drawObjectives(scene.frame, view);
    const [first, last] = [timeS - trailS, timeS].map((each) => countUpTo(events.time, each));
    this.#drawShots(first, last, view);
    drawErrors(context, camera, scene, radius);
    drawRings(context, camera, scene, radius);
    this.#stampFlashes(first, last);
    this.#drawUnits(scene);
    drawHulls(context, camera, scene, radius);
    drawRounds(context, camera, scene.frame, timeS, view);
    this.#drawKills(first, last, view);
    if (selected !== null && scene.look[selected] !== LOOK.gone) {
      this.#ring(
        scene.x[selected],
        scene.y[selected],
        this.layer.radius + 7 * devicePixelRatio,
        INK,
        2,
      );
    }
    this.#drawScale();
  }

  /** The unit nearest to a pixel, if any is near. */
  unitAt(scene, x, y) {
    const [xM, yM] = this.camera.toMetres(x, y);
    let [found, nearestM] = [null, (16 * devicePixelRatio) / this.camera.pixelsPerM];
    for (let unit = 0; unit < units.length; unit++) {
      const awayM = Math.hypot(scene.x[unit] - xM, scene.y[unit] - yM);
      if (scene.look[unit] !== LOOK.gone && awayM < nearestM) [found, nearestM] = [unit, awayM];
    }
    return found;
  }

  /** Scaling the ground is slow, so it is done only when the camera has moved. */
  #drawBackdrop() {
    const { camera, canvas, backdrop } = this;
    const placing = [canvas.width, canvas.height, camera.zoom, camera.xM, camera.yM].join();
    if (placing !== this.placing) {
      this.placing = placing;
      Object.assign(backdrop, { width: canvas.width, height: canvas.height });
      const context = backdrop.getContext("2d", { alpha: false });
      context.fillStyle = "#f6f6f4";
      context.fillRect(0, 0, canvas.width, canvas.height);
      const size = about.sizeM.map((lengthM) => lengthM * camera.pixelsPerM);
      context.drawImage(byId("ground"), ...camera.toPixels(0, about.sizeM[1]), ...size);
      context.beginPath();
      for (const [start, ...rest] of about.berms) {
        context.moveTo(...camera.toPixels(...start));
        for (const point of rest) context.lineTo(...camera.toPixels(...point));
      }
      stroke(context, "#5b4a36", 3);
      drawFeatures(context, camera);
    }
    this.context.drawImage(backdrop, 0, 0);
  }

  #drawObjectives(frame, view) {
    for (const { name, at, radiusM, heldBy } of about.objectives) {
      const holder = heldBy[frame];
      const colour = holder >= 0 && (view ?? holder) === holder ? about.style.colours[holder] : INK;
      this.context.setLineDash([6 * devicePixelRatio, 4 * devicePixelRatio]);
      this.#ring(...at, radiusM * this.camera.pixelsPerM, colour, 1.5);
      this.context.setLineDash([]);
      const [x, y] = this.camera.toPixels(at[0], at[1] + radiusM);
      write(this.context, name.replaceAll("_", " "), [x, y - 6 * devicePixelRatio], INK);
    }
  }

  #drawShots(first, last, view) {
    const { context, camera } = this;
    context.globalAlpha = 0.6;
    for (const side of view === null ? [0, 1] : [view]) {
      context.beginPath();
      const wanted = (at) => events.isTracer[at] && events.side[at] === side;
      for (const at of sampleOf(first, last, (each) => wanted(each) && events.targetX[each])) {
        context.moveTo(...camera.toPixels(metres(events.x[at]), metres(events.y[at])));
        context.lineTo(...camera.toPixels(metres(events.targetX[at]), metres(events.targetY[at])));
      }
      stroke(context, about.style.colours[side], 1 / devicePixelRatio);
    }
    context.globalAlpha = 1;
  }

  /** Bursts and missiles shot down, which both sides see. Units are stamped over them. */
  #stampFlashes(first, last) {
    const { layer, camera } = this;
    for (const kind of Object.keys(about.style.flashes)) {
      for (const at of sampleOf(first, last, (each) => events.kind[each] === KIND[kind])) {
        const pixel = camera.toPixels(metres(events.targetX[at]), metres(events.targetY[at]));
        if (layer.shows(...pixel)) layer.stamp(layer.flash(kind), ...pixel);
      }
    }
  }

  #drawKills(first, last, view) {
    const { context, camera } = this;
    const radius = 1.5 * this.layer.radius;
    context.beginPath();
    const wanted = (at) => events.kind[at] === KIND.kill && isKnown(at, view);
    for (const at of sampleOf(first, last, wanted)) {
      circle(
        context,
        camera.toPixels(metres(events.targetX[at]), metres(events.targetY[at])),
        radius,
      );
    }
    stroke(context, about.style.alarm, this.layer.radius / 3 / devicePixelRatio);
  }

  #drawUnits({ x, y, look, isContact, offset }) {
    const { layer } = this;
    const [left, bottom] = this.camera.origin;
    const scale = this.camera.pixelsPerM;
    const pinned = about.style.pinnedLevel * LEVELS;
    for (const living of [false, true]) {
      for (let unit = 0; unit < units.length; unit++) {
        const across = left + x[unit] * scale;
        const down = bottom - y[unit] * scale;
        const isLiving = look[unit] <= LOOK.disabled;
        if (isLiving !== living || look[unit] === LOOK.gone || !layer.shows(across, down)) continue;
        const at = offset + unit;
        if (isContact[unit]) {
          layer.stamp(layer.contact(sideOf[unit], frames.staleness[at]), across, down);
          continue;
        }
        if (living && frames.suppression[at] >= pinned) {
          layer.stamp(layer.halo(frames.suppression[at]), across, down);
        }
        layer.stamp(
          layer.unit(sideOf[unit], shapeOf[unit], look[unit], frames.heading[at]),
          across,
          down,
        );
      }
    }
    layer.flush(this.context);
  }

  /** Symbols are smaller in a crowd, and grow as the view closes in. */
  #layerToFit() {
    const { width, height } = this.canvas;
    const apart = (about.spacingM * this.camera.pixelsPerM) / devicePixelRatio;
    const least = about.isFormed ? 2 : Math.min(Math.max(120 / Math.sqrt(units.length), 2), 5);
    const radius = Math.round(Math.min(Math.max(0.65 * apart, least), 10) * devicePixelRatio);
    const { layer } = this;
    if (layer?.radius !== radius || layer.width !== width || layer.height !== height) {
      this.layer = new SymbolLayer(width, height, radius);
    }
    return this.layer;
  }

  #drawScale() {
    const { context, canvas, camera } = this;
    const mostM = (150 * devicePixelRatio) / camera.pixelsPerM;
    const power = 10 ** Math.floor(Math.log10(mostM));
    const lengthM = power * [5, 2, 1].find((each) => each * power <= mostM * 1.001);
    const [gap, length] = [7 * devicePixelRatio, lengthM * camera.pixelsPerM];
    const [x, y] = [2 * gap, canvas.height - 2 * gap];
    context.beginPath();
    for (const corner of [
      [x, y - gap],
      [x, y],
      [x + length, y],
      [x + length, y - gap],
    ])
      context.lineTo(...corner);
    stroke(context, INK, 1.5);
    const text = lengthM >= 1000 ? `${lengthM / 1000} km` : `${Number(lengthM.toPrecision(1))} m`;
    write(context, text, [x + length / 2, y - gap], INK);
    canvas.dataset.scale = text;
  }

  #ring(xM, yM, radius, colour, width) {
    this.context.beginPath();
    this.context.arc(...this.camera.toPixels(xM, yM), radius, 0, 2 * Math.PI);
    stroke(this.context, colour, width);
  }
}

/** The events in a span that pass a test, or an even sample of them if they are many. */
function sampleOf(first, last, test) {
  const found = [];
  for (let at = first; at < last; at++) if (test(at)) found.push(at);
  const stride = 2 ** Math.ceil(Math.log2(Math.max(found.length / MOST_MARKS, 1)));
  return found.filter((at) => at % stride === 0);
}
