// The recording, as replay.py packs it.

const ARRAY_TYPES = {
  uint8: Uint8Array,
  uint16: Uint16Array,
  int16: Int16Array,
  int32: Int32Array,
  float32: Float32Array,
  float64: Float64Array,
};

export const byId = (id) => document.getElementById(id);

export const about = JSON.parse(byId("about").textContent);
export const LOOK = Object.fromEntries(about.style.looks.map((name, at) => [name, at]));
export const KIND = Object.fromEntries(about.kinds.map((name, at) => [name, at]));
export const HEADINGS = 64;
export const LEVELS = 8; // of suppression to a level of 1, and of staleness to a lost contact

async function unpack() {
  const text = atob(byId("packed").textContent);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const inflated = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  const buffer = await new Response(inflated).arrayBuffer();
  const tables = { frames: {}, events: {}, rounds: {} };
  let offset = 0;
  for (const [name, type, length] of about.layout) {
    const array = new ARRAY_TYPES[type](buffer, offset, length);
    const [table, column] = name.split(".");
    if (column) tables[table][column] = array;
    else tables[table] = array;
    offset += Math.ceil(array.byteLength / 8) * 8;
  }
  return tables;
}

export const { times, frames, events, rounds, smoke } = await unpack();
export const startS = times[0];
export const endS = times.at(-1);

export const units = about.groups.flatMap((group) =>
  Array.from({ length: group.count }, (_, at) => ({ group, name: `${group.name} ${at + 1}` })),
);
export const sideOf = Uint8Array.from(units, (unit) => unit.group.side);

// Each frame is stored as its change from the one before.
for (const column of Object.values(frames)) {
  for (let at = units.length; at < column.length; at++) column[at] += column[at - units.length];
}

/** A stored coordinate in metres. Zero stands for none. */
export const metres = (stored) => (stored - 1) / about.stepsPerM;

/** How many of some sorted times are at or before a time. */
export function countUpTo(sorted, timeS) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= timeS) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const frameAt = (timeS) => Math.max(countUpTo(times, timeS) - 1, 0);

/** What differs between a side's view and the truth, whose `view` is null. */
export const aboutView = (view) => about.views.at(view ?? -1);

export const isKnown = (event, view) => view === null || (events.knownTo[event] >> view) & 1;

/** The bit of `frames.states` for being parked, emitting, dug in and so on. */
export const stateBit = (name) => 1 << about.states.indexOf(name);

/** Of a list of changes, each of which begins with its frame, the one that holds. */
export const holding = (changes, frame) => changes.findLast(([from]) => from <= frame);

const scene = {
  x: new Float32Array(units.length),
  y: new Float32Array(units.length),
  look: new Uint8Array(units.length),
  isContact: new Uint8Array(units.length),
};

/** Every unit at a time, as it is or as a side believes it. The arrays are used again. */
export function sceneAt(timeS, view) {
  const frame = frameAt(timeS);
  const next = Math.min(frame + 1, times.length - 1);
  const share = next > frame ? (timeS - times[frame]) / (times[next] - times[frame]) : 0;
  const [here, there] = [frame * units.length, next * units.length];
  const { x, y, look, believedX, believedY } = frames;
  scene.look.set(look.subarray(here, here + units.length));
  // Frames may be far apart, but a unit should fall when the shot lands.
  const last = countUpTo(events.time, timeS);
  for (let at = countUpTo(events.time, times[frame]); at < last; at++) {
    const victim = events.target[at];
    if (events.kind[at] === KIND.kill) scene.look[victim] = look[there + victim];
  }
  for (let unit = 0; unit < units.length; unit++) {
    const [from, to] = [here + unit, there + unit];
    scene.isContact[unit] = view !== null && sideOf[unit] !== view;
    if (scene.isContact[unit]) {
      scene.x[unit] = metres(believedX[from]);
      scene.y[unit] = metres(believedY[from]);
      scene.look[unit] = believedX[from] ? LOOK.steady : LOOK.gone;
    } else {
      const part = scene.look[unit] === LOOK.destroyed ? 1 : share;
      scene.x[unit] = metres(x[from] + part * (x[to] - x[from]));
      scene.y[unit] = metres(y[from] + part * (y[to] - y[from]));
    }
  }
  return Object.assign(scene, { frame, offset: here });
}

/** As h:mm:ss. */
export function clock(timeS) {
  const whole = Math.floor(timeS);
  const two = (value) => String(Math.floor(value) % 60).padStart(2, "0");
  return `${Math.floor(whole / 3600)}:${two(whole / 60)}:${two(whole)}`;
}
