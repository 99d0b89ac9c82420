import type { ExperimentInfo } from "../../bench/experiments/catalog.ts";
import type { Point } from "../../bench/experiments/run.ts";
import { COUNTER_NAMES, type Counters } from "../../trace/work.ts";
import { formatCount } from "../../values/wording.ts";
import { formatMeasure, isMeasured, nanosPerRow } from "./points.ts";

const COUNTERS = Object.keys(COUNTER_NAMES) as (keyof Counters)[];
const TIMES = ["ns per row", "median ms", "range ms", "samples"];
const NONE = "–";

function timesOf(point: Point): string[] {
  if (!isMeasured(point)) return TIMES.map(() => NONE);
  const { median, fastest, slowest, samples } = point.timing;
  const range = `${formatMeasure(fastest)}–${formatMeasure(slowest)}`;
  return [formatMeasure(nanosPerRow(point)), formatMeasure(median), range, String(samples)];
}

function nameOf({ series, x }: Point): string {
  return series === x ? series : `${series}, ${typeof x === "number" ? formatCount(x) : x}`;
}

interface Props {
  readonly experiment: ExperimentInfo;
  readonly points: readonly Point[];
}

export function Figures({ experiment, points }: Props) {
  const order = points.map(({ series }) => series);
  const bySeries = points.toSorted((a, b) => order.indexOf(a.series) - order.indexOf(b.series));
  const showsCompiling = points.some(({ compileMs }) => compileMs !== undefined);
  const headings = [
    "rows",
    ...TIMES,
    ...(showsCompiling ? ["compile ms"] : []),
    ...Object.values(COUNTER_NAMES),
  ];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls sideways, which the keyboard must reach
    <section className="figures" aria-label="Figures" tabIndex={0}>
      <table>
        <caption>
          Times vary from run to run. The work counters are exact, for one run, and the same on every machine.
        </caption>
        <thead>
          <tr>
            <th scope="col">{experiment.xLabel}</th>
            {headings.map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {bySeries.map((point) => {
            const compiling = showsCompiling
              ? [point.compileMs === undefined ? NONE : formatMeasure(point.compileMs)]
              : [];
            const counts = COUNTERS.map((key) => (point.counters ? formatCount(point.counters[key]) : NONE));
            return (
              <tr key={nameOf(point)}>
                <th scope="row">{nameOf(point)}</th>
                {[formatCount(point.rowCount), ...timesOf(point), ...compiling, ...counts].map(
                  (cell, index) => (
                    <td key={headings[index]}>{cell}</td>
                  ),
                )}
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}
