// The side panel's key to the symbols. Names only ever become text nodes.

import { paintOutline } from "./features.js";
import { errorPen, paintHull } from "./marks.js";
import { circle, strokeWith } from "./pens.js";
import { about, aboutView, byId, LOOK } from "./recording.js";
import { paintRounds } from "./rounds.js";
import { paintDisc, paintSymbol } from "./sprites.js";

export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

export function drawKey(view) {
  byId("symbols").replaceChildren();
  const { paints, shapes, looks, suppression, alarm } = about.style;
  const add = (text, paint) => {
    const canvas = Object.assign(element("canvas"), { width: 40, height: 40 });
    const context = canvas.getContext("2d");
    context.translate(20, 20);
    paint(context);
    byId("symbols").append(element("li", canvas, text));
  };
  const symbol = (text, shape, paint) =>
    add(text, (context) => paintSymbol(context, shape, paint, 15));
  about.sides.forEach((name, side) => {
    for (const shape of Object.keys(shapes)) {
      const groups = about.groups.filter((each) => each.side === side && each.shape === shape);
      const types = new Set(groups.map((each) => each.type));
      if (types.size) symbol(`${name}: ${[...types].join(", ")}`, shape, paints[side][LOOK.steady]);
    }
  });
  for (const name of looks.slice(LOOK.shaken, LOOK.gone)) {
    symbol(name, name in shapes ? name : "armour", paints[0][LOOK[name]]);
  }
  symbol("contact, fading with age", "contact", paints[1][LOOK.steady]);
  add("suppressed", (context) => paintDisc(context, `${suppression}99`, 16));
  add("just knocked out", (context) => {
    paintDisc(context, alarm, 16);
    paintDisc(context, "#ffffff", 11);
  });
  for (const [name, text] of aboutView(view).marks)
    add(text, (context) => paintMark(context, name));
  for (const look of aboutView(view).pens) add(look, (context) => paintPen(context, look));
}

/** Scale a sample, which is 20 of the page's pixels wide, as the map is. Gives one such pixel. */
function asOnTheMap(context) {
  context.scale(2 / devicePixelRatio, 2 / devicePixelRatio);
  return devicePixelRatio;
}

function paintPen(context, look) {
  const [pen, pixel] = [about.style.pens[look], asOnTheMap(context)];
  const corners = (across, down) => across.map((x, at) => [x * pixel, down[at] * pixel]);
  const box = corners([-9, 9, 9, -9, -9], [-5, -5, 5, 5, -5]);
  paintOutline(context, pen, [box, pen.fill ? box : corners([-10, 10], [0, 0])]);
}

function paintMark(context, name) {
  const { rings, flashes, smoke, colours } = about.style;
  if (name in flashes) return paintSymbol(context, name, flashes[name], 14);
  const radius = 8 * asOnTheMap(context);
  if (name === "smoke") return paintDisc(context, smoke, radius);
  if (name === "hull") return paintHull(context, [0, 0], radius, 0.6);
  if (name === "round") return paintRounds(context, 0, [[-radius, radius].map((x) => [x, 0])]);
  context.beginPath();
  circle(context, [0, 0], radius);
  strokeWith(context, rings[name] ?? errorPen(colours[1]));
}
