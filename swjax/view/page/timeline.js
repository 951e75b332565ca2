// The timeline: each side's strength over time, and how hard it is firing.

import { stroke, write } from "./pens.js";
import {
  about,
  clock,
  endS,
  events,
  frames,
  isKnown,
  KIND,
  sideOf,
  startS,
  times,
  units,
} from "./recording.js";

const GRID_STEPS_S = [1, 5, 15, 60, 120, 300, 600, 1800, 3600, 7200, 21600, 86400, 172800];
const contactCounts = new Map();

/** By frame, a side's units that are not lost or, in its enemy's view, the contacts with them. */
export function strengthOf(side, view) {
  if (view === null || view === side) return about.strength[side];
  if (!contactCounts.has(side)) {
    const counts = new Uint32Array(times.length);
    for (let frame = 0; frame < times.length; frame++) {
      const known = frames.believedX.subarray(frame * units.length);
      for (let unit = 0; unit < units.length; unit++) {
        if (known[unit] && sideOf[unit] === side) counts[frame]++;
      }
    }
    contactCounts.set(side, counts);
  }
  return contactCounts.get(side);
}

export function drawTimeline(canvas, view) {
  const context = canvas.getContext("2d");
  const { width, height } = canvas;
  const across = (timeS) => ((timeS - startS) / (endS - startS)) * width;
  context.fillStyle = "#f6f6f4";
  context.fillRect(0, 0, width, height);

  const bar = 3 * devicePixelRatio;
  const shots = new Uint32Array(Math.ceil(width / bar) + 1);
  events.time.forEach((timeS, at) => {
    if (isKnown(at, view) && events.kind[at] === KIND.shot)
      shots[Math.floor(across(timeS) / bar)]++;
  });
  const busiest = Math.max(...shots, 1);
  context.fillStyle = "#d8d8d4";
  shots.forEach((count, at) => {
    context.fillRect(at * bar, height, bar, (-0.7 * height * count) / busiest);
  });

  const room = (90 * devicePixelRatio * (endS - startS)) / width;
  const stepS = GRID_STEPS_S.find((each) => each >= room) ?? endS;
  for (
    let timeS = (Math.floor(startS / stepS) + 1) * stepS;
    timeS < endS - room / 2;
    timeS += stepS
  ) {
    context.fillStyle = "#c8c8c4";
    context.fillRect(Math.round(across(timeS)), 0, 1, height);
    write(context, clock(timeS), [across(timeS) + 4, height / 2 + 4], "#666666", "", "left");
  }

  const most = Math.max(...about.strength.map((each) => each[0]), 1);
  for (const side of [0, 1]) {
    context.beginPath();
    context.setLineDash(view === null || view === side ? [] : [4, 3]);
    strengthOf(side, view).forEach((count, frame) => {
      context.lineTo(across(times[frame]), height * (0.96 - (0.92 * count) / most));
    });
    stroke(context, about.style.colours[side], 2);
  }
}
