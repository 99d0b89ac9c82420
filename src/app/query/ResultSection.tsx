import { Check } from "lucide-react";
import { useMemo, useState } from "react";
import type { Verdict } from "../../analysis/check.ts";
import { formatCount, plural } from "../../values/wording.ts";
import { useTrail } from "../run/following.ts";
import { askWhyOfResult, showDivergence, showFailure } from "../run/navigation.ts";
import { cancelRun, rerun, useRuns } from "../run/runs.ts";
import { askWhy } from "../run/tool.ts";
import { HelpLink } from "../ui/HelpLink.tsx";
import { Message } from "../ui/Phrases.tsx";
import { Section } from "../ui/Section.tsx";
import { useTaught } from "../ui/taught.ts";
import { useIsSlow } from "../ui/use-is-slow.ts";
import { VirtualTable, valueCell, widthFor } from "../ui/VirtualTable.tsx";
import { worker } from "../worker/client.ts";
import { type Problem, RESULT_PAGE_ROWS, type ResultSummary, type TextRows } from "../worker/protocol.ts";
import { OtherDatabases } from "./OtherDatabases.tsx";

export function ResultSection() {
  const { run, progress, obstacle } = useRuns();
  const { shows } = useTaught();
  const { outcome, verdict } = run ?? {};
  const isSlow = useIsSlow((progress === "waiting" || progress === "running") && !obstacle);
  const isStale = obstacle !== undefined || isSlow || progress === "cancelled";

  let status = null;
  if (obstacle) status = <span className="stale-badge">Out of date</span>;
  else if (isSlow || progress === "cancelled") {
    status = (
      <>
        <span className="quiet">{isSlow ? "Running…" : "Stopped"}</span>
        <button type="button" className="link" onClick={isSlow ? cancelRun : rerun}>
          {isSlow ? "Cancel" : "Run again"}
        </button>
      </>
    );
  } else if (verdict?.kind === "equal" && outcome?.kind === "rows") {
    status = (
      <span className="verdict">
        <Check size={14} aria-hidden /> equals the row-by-row answer
      </span>
    );
  } else if (verdict?.kind === "wrong") status = <span className="stale-badge">Wrong answer</span>;

  return (
    <Section title="Result" className="result-section" actions={status}>
      <div className="result" data-stale={isStale || undefined}>
        {verdict && !isStale && (
          <VerdictNote
            verdict={verdict}
            isCrash={outcome?.kind === "error" && outcome.problem.kind === "crash"}
          />
        )}
        {outcome?.kind === "rows" && <ResultTable result={outcome.result} />}
        {outcome?.kind === "error" && <Failure problem={outcome.problem} isStale={isStale} />}
        {shows("dialect") && <OtherDatabases />}
      </div>
    </Section>
  );
}

/** The first page comes with the result. The others are fetched as they scroll into view. */
function usePages(result: ResultSummary): (row: number) => TextRows[number] | undefined {
  const pages = useMemo(() => new Map<number, TextRows>([[0, result.firstRows]]), [result]);
  const [, setLoaded] = useState<TextRows>();
  return (row) => {
    const page = Math.floor(row / RESULT_PAGE_ROWS);
    if (!pages.has(page)) {
      pages.set(page, []);
      void worker.resultPage(result.id, page).then((rows) => {
        if (rows.kind !== "done") return;
        pages.set(page, rows.value);
        setLoaded(rows.value);
      });
    }
    return pages.get(page)?.[row % RESULT_PAGE_ROWS];
  };
}

export function ResultTable({ result }: { readonly result: ResultSummary }) {
  const { names, types, rowCount, dropped, firstRows } = result;
  const rowAt = usePages(result);
  const mayAsk = useTaught().shows("why");
  const resultNode = useRuns((runs) => (runs.shown?.trace.plan.nodes.length ?? 0) - 1);
  const followed = useTrail()?.get(resultNode);
  const isOfCase = useRuns(({ run }) => run?.scenario.pasted?.kind === "case");
  const widths = useMemo(() => {
    return names.map((name, column) =>
      widthFor([
        name.slice(0, names.length > 3 ? 8 : 18),
        types[column].slice(1),
        ...firstRows.slice(0, 20).map((row) => row[column]),
      ]),
    );
  }, [names, types, firstRows]);

  const title = (column: number) => (
    <span className="column-title" title={names[column]}>
      <strong>{names[column]}</strong>
      <small>{types[column]}</small>
    </span>
  );
  const renderCell = (row: number, column: number) => ({
    ...valueCell(rowAt(row)?.[column]),
    onClick: mayAsk ? () => askWhyOfResult(row) : undefined,
  });
  return (
    <>
      <VirtualTable
        aria-label="Result"
        rowCount={rowCount}
        widths={widths}
        gutter={0}
        headers={[{ label: "", height: 38, render: title }]}
        renderCell={renderCell}
        followed={followed}
        showsLastColumn={isOfCase}
      />
      <p className="note row-count">
        {plural(rowCount, "row")}
        {dropped > 0 && `, ${formatCount(dropped)} dropped`}.
        {mayAsk && rowCount > 0 && " Click any row to ask why."}
      </p>
    </>
  );
}

function Failure({ problem, isStale }: { readonly problem: Problem; readonly isStale: boolean }) {
  const { row, address } = problem;
  const table = useRuns(({ shown }) => shown?.trace.plan.pipelines[address?.pipeline ?? 0]?.table);
  return (
    <div className="note" data-tone="error" role="alert" inert={isStale}>
      <p>
        <Message text={`${problem.message}.`} />
      </p>
      <p>
        <button type="button" className="link" onClick={() => showFailure(problem)}>
          Go to the step that failed
        </button>
        {row !== undefined && " · "}
        {row !== undefined && (
          <button type="button" className="link" onClick={() => askWhy({ table, row })}>
            Why row {row}?
          </button>
        )}
        {problem.kind !== "internal" && " · "}
        <HelpLink subject="sql" kind={problem.kind} />
      </p>
    </div>
  );
}

/** A crash has a note of its own, so its message is not repeated here. */
function VerdictNote({
  verdict: { kind, message },
  isCrash,
}: {
  readonly verdict: Verdict;
  readonly isCrash: boolean;
}) {
  if (!message) return null;
  return (
    <p className="note" data-tone={kind === "wrong" ? "error" : undefined} role="status">
      <Message text={isCrash ? "There is no answer." : message} />{" "}
      {kind === "wrong" && (
        <button type="button" className="link" onClick={showDivergence}>
          Go to the first wrong step
        </button>
      )}
    </p>
  );
}
