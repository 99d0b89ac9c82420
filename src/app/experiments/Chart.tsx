import * as Plot from "@observablehq/plot";
import { useEffect, useRef } from "react";
import type { ExperimentInfo } from "../../bench/experiments/catalog.ts";
import type { Point } from "../../bench/experiments/run.ts";
import { formatCount } from "../../values/wording.ts";
import { useWidth } from "../ui/use-size.ts";
import { formatMeasure, isMeasured, type Measured, nanosPerRow } from "./points.ts";

interface Props {
  readonly experiment: ExperimentInfo;
  readonly points: readonly Point[];
}

const COLOURS = ["var(--written)", "var(--true)", "var(--unknown)", "var(--followed)", "var(--read)"];
const BAR_COLOUR = "var(--read)";
const COMPILING_COLOUR = "var(--unknown)";
/** So that colour is never the only difference. */
const SYMBOLS = ["square", "triangle", "diamond", "star", "circle"] as const;
const GLYPHS = ["■", "▲", "◆", "★", "●"];
const TIME_LABEL = "nanoseconds per row";
const BAR_HEIGHT = 26;
const HEADING_HEIGHT = 18;
const FIGURE_WIDTH = 52;
/** The room that a tick's label needs, on a linear axis and on a logarithmic one. */
const SHORT_TICK_WIDTH = 26;
const LONG_TICK_WIDTH = 56;
const NARROW_WIDTH = 480;

const median = (point: Measured) => nanosPerRow(point);
const fastest = (point: Measured) => nanosPerRow(point, "fastest");
const slowest = (point: Measured) => nanosPerRow(point, "slowest");
const withCompiling = (point: Measured) => median(point) + ((point.compileMs ?? 0) * 1e6) / point.rowCount;
const distinct = <T,>(items: readonly T[]) => [...new Set(items)];

/** As many of the values as have room for their labels, and always the last. */
function spacedTicks(values: readonly number[], isLog: boolean, width: number): number[] {
  const scaled = isLog ? values.map(Math.log) : values;
  const pixelsPerUnit = width / (scaled[scaled.length - 1] - scaled[0]);
  let taken = Infinity;
  const fitsBeforeTaken = (_: number, index: number) => {
    const at = scaled[scaled.length - 1 - index] * pixelsPerUnit;
    const fits = values.length === 1 || taken - at >= (isLog ? LONG_TICK_WIDTH : SHORT_TICK_WIDTH);
    if (fits) taken = at;
    return fits;
  };
  return values.toReversed().filter(fitsBeforeTaken);
}

function lines({ experiment, points }: Props, width: number): Plot.PlotOptions {
  const measured = points.filter(isMeasured);
  const domain = distinct(points.map(({ series }) => series));
  const ticks = distinct(points.map(({ x }) => Number(x)));
  const isLog = experiment.xScale === "log";
  const position = { x: "x", y: median };
  const [marginLeft, marginRight] = width < NARROW_WIDTH ? [36, 20] : [56, 36];
  const labelled = spacedTicks(ticks, isLog, width - marginLeft - marginRight - 24);
  return {
    height: 340,
    marginLeft,
    marginRight,
    marginTop: 28,
    marginBottom: 42,
    color: { domain, range: COLOURS },
    symbol: { domain, range: SYMBOLS },
    x: { type: isLog ? "log" : "linear", domain: [ticks[0], ticks.at(-1)], inset: 12 },
    y: { type: isLog ? "log" : "linear", zero: !isLog, nice: !isLog },
    marks: [
      Plot.gridY({ ticks: 5 }),
      Plot.axisY({ ticks: 5, label: TIME_LABEL }),
      Plot.axisX(labelled, { label: experiment.xLabel, labelAnchor: "center", text: formatCount }),
      Plot.ruleX(measured, {
        x: "x",
        y1: fastest,
        y2: slowest,
        stroke: "series",
        strokeWidth: 5,
        strokeOpacity: 0.3,
      }),
      Plot.lineY(measured, { ...position, z: "series", stroke: "series", strokeWidth: 1.5 }),
      Plot.dot(measured, { ...position, fill: "series", symbol: "series", r: 4 }),
    ],
  };
}

/** Each median is printed in a column beside the names, where no whisker can be taken for it. */
function bars({ points }: Props, width: number): Plot.PlotOptions {
  const measured = points.filter(isMeasured);
  const isGrouped = points.some(({ series, x }) => series !== x);
  const groups = distinct(points.map(({ series }) => series));
  const position = { y: "x", fy: isGrouped ? "series" : undefined };
  const ranked = measured.toSorted((a, b) => median(a) - median(b));
  const compiled = measured.filter(({ compileMs }) => compileMs !== undefined);
  const marginLeft = (isGrouped ? 80 : 100) + FIGURE_WIDTH;
  const headings = isGrouped ? HEADING_HEIGHT * groups.length : 0;
  return {
    height: 64 + headings + points.length * (isGrouped ? BAR_HEIGHT : 1.5 * BAR_HEIGHT),
    marginLeft,
    marginRight: 20,
    marginTop: isGrouped ? 28 : 12,
    marginBottom: 42,
    color: { domain: groups, range: isGrouped ? COLOURS : [BAR_COLOUR] },
    x: {
      label: TIME_LABEL,
      labelAnchor: "center",
      grid: true,
      ticks: Math.min(6, (width - marginLeft) / 60),
    },
    y: {
      label: null,
      tickSize: 0,
      tickPadding: FIGURE_WIDTH,
      domain: distinct((isGrouped ? points : ranked).map(({ x }) => x)),
    },
    ...(isGrouped && { fy: { axis: null, domain: groups, paddingInner: 0.25 } }),
    marks: [
      isGrouped
        ? Plot.text(groups, { fy: Plot.identity, frameAnchor: "top-left", dy: -14, fontWeight: 600 })
        : null,
      Plot.barX(measured, { ...position, x: median, fill: "series", fillOpacity: 0.75 }),
      Plot.barX(compiled, {
        ...position,
        x1: median,
        x2: withCompiling,
        fill: COMPILING_COLOUR,
        fillOpacity: 0.6,
      }),
      Plot.text(compiled, {
        ...position,
        frameAnchor: "left",
        text: ({ compileMs = 0 }) => `+ ${formatMeasure(compileMs)} ms to compile`,
        textAnchor: "end",
        fontSize: 11,
        dx: -7,
        dy: 14,
      }),
      Plot.ruleY(measured, { ...position, x1: fastest, x2: slowest, marker: "tick" }),
      Plot.text(measured, {
        ...position,
        frameAnchor: "left",
        text: (point) => formatMeasure(median(point)),
        textAnchor: "end",
        fontWeight: 600,
        dx: -7,
      }),
    ],
  };
}

function Key({ colour, glyph, label }: Readonly<Record<"colour" | "glyph" | "label", string>>) {
  return (
    <span>
      <i aria-hidden style={{ color: colour }}>
        {glyph}
      </i>{" "}
      {label}
    </span>
  );
}

export function Chart({ experiment, points }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const width = useWidth(holder);
  const hasBars = experiment.xScale === "names";
  useEffect(() => {
    if (width === 0) return undefined;
    const plot = Plot.plot({
      ...(hasBars ? bars : lines)({ experiment, points }, width),
      width,
      style: { font: "12px var(--sans)" },
    });
    // The table below says the same in words.
    plot.setAttribute("aria-hidden", "true");
    holder.current?.append(plot);
    return () => plot.remove();
  }, [experiment, points, width, hasBars]);

  const legend = hasBars ? [] : distinct(points.map(({ series }) => series));
  return (
    <figure className="chart">
      <figcaption>
        {legend.map((series, index) => (
          <Key key={series} colour={COLOURS[index]} glyph={GLYPHS[index]} label={series} />
        ))}
        {points.some(({ compileMs }) => compileMs !== undefined) && (
          <>
            <Key colour={BAR_COLOUR} glyph="■" label="running" />
            <Key colour={COMPILING_COLOUR} glyph="■" label="compiling, once, shared among the rows" />
          </>
        )}
        <small className="quiet">
          Medians, with the range from the fastest sample to the slowest. Less is faster.
        </small>
      </figcaption>
      <div
        ref={holder}
        role="img"
        aria-label={`Time per row by ${experiment.xLabel}. The table below has the figures.`}
      />
    </figure>
  );
}
