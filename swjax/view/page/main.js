// The controls, and the loop that draws.

import { Camera } from "./camera.js";
import { drawKey, element } from "./key.js";
import { BattleMap } from "./map.js";
import {
  about,
  byId,
  clock,
  endS,
  frameAt,
  holding,
  LOOK,
  sceneAt,
  startS,
  times,
  units,
} from "./recording.js";
import { Story } from "./story.js";
import { drawTimeline, strengthOf } from "./timeline.js";

const SPEEDS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 20000];
const PLAYING_S = 90; // at the first speed, the battle takes at most this long to watch
const TRAIL_S = 0.4; // of the viewer's time, for which a shot stays on the map
const PAN_PIXELS = 80;

const [canvas, slider, speed, viewChoice] = ["map", "time", "speed", "view"].map(byId);
const camera = new Camera(canvas);
const map = new BattleMap(camera);
const state = { timeS: about.opening.timeS ?? startS, view: about.opening.view, selected: null };
let story = new Story(null);
let playedMs = null; // when the clock last moved on, if playing
let isDue = false;

function draw(nowMs) {
  isDue = false;
  if (playedMs !== null) {
    // A hidden tab draws nothing, and should not come back to a battle that is over.
    const elapsedS = Math.min(Math.max(nowMs - playedMs, 0) / 1000, 0.25);
    state.timeS = Math.min(state.timeS + elapsedS * speed.value, endS);
    playedMs = nowMs;
    if (state.timeS === endS) play(false);
    redraw();
  }
  const scene = sceneAt(state.timeS, state.view);
  if (canvas.width && canvas.height) {
    map.draw(scene, { ...state, trailS: Math.max(TRAIL_S * speed.value, about.tickS) });
  }
  story.update(scene, state.timeS);
  slider.value = state.timeS;
  slider.ariaValueText = clock(state.timeS);
  const timeOfDay = clock((about.startOfDayS + state.timeS) % 86400).slice(0, -3);
  byId("clock").textContent = `${clock(state.timeS)} of ${clock(endS)} (${timeOfDay})`;
  byId("weather").textContent = holding(about.spells, scene.frame)?.[1] ?? "";
  about.sides.forEach((name, side) => {
    const count = strengthOf(side, state.view)[scene.frame].toLocaleString("en");
    const what = (state.view ?? side) === side ? "left" : "in contact";
    byId("strength").children[side].textContent = `${name}: ${count} ${what}`;
  });
}

function redraw() {
  if (!isDue) requestAnimationFrame(draw);
  isDue = true;
}

function play(wanted = playedMs === null) {
  if (wanted && state.timeS === endS) state.timeS = startS;
  playedMs = wanted ? performance.now() : null;
  byId("play").textContent = wanted ? "Pause" : "Play";
  redraw();
}

function seek(timeS) {
  state.timeS = timeS;
  redraw();
}

function stepFrames(count) {
  const frame = frameAt(state.timeS);
  const from = count < 0 && times[frame] < state.timeS ? frame + 1 : frame;
  play(false);
  seek(times[Math.min(Math.max(from + count, 0), times.length - 1)]);
}

function select(unit) {
  state.selected = unit;
  story = new Story(unit, state.view, seek);
  redraw();
}

/** The next unit on the map in this view, or the next of another group. */
function selectNext(way, byGroup) {
  const scene = sceneAt(state.timeS, state.view);
  const from = state.selected ?? (way > 0 ? -1 : 0);
  for (let count = 1; count <= units.length; count++) {
    const unit = (from + way * count + units.length) % units.length;
    const isSkipped = byGroup && units[unit].group === units[state.selected]?.group;
    if (scene.look[unit] === LOOK.gone || isSkipped) continue;
    if (camera.zoom > 1) camera.centreOn(scene.x[unit], scene.y[unit]);
    select(unit);
    return;
  }
}

function changeView() {
  state.view = viewChoice.value === "" ? null : Number(viewChoice.value);
  drawTimeline(byId("curves"), state.view);
  drawKey(state.view);
  select(state.selected);
}

function changeSpeed(way) {
  speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + way, 0), SPEEDS.length - 1);
}

const pan = (right, down) => camera.drag(right * PAN_PIXELS, down * PAN_PIXELS);
const KEYS = {
  " ": () => play(),
  arrowleft: (shifted) => stepFrames(shifted ? -10 : -1),
  arrowright: (shifted) => stepFrames(shifted ? 10 : 1),
  home: () => seek(startS),
  end: () => seek(endS),
  "[": () => changeSpeed(-1),
  "]": () => changeSpeed(1),
  w: () => pan(0, 1),
  a: () => pan(1, 0),
  s: () => pan(0, -1),
  d: () => pan(-1, 0),
  "+": () => camera.zoomBy(1.5),
  "=": () => camera.zoomBy(1.5),
  "-": () => camera.zoomBy(1 / 1.5),
  0: () => camera.fit(),
  n: (shifted) => selectNext(1, shifted),
  p: (shifted) => selectNext(-1, shifted),
  escape: () => select(null),
  v: () => {
    viewChoice.selectedIndex = (viewChoice.selectedIndex + 1) % viewChoice.length;
    changeView();
  },
};

document.addEventListener("keydown", (event) => {
  const action = KEYS[event.key.toLowerCase()];
  const pressesControl = event.key === " " && event.target.matches("button, select, summary");
  const isShortcut =
    (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (!action || pressesControl || isShortcut) return;
  event.preventDefault();
  action(event.shiftKey);
  redraw();
});

const pixelOf = (event) => [event.offsetX * devicePixelRatio, event.offsetY * devicePixelRatio];
let grip = null;

canvas.addEventListener("pointerdown", (event) => {
  canvas.setPointerCapture(event.pointerId);
  grip = { pixel: pixelOf(event), travel: 0, id: event.pointerId };
});
canvas.addEventListener("pointermove", (event) => {
  if (grip?.id !== event.pointerId) return;
  const [right, down] = pixelOf(event).map((at, axis) => at - grip.pixel[axis]);
  Object.assign(grip, { pixel: pixelOf(event), travel: grip.travel + Math.hypot(right, down) });
  camera.drag(right, down);
  redraw();
});
canvas.addEventListener("pointerup", (event) => {
  if (grip?.travel < 5 * devicePixelRatio) {
    select(map.unitAt(sceneAt(state.timeS, state.view), ...pixelOf(event)));
  }
});
canvas.addEventListener("lostpointercapture", () => {
  grip = null;
});
canvas.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    camera.zoomBy(Math.exp(-event.deltaY / (event.deltaMode ? 12 : 400)), ...pixelOf(event));
    redraw();
  },
  { passive: false },
);
byId("play").addEventListener("click", () => play());
slider.addEventListener("input", () => seek(slider.valueAsNumber));
speed.addEventListener("change", redraw);
viewChoice.addEventListener("change", changeView);

speed.append(...SPEEDS.map((each) => new Option(`×${each}`, each)));
speed.value = SPEEDS.find((each) => each * PLAYING_S >= endS - startS) ?? SPEEDS.at(-1);
viewChoice.value = state.view ?? "";
Object.assign(slider, { min: startS, max: endS });
for (const colour of about.style.colours) {
  byId("strength").appendChild(element("span")).style.borderColor = colour;
}
drawKey(state.view);
if (about.contourM) byId("ground-key").append(` Contours are ${about.contourM} m apart.`);
await byId("ground").decode();

new ResizeObserver(() => {
  for (const each of [canvas, byId("curves")]) {
    each.width = Math.round(each.clientWidth * devicePixelRatio);
    each.height = Math.round(each.clientHeight * devicePixelRatio);
  }
  drawTimeline(byId("curves"), state.view);
  draw(performance.now());
  document.body.dataset.ready = "true";
}).observe(canvas);
