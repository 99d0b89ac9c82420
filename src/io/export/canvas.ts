/** Boxes and text as SVG. It uses plain attributes and no style sheet, since slide programs understand little else. */

export const COLOURS = {
  page: "#f5f6f8",
  surface: "#ffffff",
  ink: "#1a2130",
  quiet: "#586377",
  line: "#dde1e8",
  lineStrong: "#b4bcca",
  read: "#1a5fd6",
  readFill: "#e3edff",
  written: "#9c4f00",
  writtenFill: "#ffedd0",
  true: "#096f4c",
  trueFill: "#dcf5ea",
  unknown: "#7233bd",
  unknownFill: "#f1e8fd",
  error: "#b8232b",
  hatch: "url(#hatch)",
} as const;

const FONTS = {
  sans: "Inter, Helvetica, Arial, Liberation Sans, sans-serif",
  mono: "JetBrains Mono, Menlo, Consolas, Liberation Mono, monospace",
};

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface Look {
  readonly fill: string;
  readonly stroke: string;
  readonly ink: string;
  readonly isDashed?: boolean;
}

export interface Run {
  readonly text: string;
  readonly font?: keyof typeof FONTS;
  readonly colour?: string;
  readonly isBold?: boolean;
}

/** There are no fonts to measure with, so this errs on the wide side. */
export function widthOf({ text, font }: Run, size: number): number {
  const wideCount = text.match(/[\u2e80-\ud7ff]/g)?.length ?? 0;
  return (text.length + wideCount) * size * (font === "mono" ? 0.605 : 0.53);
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

export function rectangle(box: Box, { fill, stroke, isDashed }: Omit<Look, "ink">, radius = 5): string {
  return element("rect", {
    ...box,
    rx: radius,
    fill,
    stroke,
    "stroke-dasharray": isDashed ? "3 3" : undefined,
  });
}

/** `y` is the middle of the line. */
export function textLine(
  x: number,
  y: number,
  size: number,
  runs: readonly Run[],
  anchor?: "middle" | "end",
): string {
  const spans = runs.map(({ text, font = "sans", colour = COLOURS.ink, isBold }) =>
    element(
      "tspan",
      { "font-family": FONTS[font], fill: colour, "font-weight": isBold ? "bold" : undefined },
      escapeXml(text),
    ),
  );
  return element(
    "text",
    { x, y: y + size * 0.35, "font-size": size, "text-anchor": anchor, "xml:space": "preserve" },
    spans.join(""),
  );
}

export function arrow(path: string): string {
  return element("path", {
    d: path,
    fill: "none",
    stroke: COLOURS.written,
    "stroke-width": 1.3,
    "marker-end": "url(#head)",
  });
}

/** Breaks runs into lines at spaces. A word longer than a line is cut. */
export function wrap(runs: readonly Run[], size: number, width: number): Run[][] {
  const lines: Run[][] = [[]];
  const words = new RegExp(`\\S{1,${Math.floor(width / size)}}\\s*|\\s+`, "gu");
  let used = 0;
  for (const run of runs) {
    for (const word of run.text.match(words) ?? []) {
      const piece = { ...run, text: word.replace(/\s/g, " ") };
      if (used > 0 && used + widthOf(piece, size) > width && !/^[,.:;)]/.test(word)) {
        lines.push([]);
        used = 0;
      }
      lines[lines.length - 1].push(piece);
      used += widthOf(piece, size);
    }
  }
  return lines;
}

const DEFINITIONS = `<defs>
<pattern id="hatch" width="8" height="8" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><rect width="8" height="8" fill="#fff"/><rect width="4" height="8" fill="#e9ecf1"/></pattern>
<marker id="head" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="6" markerHeight="6" orient="auto"><path d="M0,0.5 L8,4 L0,7.5 z" fill="${COLOURS.written}"/></marker>
</defs>`;

export function svgDocument(width: number, height: number, title: string, shapes: readonly string[]): string {
  const page = rectangle({ x: 0, y: 0, width, height }, { fill: COLOURS.page, stroke: "none" }, 0);
  const content = [element("title", {}, escapeXml(title)), DEFINITIONS, page, ...shapes].join("\n");
  return `${element("svg", { xmlns: "http://www.w3.org/2000/svg", width, height, viewBox: `0 0 ${width} ${height}`, role: "img" }, content)}\n`;
}
