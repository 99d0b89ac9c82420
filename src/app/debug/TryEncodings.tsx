import { useCallback } from "react";
import type { EncodingReport, Failure } from "../../analysis/encodings.ts";
import { textRows } from "../../table/text.ts";
import { formatCount, plural } from "../../values/wording.ts";
import { sheetOf } from "../cells/sheet-of.ts";
import { useEngine } from "../run/engines.ts";
import { showDivergence } from "../run/navigation.ts";
import { requestOf } from "../run/runs.ts";
import { useStore } from "../store.ts";
import { Message } from "../ui/Phrases.tsx";
import { openWorkInstead } from "../work/work.ts";
import { worker } from "../worker/client.ts";
import { useAnswer } from "../worker/use-answer.ts";
import { TableHead } from "./TableHead.tsx";
import { ProblemNote, ToolSheet } from "./ToolSheet.tsx";

const VERDICTS = {
  equal: { text: "✓ same", tone: "true" },
  order: { text: "error order", tone: "unknown" },
  wrong: { text: "✕ wrong", tone: "error" },
} as const;

const MAX_SHOWN_ROWS = 12;

export function TryEncodings() {
  const scenario = useStore((state) => state.scenario);
  const name = useEngine(scenario.engine)?.name ?? "The engine";
  const answer = useAnswer(useCallback(() => worker.tryEncodings(requestOf(scenario)), [scenario]));
  return (
    <ToolSheet title="Try every encoding">
      {!answer && <p className="note">Running…</p>}
      {answer?.kind === "failed" && <ProblemNote problem={answer.problem} />}
      {answer?.kind === "done" && <Report engine={name} {...answer.value} />}
    </ToolSheet>
  );
}

function Report({
  engine,
  isPart,
  rowCount,
  batchSizes,
  trials,
  failure,
}: EncodingReport & { readonly engine: string }) {
  const verdicts = trials.flatMap((trial) => trial.verdicts);
  const wrong = verdicts.filter((verdict) => verdict === "wrong").length;
  return (
    <>
      <div className="caption" data-tone={failure && "error"}>
        <p className="caption-sentence" aria-live="polite">
          How the {isPart && "first "}
          {plural(rowCount, "row")} are stored must not change the answer. {engine} is{" "}
          <strong>
            {failure ? `wrong in ${wrong} of ${verdicts.length}` : `right in all ${verdicts.length}`}
          </strong>{" "}
          combinations of encoding and batch size.
        </p>
        {verdicts.includes("order") && (
          <p className="note">
            Where it says “error order”, only one of the engine and the row evaluator fails, which SQL allows.
          </p>
        )}
      </div>
      <div className="card">
        <table className="plain-table" aria-label="Verdicts by encoding and batch size">
          <TableHead names={["encoding", ...batchSizes.map((size) => `batches of ${formatCount(size)}`)]} />
          <tbody>
            {trials.map(({ encoding, verdicts }) => (
              <tr key={encoding}>
                <th scope="row">{encoding}</th>
                {verdicts.map((verdict, place) => (
                  <td key={place}>
                    <span className="slot outcome" data-mark="idle" data-tone={VERDICTS[verdict].tone}>
                      {VERDICTS[verdict].text}
                    </span>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {failure && <Smallest failure={failure} />}
    </>
  );
}

function Smallest({ failure }: { readonly failure: Failure }) {
  const { encoding, batchSize, tables, rowCount, message = "" } = failure;
  const open = () => {
    const { dialect, engine, settings, replay } = useStore.getState().scenario;
    const sheets = tables.map(({ name, table }) => ({ name, ...sheetOf(table) }));
    const scenario = {
      tab: "query",
      sheets,
      sql: failure.sql,
      dialect,
      engine,
      batchSize,
      settings,
      replay,
    } as const;
    openWorkInstead({ title: `Shrunk case: ${encoding}`, scenario }, "Opened the shrunk case as new work.");
    void showDivergence();
  };
  return (
    <div className="card">
      <p>
        <strong>Shrunk to {plural(rowCount, "row")}</strong> ({encoding}, batches of {batchSize}).{" "}
        <Message text={message} />{" "}
        <button type="button" className="link" onClick={open}>
          Open this case at its first wrong step
        </button>
      </p>
      {tables.map(({ name, table }, index) => (
        <table key={index} className="plain-table" aria-label="The smallest failing table">
          {tables.length > 1 && <caption>{name}</caption>}
          <TableHead names={table.columns.map((column) => column.name)} />
          <tbody>
            {textRows(table, 0, MAX_SHOWN_ROWS).map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, place) => (
                  <td key={place}>{cell ?? "NULL"}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </div>
  );
}
