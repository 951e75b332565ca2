// Marks round symbols: what units are doing, what is left of hulls, and the errors of contacts.

import { circle, strokeWith } from "./pens.js";
import { about, frames, LOOK, sideOf, stateBit, units } from "./recording.js";

const hulls = [...units.keys()].filter((unit) => units[unit].group.hullMen);
const isInSight = (scene, unit) => !scene.isContact[unit] && scene.look[unit] <= LOOK.disabled;

export const errorPen = (colour) => ({ line: `${colour}80`, width: 1, dash: [] });

/** One path of a circle round each unit for which `radiusOf` gives one. */
function drawCircles(context, camera, scene, pen, radiusOf) {
  context.beginPath();
  for (let unit = 0; unit < units.length; unit++) {
    const radius = radiusOf(unit);
    if (radius) circle(context, camera.toPixels(scene.x[unit], scene.y[unit]), radius);
  }
  strokeWith(context, pen);
}

export function drawRings(context, camera, scene, radius) {
  if (!frames.states) return;
  for (const [name, ring] of Object.entries(about.style.rings)) {
    const bit = stateBit(name);
    const wears = (unit) => frames.states[scene.offset + unit] & bit && isInSight(scene, unit);
    drawCircles(context, camera, scene, ring, (unit) => wears(unit) && ring.reach * radius);
  }
}

/** Only where the circle is wider than the symbol. */
export function drawErrors(context, camera, scene, radius) {
  if (!frames.errorM) return;
  about.style.colours.forEach((colour, side) => {
    drawCircles(context, camera, scene, errorPen(colour), (unit) => {
      const error = about.errorDeviations * frames.errorM[scene.offset + unit] * camera.pixelsPerM;
      return scene.isContact[unit] && sideOf[unit] === side && error > radius && error;
    });
  });
}

export function paintHull(context, [x, y], radius, share) {
  [1, share].forEach((length, at) => {
    context.fillStyle = about.style.hullBar[at];
    context.fillRect(x - 1.2 * radius, y - 0.2 * radius, 2.4 * radius * length, 0.4 * radius);
  });
}

export function drawHulls(context, camera, scene, radius) {
  for (const unit of hulls) {
    const share = frames.men[scene.offset + unit] / units[unit].group.hullMen;
    if (share === 1 || !isInSight(scene, unit)) continue;
    const [x, y] = camera.toPixels(scene.x[unit], scene.y[unit]);
    paintHull(context, [x, y + 1.7 * radius], radius, share);
  }
}
