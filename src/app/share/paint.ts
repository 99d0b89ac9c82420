/** Shapes on a canvas, in the page's own fonts. It works in a worker too. */
import {
  ARROW_HEAD,
  COLOURS,
  DASHES,
  type Drawing,
  type Run,
  type Shape,
  THICK_STROKE,
} from "../../io/export/shapes.ts";

type Context = OffscreenCanvasRenderingContext2D;
type Of<Kind> = Extract<Shape, { kind: Kind }>;

const FONTS = {
  sans: '"Inter Variable", system-ui, sans-serif',
  mono: '"JetBrains Mono Variable", ui-monospace, monospace',
};

function textIn(shape: Shape): string {
  if (shape.kind === "group") return shape.shapes.map(textIn).join("");
  return shape.kind === "text" ? shape.runs.map(({ text }) => text).join("") : "";
}

/** A canvas does not wait for a font, and a font comes in a file for each script. */
export async function loadFonts(fonts: FontFaceSet, drawings: readonly Drawing[]): Promise<void> {
  const text = drawings.flatMap(({ shapes }) => shapes.map(textIn)).join("");
  await Promise.all(Object.values(FONTS).map((family) => fonts.load(`16px ${family}`, text)));
}

/** The function fills the canvas with a drawing, and returns the context. */
export function painterOf(canvas: OffscreenCanvas): (drawing: Drawing) => Context {
  const context = canvas.getContext("2d", { willReadFrequently: true }) as Context;
  const hatch = hatchFor(context);
  const paint = (shape: Shape) => {
    context.save();
    if (shape.kind === "rectangle") paintRectangle(context, shape, hatch);
    else if (shape.kind === "text") paintText(context, shape);
    else if (shape.kind === "path") paintPath(context, shape);
    else {
      const { x, y, scale, opacity = 1, shapes } = shape;
      context.transform(scale, 0, 0, scale, x, y);
      context.globalAlpha *= opacity;
      if (opacity > 0) shapes.forEach(paint);
    }
    context.restore();
  };
  return ({ width, height, shapes }) => {
    const scale = canvas.width / width;
    context.setTransform(scale, 0, 0, scale, 0, 0);
    context.textRendering = "geometricPrecision";
    context.fillStyle = COLOURS.page;
    context.fillRect(0, 0, width, height);
    shapes.forEach(paint);
    return context;
  };
}

function hatchFor(context: Context): CanvasPattern {
  const tile = new OffscreenCanvas(8, 8).getContext("2d") as Context;
  tile.fillStyle = COLOURS.surface;
  tile.fillRect(0, 0, 8, 8);
  tile.fillStyle = COLOURS.stripe;
  tile.fillRect(0, 0, 4, 8);
  const pattern = context.createPattern(tile.canvas, "repeat") as CanvasPattern;
  pattern.setTransform(new DOMMatrix().rotate(45));
  return pattern;
}

function paintRectangle(context: Context, shape: Of<"rectangle">, hatch: CanvasPattern): void {
  const { box, radius, fill, stroke, isThick, isDashed } = shape;
  context.beginPath();
  context.roundRect(box.x, box.y, box.width, box.height, radius);
  context.fillStyle = fill === COLOURS.hatch ? hatch : fill;
  context.fill();
  if (stroke === "none") return;
  context.strokeStyle = stroke;
  context.lineWidth = isThick ? THICK_STROKE : 1;
  if (isDashed) context.setLineDash(DASHES);
  context.stroke();
}

/** `<>` and `!=` must look as typed. A canvas has no switch for ligatures, so a run is cut after each sign. */
function unjoined(run: Run): Run[] {
  return run.text.split(/(?<=[!-/:-@[-`{-~])/).map((text) => ({ ...run, text }));
}

function paintText(context: Context, { x, baseline, size, runs: whole, anchor }: Of<"text">): void {
  const runs = whole.flatMap(unjoined);
  const choose = ({ font = "sans", isBold, size: own = size, colour = COLOURS.ink }: Run) => {
    context.font = `${isBold ? 650 : 400} ${own}px ${FONTS[font]}`;
    context.fillStyle = colour;
  };
  const widths = runs.map((run) => {
    choose(run);
    return context.measureText(run.text).width;
  });
  const total = widths.reduce((sum, width) => sum + width, 0);
  let left = x - (anchor ? total * { middle: 0.5, end: 1 }[anchor] : 0);
  for (const [index, run] of runs.entries()) {
    choose(run);
    context.fillText(run.text, left, baseline);
    if (run.isStruck) context.fillRect(left, baseline - 0.36 * (run.size ?? size), widths[index], 1);
    left += widths[index];
  }
}

function paintPath(context: Context, { path, stroke, width, hasHead }: Of<"path">): void {
  context.strokeStyle = stroke;
  context.lineWidth = width;
  context.stroke(new Path2D(path));
  if (!hasHead) return;
  // A curve ends in the direction from its last control point.
  const [fromX, fromY, x, y] = path.split(/[ ,]/).slice(-4).map(Number);
  context.translate(x, y);
  context.rotate(Math.atan2(y - fromY, x - fromX));
  context.translate(-7, -4);
  context.fillStyle = stroke;
  context.fill(new Path2D(ARROW_HEAD));
}
