import { useCallback, useState } from "react";
import type { Difference } from "../../analysis/dialects/compare.ts";
import type { DialectReport, ReportedDifference } from "../../analysis/dialects/report.ts";
import type { DialectId } from "../../dialects/dialect.ts";
import { DIALECTS } from "../../dialects/index.ts";
import { groupBy } from "../../values/group-by.ts";
import { formatCount, listOf, plural } from "../../values/wording.ts";
import { requestOf, useRuns } from "../run/runs.ts";
import { openTool, pointAt } from "../run/tool.ts";
import { stepAtOffset } from "../stepper/place.ts";
import { goToStep, update, useStore } from "../store.ts";
import { FixPreview } from "../ui/FixPreview.tsx";
import { Message } from "../ui/Phrases.tsx";
import { withTables, worker } from "../worker/client.ts";
import { useAnswer } from "../worker/use-answer.ts";
import { TableHead } from "./TableHead.tsx";
import { ProblemNote, ToolSheet } from "./ToolSheet.tsx";
import "./dialects.css";
import { isSameSpan } from "../../values/span.ts";

const MAX_NAMED_ROWS = 4;

const namesOf = (dialects: readonly DialectId[]) => listOf(dialects.map((dialect) => DIALECTS[dialect].name));

export function EachDatabase() {
  const scenario = useStore((state) => state.scenario);
  // Reading every row can take a while, so an edit goes back to the first rows.
  const [readInFull, setReadInFull] = useState<typeof scenario>();
  const readsEveryRow = readInFull === scenario;
  const answer = useAnswer(
    useCallback(
      () => withTables(scenario.sheets, () => worker.compareDialects(requestOf(scenario), readsEveryRow)),
      [scenario, readsEveryRow],
    ),
  );
  return (
    <ToolSheet title="On each database" ignoresSql>
      {!answer && <p className="note">Running it five ways…</p>}
      {answer?.kind === "failed" && <ProblemNote problem={answer.problem} />}
      {answer?.kind === "done" && <Report report={answer.value} onReadAll={() => setReadInFull(scenario)} />}
    </ToolSheet>
  );
}

function summary({ dialects, columns, isOrderOnly }: DialectReport): string {
  const [ours] = columns;
  const [own, others] = [namesOf([ours.dialect]), namesOf(dialects)];
  const verb = (plain: string) => (dialects.length === 1 ? `${plain}s` : plain);
  if (dialects.length === 0) return ours.error ? "It fails on all five" : "All five give the same answer";
  if (ours.error) return `It fails in ${own}, but runs in ${others}`;
  if (columns.every(({ dialect, error }) => error || !dialects.includes(dialect)))
    return `It runs in ${own}, but fails in ${others}`;
  if (isOrderOnly) return `${others} ${verb("give")} ${own}'s rows in another order`;
  return `${others} ${verb("differ")} from ${own}`;
}

function Report({ report, onReadAll }: { readonly report: DialectReport; readonly onReadAll: () => void }) {
  const { columns, lines, moreRows, differences, rowLimit } = report;
  const failures = groupBy(
    columns.filter(({ error }) => error),
    ({ error }) => error,
  );
  return (
    <>
      <div className="caption">
        <p className="caption-sentence" aria-live="polite">
          <strong>{summary(report)}</strong> on{" "}
          {rowLimit ? `each table's first ${formatCount(rowLimit)} rows` : "this data"}.
        </p>
        {rowLimit && (
          <button type="button" className="link" onClick={onReadAll}>
            Compare every row
          </button>
        )}
      </div>
      {(lines.length > 0 || failures.size > 0) && (
        <div className="card each-database">
          {lines.length > 0 && <Table {...report} />}
          {moreRows > 0 && <p className="note">And {plural(moreRows, "more row")}.</p>}
          {[...groupBy(differences, ({ halves: [ours] }) => ours)].map(([ours, alike]) => (
            <DifferenceNotes key={ours} differences={alike} />
          ))}
          {[...failures].map(([message, failing]) => (
            <p key={message} className="note">
              <Message text={`${namesOf(failing.map(({ dialect }) => dialect))}: ${message}.`} />
            </p>
          ))}
        </div>
      )}
    </>
  );
}

function Table({ columns, lines }: DialectReport) {
  return (
    <table aria-label="The answer on each database">
      <TableHead names={["result", ...columns.map(({ dialect }) => namesOf([dialect]))]} />
      <tbody>
        {lines.map(({ label, detail, cells }, line) => (
          <tr key={line} data-quiet={label === "type" || undefined}>
            <th scope="row">
              {label}
              {detail && (
                <>
                  : <code>{detail}</code>
                </>
              )}
            </th>
            {cells.map(({ text, differs }, place) => (
              <td key={place} data-differs={differs || undefined} data-null={text === "NULL" || undefined}>
                {differs && "≠\u00a0"}
                {text}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function stepThroughBoth({ dialects: [dialect], span }: Difference): void {
  const { engine, settings, replay } = useStore.getState().scenario;
  const steps = useRuns.getState().shown?.trace.steps ?? [];
  const exact = steps.findLastIndex((step) => step.span && isSameSpan(step.span, span));
  const step = exact >= 0 ? exact : stepAtOffset(steps, span.start, 0);
  openTool(undefined);
  update({ compare: { engine, settings, replay, dialect } });
  if (step !== undefined) goToStep(step);
}

function RowsHeading({ rows, rowCount }: ReportedDifference) {
  if (rowCount === 0) return null;
  const named = `${rowCount === 1 ? "Row" : "Rows"} ${listOf(rows)}`;
  return <strong>{rowCount > MAX_NAMED_ROWS ? plural(rowCount, "row") : named}: </strong>;
}

/** Differences that begin alike say that once. */
function DifferenceNotes({ differences }: { readonly differences: readonly ReportedDifference[] }) {
  const [first] = differences;
  const hasSameRows = differences.every(({ rows }) => rows.join() === first.rows.join());
  const isLone = differences.length === 1;
  return (
    <div
      className="difference"
      onPointerEnter={() => pointAt(first.span)}
      onPointerLeave={() => pointAt(undefined)}
    >
      {hasSameRows && <RowsHeading {...first} />}
      <Message text={isLone ? first.sentence : first.halves[0]} />{" "}
      {isLone ? (
        <Actions {...first} />
      ) : (
        <ul>
          {differences.map((difference) => (
            <li key={`${difference.span.start} ${difference.sentence}`}>
              <Message text={difference.halves[1]} /> <Actions {...difference} />
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

function Actions(difference: ReportedDifference) {
  const { fix, dialects, isRefused } = difference;
  const canStep = useRuns(({ obstacle }) => obstacle === undefined) && !isRefused;
  return (
    <>
      {canStep && (
        <button type="button" className="link" onClick={() => stepThroughBoth(difference)}>
          Step through both
        </button>
      )}{" "}
      {fix && (
        <FixPreview
          noun="rewrite"
          invitation="Preview a portable rewrite"
          action="Use this rewrite"
          fix={fix}
        >
          <p>With this, {namesOf(dialects)} would no longer differ here.</p>
        </FixPreview>
      )}
    </>
  );
}
