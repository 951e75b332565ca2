// Lines and words on a canvas. Widths and dashes are in the page's pixels.

export function stroke(context, colour, width) {
  context.strokeStyle = colour;
  context.lineWidth = width * devicePixelRatio;
  context.stroke();
}

export function write(context, text, [x, y], colour, style = "", align = "center") {
  context.font = `${style} ${12 * devicePixelRatio}px system-ui, sans-serif`;
  context.textAlign = align;
  context.fillStyle = colour;
  context.fillText(text, x, y);
}

/** Stroke the path with one of the style's pens. */
export function strokeWith(context, { line, width, dash }) {
  context.setLineDash(dash.map((each) => each * devicePixelRatio));
  stroke(context, line, width);
  context.setLineDash([]);
}

/** Add a circle to the path. */
export function circle(context, [x, y], radius) {
  context.moveTo(x + radius, y);
  context.arc(x, y, radius, 0, 2 * Math.PI);
}
