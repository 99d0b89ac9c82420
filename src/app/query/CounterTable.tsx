import { type Counters, NAMED_COUNTERS } from "../../trace/work.ts";
import { formatCount, plural } from "../../values/wording.ts";
import type { Run } from "../run/run-machine.ts";
import { useTaught } from "../ui/taught.ts";
import "./compare.css";

export function useCounters() {
  const { shows } = useTaught();
  return NAMED_COUNTERS.filter(([, name]) => shows(name));
}

interface Props extends Partial<Pick<Run, "outcome" | "verdict">> {
  readonly soFar: Counters;
}

/** The work done up to a step and in the whole query, and how that ends. */
export function CounterTable({ soFar, outcome, verdict }: Props) {
  const ending =
    outcome?.kind === "error"
      ? `fails: ${outcome.problem.kind}`
      : outcome && plural(outcome.result.rowCount, "row");
  return (
    <table className="compare-counters">
      <thead>
        <tr>
          <th scope="col" data-wrong={verdict?.kind === "wrong" || outcome?.kind === "error"}>
            {verdict?.kind === "wrong" ? "wrong answer" : (ending ?? "work")}
          </th>
          {useCounters().map(([key, label]) => (
            <th key={key} scope="col">
              {label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        <CounterRow label="so far" counters={soFar} />
        <CounterRow
          label="whole query"
          counters={outcome?.kind === "rows" ? outcome.result.totals : undefined}
        />
      </tbody>
    </table>
  );
}

function CounterRow({ label, counters }: { readonly label: string; readonly counters?: Counters }) {
  return (
    <tr>
      <th scope="row">{label}</th>
      {useCounters().map(([key]) => (
        <td key={key}>{counters ? formatCount(counters[key]) : "–"}</td>
      ))}
    </tr>
  );
}
