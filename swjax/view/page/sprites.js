// Symbols as lists of pixels. Copying those is many times faster than a canvas call for each
// unit, and needs no graphics card.

import { about, HEADINGS, LEVELS, LOOK } from "./recording.js";

const SHAPE_NAMES = Object.keys(about.style.shapes);
const scratch = document.createElement("canvas").getContext("2d", { willReadFrequently: true });

export const shapeNumber = (name) => SHAPE_NAMES.indexOf(name);

/** Draw a symbol round the context's origin. */
export function paintSymbol(context, shape, [fill, outline], radius, turn = 0) {
  context.rotate(turn);
  context.beginPath();
  for (const [x, y] of about.style.shapes[shape]) context.lineTo(x * radius, -y * radius);
  context.closePath();
  context.fillStyle = fill;
  context.strokeStyle = outline;
  context.lineWidth = radius / 6;
  context.fill();
  context.stroke();
}

export function paintDisc(context, colour, radius) {
  context.beginPath();
  context.arc(0, 0, radius, 0, 2 * Math.PI);
  context.fillStyle = colour;
  context.fill();
}

/** A transparent layer of symbols of one radius. */
export class SymbolLayer {
  constructor(width, height, radius) {
    this.radius = radius;
    this.reach = Math.ceil(1.7 * radius);
    // With this margin, a symbol that touches the view needs no clipping.
    this.margin = 2 * this.reach;
    this.image = new ImageData(width + 2 * this.margin, height + 2 * this.margin);
    this.pixels = new Uint32Array(this.image.data.buffer);
    this.canvas = new OffscreenCanvas(this.image.width, this.image.height);
    this.sprites = new Map();
    Object.assign(this, { width, height });
  }

  unit(side, shape, look, heading) {
    const stands = look !== LOOK.destroyed && look !== LOOK.captured;
    const key =
      ((side * 8 + look) * SHAPE_NAMES.length + shape) * HEADINGS + (stands ? heading : 0);
    return (
      this.sprites.get(key) ??
      this.#make(key, () => {
        const name = stands ? SHAPE_NAMES[shape] : about.style.looks[look];
        const turn = stands ? (2 * Math.PI * heading) / HEADINGS : 0;
        paintSymbol(scratch, name, about.style.paints[side][look], this.radius, turn);
      })
    );
  }

  contact(side, staleness) {
    const key = -1 - (side * LEVELS + staleness);
    return (
      this.sprites.get(key) ??
      this.#make(key, () => {
        scratch.globalAlpha = 1 - (0.75 * staleness) / LEVELS;
        paintSymbol(scratch, "contact", about.style.paints[side][LOOK.steady], this.radius);
      })
    );
  }

  /** A burst, or a missile shot down. */
  flash(kind) {
    return (
      this.sprites.get(kind) ??
      this.#make(kind, () => paintSymbol(scratch, kind, about.style.flashes[kind], this.radius))
    );
  }

  halo(suppression) {
    const level = Math.min(suppression, LEVELS);
    const key = -100 - level;
    return (
      this.sprites.get(key) ??
      this.#make(key, () => {
        scratch.globalAlpha = 0.25 + (0.5 * level) / LEVELS;
        paintDisc(scratch, about.style.suppression, 1.6 * this.radius);
      })
    );
  }

  /** Pairs of an offset in the layer and a colour. */
  #make(key, paint) {
    const size = 2 * this.reach + 1;
    Object.assign(scratch.canvas, { width: size, height: size });
    scratch.translate(size / 2, size / 2);
    paint();
    const colours = new Int32Array(scratch.getImageData(0, 0, size, size).data.buffer);
    const sprite = [];
    colours.forEach((colour, at) => {
      const [down, right] = [Math.floor(at / size) - this.reach, (at % size) - this.reach];
      if (colour >>> 24 > 24) sprite.push(down * this.image.width + right, colour);
    });
    this.sprites.set(key, Int32Array.from(sprite));
    return this.sprites.get(key);
  }

  shows(x, y) {
    const { reach } = this;
    return x >= -reach && y >= -reach && x < this.width + reach && y < this.height + reach;
  }

  /** Where symbols overlap the more opaque pixel wins, and of equals the later. */
  stamp(sprite, x, y) {
    const { pixels, margin } = this;
    const centre = ((y + margin) | 0) * this.image.width + ((x + margin) | 0);
    for (let at = 0; at < sprite.length; at += 2) {
      const place = centre + sprite[at];
      if (sprite[at + 1] >>> 24 >= pixels[place] >>> 24) pixels[place] = sprite[at + 1];
    }
  }

  /** Draw the layer, and empty it. */
  flush(context) {
    this.canvas.getContext("2d").putImageData(this.image, 0, 0);
    context.drawImage(this.canvas, -this.margin, -this.margin);
    this.pixels.fill(0);
  }
}
