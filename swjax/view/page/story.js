// The side panel: the key to the symbols, or one unit's story. Names only ever become text nodes.

import {
  about,
  byId,
  clock,
  events,
  frameAt,
  frames,
  KIND,
  LEVELS,
  LOOK,
  metres,
  sideOf,
  units,
} from "./recording.js";
import { paintDisc, paintSymbol } from "./sprites.js";

const MOST_LINES = 500;

export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

export function drawKey() {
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
  if (about.contourM) byId("ground-key").append(` Contours are ${about.contourM} m apart.`);
}

const nameOf = (unit) =>
  unit < 0 ? "the enemy" : `${units[unit].name} (${units[unit].group.type})`;

function rangeOf(at) {
  if (!events.x[at] || !events.targetX[at]) return "";
  const steps = Math.hypot(events.x[at] - events.targetX[at], events.y[at] - events.targetY[at]);
  return ` at ${Math.round(steps / about.stepsPerM).toLocaleString("en")} m`;
}

function describe({ at, rounds, isUnseen }, unit) {
  const detail = about.details[events.detail[at]];
  const acts = events.unit[at] === unit;
  const known = nameOf(acts ? events.target[at] : events.unit[at]) + rangeOf(at);
  const other = isUnseen ? "an unseen enemy" : known;
  switch (events.kind[at]) {
    case KIND.detection:
      return acts ? `Finds ${other}` : `Found by ${other}`;
    case KIND.shot:
      return acts ? `Fires ${rounds} ${detail} at ${other}` : `Under fire from ${other}`;
    case KIND.hit: {
      const harm = detail === "casualties" ? `${events.amount[at]} down` : detail;
      return `${acts ? "Hits" : "Hit by"} ${other}: ${harm}`;
    }
    case KIND.order: {
      const place = [events.targetX[at], events.targetY[at]].map((each) =>
        Math.round(metres(each)),
      );
      return `Order: ${detail}${events.targetX[at] ? `, to (${place.join(", ")})` : ""}`;
    }
    default:
      return `${detail[0].toUpperCase()}${detail.slice(1)}`;
  }
}

/** A unit's events. A kill repeats its hit, and an exchange of fire is told once. */
function linesOf(unit, view) {
  const lines = [];
  let exchanges = new Map();
  for (let at = 0; at < events.time.length; at++) {
    if ((events.unit[at] !== unit && events.target[at] !== unit) || events.kind[at] === KIND.kill)
      continue;
    // Of the enemy's doings, a side knows only the hits that it takes.
    const isEnemys = view !== null && events.side[at] !== view;
    const isUnseen =
      isEnemys && !frames.believedX[frameAt(events.time[at]) * units.length + events.unit[at]];
    if (isEnemys && (events.kind[at] !== KIND.hit || (isUnseen && events.unit[at] === unit)))
      continue;
    if (events.kind[at] !== KIND.shot) {
      lines.push({ at, isUnseen });
      if (events.kind[at] === KIND.hit) exchanges = new Map();
      continue;
    }
    const key = [events.unit[at], events.target[at], events.detail[at]].join();
    const line = exchanges.get(key);
    if (line && events.time[at] - line.lastS <= 60) {
      Object.assign(line, { rounds: line.rounds + events.amount[at], lastS: events.time[at] });
    } else {
      lines.push({ at, rounds: events.amount[at], lastS: events.time[at] });
      exchanges.set(key, lines.at(-1));
    }
  }
  return lines;
}

export class Story {
  /** `seek` goes to a time. */
  constructor(unit, view, seek) {
    Object.assign(this, { unit, view, entries: [] });
    byId("story").hidden = unit === null;
    byId("key").hidden = unit !== null;
    if (unit === null) return;
    byId("unit-name").textContent = `${about.sides[sideOf[unit]]}: ${nameOf(unit)}`;
    const lines = linesOf(unit, view);
    const kept =
      lines.length > MOST_LINES
        ? lines.toSpliced(MOST_LINES / 2, lines.length - MOST_LINES)
        : lines;
    this.entries = kept.map((line) => {
      const { at } = line;
      const button = element("button", `${clock(events.time[at])}\u2002${describe(line, unit)}`);
      button.addEventListener("click", () => seek(events.time[at]));
      return { button, timeS: events.time[at] };
    });
    const items = this.entries.map(({ button }) => element("li", button));
    const leftOut = lines.length - kept.length;
    if (leftOut) items.splice(MOST_LINES / 2, 0, element("li", `… ${leftOut} more …`));
    byId("unit-events").replaceChildren(...items);
  }

  update(scene, timeS) {
    if (this.unit === null) return;
    for (const entry of this.entries) entry.button.classList.toggle("to-come", entry.timeS > timeS);
    byId("unit-state").textContent = this.#state(scene);
    const latest = this.entries.findLast((entry) => entry.timeS <= timeS) ?? this.entries[0];
    if (latest !== this.latest) this.#scrollTo(latest.button);
    this.latest = latest;
  }

  /** Not by scrollIntoView, which would scroll a notebook round the page as well. */
  #scrollTo(line) {
    const list = byId("unit-events");
    const [top, bottom] = [line.offsetTop, line.offsetTop + line.offsetHeight];
    if (top < list.scrollTop || bottom > list.scrollTop + list.clientHeight) {
      list.scrollTop = top - list.clientHeight / 2;
    }
  }

  #state(scene) {
    const [look, at] = [scene.look[this.unit], scene.offset + this.unit];
    if (scene.isContact[this.unit]) {
      const withinS = Math.ceil(((frames.staleness[at] + 1) * about.staleS) / LEVELS);
      return look === LOOK.gone ? "No contact." : `A contact, seen in the last ${withinS} s.`;
    }
    if (look === LOOK.destroyed) return "Destroyed.";
    const name = look === LOOK.gone ? "off the map" : about.style.looks[look];
    const suppression = (frames.suppression[at] / LEVELS).toFixed(1);
    return `Now ${name}; men ${frames.men[at]}; suppression ${suppression}.`;
  }
}
