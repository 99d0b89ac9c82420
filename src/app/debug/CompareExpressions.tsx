import { useCallback } from "react";
import { create } from "zustand";
import type { Comparison } from "../../analysis/equivalence.ts";
import { DIALECTS } from "../../dialects/index.ts";
import { quoteName } from "../../sql/quoting.ts";
import { formatCount, listOf, plural } from "../../values/wording.ts";
import { appendRow, columnsToFlatten, type NamedCells } from "../cells/append-row.ts";
import type { Sheet } from "../cells/sheet.ts";
import { editInTurns } from "../long-edit.ts";
import { requestOf } from "../run/runs.ts";
import { activeSheet, onOtherWork, useStore } from "../store.ts";
import { worker } from "../worker/client.ts";
import { useAnswer } from "../worker/use-answer.ts";
import { TableHead } from "./TableHead.tsx";
import { OutcomeMark, ProblemNote, ToolSheet } from "./ToolSheet.tsx";

/** Kept while other tools are open, but not for other work. */
const useTyped = create<{ pair?: readonly [string, string] }>(() => ({}));
onOtherWork(() => useTyped.setState({ pair: undefined }));

/** Two tests that look the same and are not, about the table's own columns. */
function starterPair({ columns }: Sheet): readonly [string, string] {
  const { column } = columns.find(({ column }) => !column.noNulls) ?? columns.at(0) ?? {};
  const name = column ? quoteName(column.name, DIALECTS[useStore.getState().scenario.dialect].rules) : "NULL";
  return [`${name} = ${name}`, `${name} IS NOT NULL`];
}

export function CompareExpressions() {
  const scenario = useStore((state) => state.scenario);
  const sheet = useStore(activeSheet);
  const [first, second] = useTyped().pair ?? starterPair(sheet);
  const answer = useAnswer(
    useCallback(
      () => worker.compareExpressions(requestOf(scenario), sheet.name, first, second),
      [scenario, sheet, first, second],
    ),
  );
  return (
    <ToolSheet title="Compare two expressions" ignoresSql>
      <div className="expression-pair">
        <label>
          A{" "}
          <input
            spellCheck={false}
            value={first}
            onChange={({ target }) => useTyped.setState({ pair: [target.value, second] })}
          />
        </label>
        <label>
          B{" "}
          <input
            spellCheck={false}
            value={second}
            onChange={({ target }) => useTyped.setState({ pair: [first, target.value] })}
          />
        </label>
      </div>
      {answer?.kind === "failed" && <ProblemNote problem={answer.problem} />}
      {answer?.kind === "done" && <Findings {...answer.value} />}
    </ToolSheet>
  );
}

function Findings({ columns, rows, differingRows, rowCount, tried, counterexample }: Comparison) {
  const shown = counterexample ? [counterexample, ...rows] : rows;
  return (
    <>
      <div className="caption">
        <p className="caption-sentence" aria-live="polite">
          A and B{" "}
          <strong>
            {differingRows === 0 ? "agree on all" : `differ on ${formatCount(differingRows)} of`}
          </strong>{" "}
          the table's {plural(rowCount, "row")}.{" "}
          {counterexample
            ? "A search of made-up values found a row on which they differ."
            : `A search of ${plural(tried, "combination")} of small and extreme values, NULLs included, found no difference. That is not a proof.`}
        </p>
        {counterexample && differingRows === 0 && (
          <AddRow cells={new Map(counterexample.inputs.map(({ text }, place) => [columns[place], text]))} />
        )}
      </div>
      <div className="card">
        <table className="plain-table" aria-label="A and B, row by row">
          <TableHead names={["row", ...columns, "A", "B", "same?"]} />
          <tbody>
            {shown.map(({ row, inputs, outcomes, differs }) => (
              <tr key={row ?? "found"} data-differs={differs || undefined}>
                <th scope="row">{row ?? "found"}</th>
                {inputs.map(({ sql }, place) => (
                  <td key={place}>{sql}</td>
                ))}
                {outcomes.map((outcome, side) => (
                  <td key={side}>
                    <OutcomeMark outcome={outcome} isSpelled />
                  </td>
                ))}
                <td>{differs ? "differs" : "same"}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

function AddRow({ cells }: { readonly cells: NamedCells }) {
  const flattened = columnsToFlatten(useStore(activeSheet), cells);
  return (
    <button type="button" className="link" onClick={() => editInTurns((sheet) => appendRow(sheet, cells))}>
      Add that row to the table
      {flattened.length > 0 && `, and flatten ${listOf(flattened)} so that no flag hides it`}
    </button>
  );
}
