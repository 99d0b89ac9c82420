/** Shapes as SVG. It uses plain attributes and no style sheet, since slide programs understand little else. */
import type { Step } from "../../trace/step.ts";
import { ARROW_HEAD, COLOURS, DASHES, type Run, rectangle, type Shape, THICK_STROKE } from "./shapes.ts";
import { drawStill, type View } from "./still.ts";

const FONTS = {
  sans: "Inter, Helvetica, Arial, Liberation Sans, sans-serif",
  mono: "JetBrains Mono, Menlo, Consolas, Liberation Mono, monospace",
};

const DEFINITIONS = `<defs>
<pattern id="hatch" width="8" height="8" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><rect width="8" height="8" fill="#fff"/><rect width="4" height="8" fill="${COLOURS.stripe}"/></pattern>
<marker id="head" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="6" markerHeight="6" orient="auto"><path d="${ARROW_HEAD}" fill="${COLOURS.written}"/></marker>
</defs>`;

export function stepSvg(step: Step, view: View = {}): string {
  const { width, height, shapes } = drawStill(step, view);
  const page = rectangle({ x: 0, y: 0, width, height }, { fill: COLOURS.page, stroke: "none" }, 0);
  const content = [element("title", {}, escapeXml(step.text)), DEFINITIONS, ...[page, ...shapes].map(svgOf)];
  const viewBox = `0 0 ${width} ${height}`;
  return `${element("svg", { xmlns: "http://www.w3.org/2000/svg", width, height, viewBox, role: "img" }, content.join("\n"))}\n`;
}

function svgOf(shape: Shape): string {
  switch (shape.kind) {
    case "rectangle": {
      const { box, radius, fill, stroke, isThick, isDashed } = shape;
      return element("rect", {
        ...box,
        rx: radius,
        fill,
        stroke,
        "stroke-width": isThick ? THICK_STROKE : undefined,
        "stroke-dasharray": isDashed ? DASHES.join(" ") : undefined,
      });
    }
    case "text": {
      const { x, baseline, size, anchor, runs } = shape;
      const attributes = {
        x,
        y: baseline,
        "font-size": size,
        "text-anchor": anchor,
        "xml:space": "preserve",
      };
      return element("text", attributes, runs.map(spanOf).join(""));
    }
    case "path": {
      const { path, stroke, width, hasHead } = shape;
      const head = hasHead ? "url(#head)" : undefined;
      return element("path", { d: path, fill: "none", stroke, "stroke-width": width, "marker-end": head });
    }
    case "group": {
      const { x, y, scale, shapes } = shape;
      const content = shapes.map(svgOf).join("\n");
      if (x === 0 && y === 0 && scale === 1) return content;
      return element(
        "g",
        { transform: `translate(${x} ${y})${scale === 1 ? "" : ` scale(${scale})`}` },
        content,
      );
    }
  }
}

function spanOf({ text, font = "sans", colour = COLOURS.ink, isBold, isStruck, size }: Run): string {
  const attributes = {
    "font-family": FONTS[font],
    fill: colour,
    "font-weight": isBold ? "bold" : undefined,
    "font-size": size,
    "text-decoration": isStruck ? "line-through" : undefined,
  };
  return element("tspan", attributes, escapeXml(text));
}

/** XML has no way to write control characters or half a surrogate pair. */
function escapeXml(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd")
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function element(
  name: string,
  attributes: Record<string, string | number | undefined>,
  content = "",
): string {
  const written = Object.entries(attributes).map(([key, value]) => {
    if (value === undefined) return "";
    return ` ${key}="${typeof value === "number" ? Math.round(value * 10) / 10 : escapeXml(value)}"`;
  });
  return `<${name}${written.join("")}>${content}</${name}>`;
}
