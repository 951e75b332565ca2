// Water, buildings, roads and works, and their names.

import { strokeWith, write } from "./pens.js";
import { about, aboutView, holding } from "./recording.js";

/** An outline is an area to fill and a line to stroke, here in pixels. */
export function paintOutline(context, pen, [area, line]) {
  const trace = (points) => {
    context.beginPath();
    for (const point of points) context.lineTo(...point);
  };
  if (pen.fill) {
    trace(area);
    context.fillStyle = pen.fill;
    context.fill();
  }
  trace(line);
  strokeWith(context, pen);
}

function drawOutline(context, camera, look, outline) {
  const inPixels = outline.map((points) => points.map((point) => camera.toPixels(...point)));
  paintOutline(context, about.style.pens[look], inPixels);
}

function nameFeature(context, camera, [text, xM, yM], note = "") {
  write(context, text + note, camera.toPixels(xM, yM), "#5b5340", "italic");
}

/** All that no battle changes. */
export function drawFeatures(context, camera) {
  context.save();
  context.beginPath();
  const size = about.sizeM.map((lengthM) => lengthM * camera.pixelsPerM);
  context.rect(...camera.toPixels(0, about.sizeM[1]), ...size);
  context.clip();
  for (const [look, outlines] of about.features) {
    for (const outline of outlines) drawOutline(context, camera, look, outline);
  }
  context.restore();
  for (const label of about.labels) nameFeature(context, camera, label);
}

export function drawObstacles(context, camera, frame, view) {
  about.obstacles.forEach(([outline, label], at) => {
    const [, look, note] = holding(aboutView(view).obstacles[at], frame);
    if (look) drawOutline(context, camera, look, outline);
    if (look && label) nameFeature(context, camera, label, note);
  });
}
