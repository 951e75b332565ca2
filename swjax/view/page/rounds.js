// Rounds in flight, and smoke.

import { circle, stroke } from "./pens.js";
import { about, countUpTo, LOOK, rounds, smoke, times } from "./recording.js";

const TRAIL_PIXELS = 16;
const CLOUD_NUMBERS = 4; // x, y, radius and opacity

export function drawSmoke(context, camera, frame) {
  const stride = (smoke?.length ?? 0) / times.length;
  context.fillStyle = about.style.smoke;
  for (let at = frame * stride; at < (frame + 1) * stride; at += CLOUD_NUMBERS) {
    const [xM, yM, radiusM, opacity] = smoke.subarray(at, at + CLOUD_NUMBERS);
    context.globalAlpha = opacity;
    context.beginPath();
    circle(context, camera.toPixels(xM, yM), radiusM * camera.pixelsPerM);
    context.fill();
  }
  context.globalAlpha = 1;
}

/** Each flight is the pixels of its tail and of its head. */
export function paintRounds(context, side, flights) {
  const [colour, shade] = about.style.paints[side][LOOK.steady];
  context.beginPath();
  for (const [tail, head] of flights) {
    context.moveTo(...tail);
    context.lineTo(...head);
  }
  stroke(context, colour, 1.2);
  context.beginPath();
  for (const [, head] of flights) circle(context, head, 1.8 * devicePixelRatio);
  context.fillStyle = shade;
  context.fill();
}

/** Between frames a round flies straight on. One launched since is traced back from the next. */
export function drawRounds(context, camera, frame, timeS, view) {
  if (!rounds.frame) return;
  const flights = [[], []];
  const last = countUpTo(rounds.frame, frame + 1);
  for (let at = countUpTo(rounds.frame, frame - 1); at < last; at++) {
    const [keptS, toGoS] = [times[rounds.frame[at]], Math.max(rounds.to_go_s[at], 0.001)];
    const [sinceS, ageS] = [timeS - keptS, rounds.age_s[at] + timeS - keptS];
    const isInBoth = rounds.frame[at] > frame && keptS - rounds.age_s[at] < times[frame];
    if (isInBoth || ageS < 0 || sinceS > toGoS || (view ?? rounds.side[at]) !== rounds.side[at])
      continue;
    const from = camera.toPixels(rounds.x_m[at], rounds.y_m[at]);
    const to = camera.toPixels(rounds.aim_x_m[at], rounds.aim_y_m[at]);
    const velocity = to.map((each, axis) => (each - from[axis]) / toGoS);
    const backS = Math.min(ageS, (TRAIL_PIXELS * devicePixelRatio) / Math.hypot(...velocity));
    const after = (flownS) => from.map((each, axis) => each + flownS * velocity[axis]);
    flights[rounds.side[at]].push([after(sinceS - backS), after(sinceS)]);
  }
  for (const side of [0, 1]) paintRounds(context, side, flights[side]);
}
