import { type QueryOptions, query } from "../../index.ts";
import { compiling, forgetKernels } from "../../kernels/lanes.ts";
import { summarize } from "../measure.ts";
import type { Experiment } from "./trial.ts";

const WAYS: Readonly<Record<string, QueryOptions>> = {
  "row at a time": { engine: "row" },
  vectorized: { engine: "simd", settings: { fusion: "off" } },
  compiled: { engine: "simd", settings: { fusion: "on" } },
};
const COMPILATIONS = 7;

/** The median time that a run spends making its loops, when it has none to start from. */
function compileTimeOf(run: () => unknown): number {
  const times = Array.from({ length: COMPILATIONS }, () => {
    forgetKernels();
    const before = compiling.milliseconds;
    run();
    return compiling.milliseconds - before;
  });
  return summarize(times).median;
}

export const compiled: Experiment = ({ table, sql, dialect }, report) => {
  report.status("Timing the compiler");
  const [row, vectorized, compiled] = Object.entries(WAYS).map(([name, options]) => {
    return {
      series: name,
      x: name,
      rowCount: table.rowCount,
      run: () => query(table, sql, { ...options, dialect }),
    };
  });
  const shared = compileTimeOf(vectorized.run).toFixed(1);
  report.note(
    `The vectorized loops serve every query with the same operators, so most engines ship them ready made. Here they are made on first use, in ${shared} ms, which the chart leaves out.`,
  );
  return [row, vectorized, { ...compiled, compileMs: compileTimeOf(compiled.run) }];
};
