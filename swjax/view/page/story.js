// The side panel: one unit's story. Names only ever become text nodes.

import { element } from "./key.js";
import {
  about,
  byId,
  clock,
  events,
  frameAt,
  frames,
  isKnown,
  KIND,
  LEVELS,
  LOOK,
  metres,
  sideOf,
  stateBit,
  times,
  units,
} from "./recording.js";

const MOST_LINES = 500;

const grouped = (number) => number.toLocaleString("en");
const nameOf = (unit) =>
  unit < 0 ? "the enemy" : `${units[unit].name} (${units[unit].group.type})`;

function rangeOf(at) {
  if (!events.x[at] || !events.targetX[at]) return "";
  const steps = Math.hypot(events.x[at] - events.targetX[at], events.y[at] - events.targetY[at]);
  return ` at ${grouped(Math.round(steps / about.stepsPerM))} m`;
}

const placeOf = (at) =>
  `(${[events.targetX[at], events.targetY[at]].map((each) => Math.round(metres(each))).join(", ")})`;

const PLAIN_DEEDS = {
  takeoff: "Takes off",
  landing: "Lands",
  arrival: "Arrives",
  breakdown: "Breaks down",
};

function describe({ at, rounds, isUnseen }, unit) {
  const detail = about.details[events.detail[at]];
  const acts = events.unit[at] === unit;
  const known = nameOf(acts ? events.target[at] : events.unit[at]) + rangeOf(at);
  const other = isUnseen ? "an unseen enemy" : known;
  switch (events.kind[at]) {
    case KIND.detection:
      return acts ? `Finds ${other}` : `Found by ${other}`;
    case KIND.interception:
      return acts ? `Shoots down a missile: ${detail}` : `Its ${detail} is shot down`;
    case KIND.mishap:
      return `Mishap: ${detail.replace("casualties", `${events.amount[at]} down`)}`;
    case KIND.shot:
      if (events.target[at] < 0 && events.targetX[at])
        return `Fires ${rounds} ${detail} toward ${placeOf(at)}`;
      return acts ? `Fires ${rounds} ${detail} at ${other}` : `Under fire from ${other}`;
    case KIND.hit: {
      const harm = detail === "casualties" ? `${events.amount[at]} down` : detail;
      return `${acts ? "Hits" : "Hit by"} ${other}: ${harm}`;
    }
    case KIND.order:
      return `Order: ${detail}${events.targetX[at] ? `, to ${placeOf(at)}` : ""}`;
    default:
      return (
        PLAIN_DEEDS[about.kinds[events.kind[at]]] ?? `${detail[0].toUpperCase()}${detail.slice(1)}`
      );
  }
}

/** A unit's events. A kill repeats its hit, a burst its shot, and an exchange is told once. */
function linesOf(unit, view) {
  const lines = [];
  let exchanges = new Map();
  for (let at = 0; at < events.time.length; at++) {
    if (events.unit[at] !== unit && events.target[at] !== unit) continue;
    if ([KIND.kill, KIND.burst].includes(events.kind[at]) || !isKnown(at, view)) continue;
    const isEnemys = view !== null && events.side[at] !== view;
    const isUnseen =
      isEnemys && !frames.believedX[frameAt(events.time[at]) * units.length + events.unit[at]];
    if (isEnemys && isUnseen && events.unit[at] === unit) continue;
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
    this.isSupplier = times.some((_, frame) => frames.storesKg?.[frame * units.length + unit]);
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
      const error = frames.errorM?.[at]
        ? ` Its place is good to about ${grouped(frames.errorM[at])} m.`
        : "";
      return look === LOOK.gone
        ? "No contact."
        : `A contact, seen in the last ${withinS} s.${error}`;
    }
    if (look === LOOK.destroyed) return "Destroyed.";
    const states = about.states.filter((name) => frames.states?.[at] & stateBit(name));
    const isAway = states.includes("parked") || states.includes("awaited");
    const name = look === LOOK.gone ? "off the map" : about.style.looks[look];
    const { hullMen } = units[this.unit].group;
    const parts = [
      [!isAway && name, ...states].filter(Boolean).join(", ").replaceAll("_", " "),
      `men ${frames.men[at]}`,
      hullMen && `hull ${Math.round((100 * frames.men[at]) / hullMen)}%`,
      frames.altitudeM?.[at] && `altitude ${grouped(frames.altitudeM[at])} m`,
      this.isSupplier && `stores ${grouped(frames.storesKg[at])} kg`,
      `suppression ${(frames.suppression[at] / LEVELS).toFixed(1)}`,
    ];
    return `Now ${parts.filter(Boolean).join("; ")}.`;
  }
}
