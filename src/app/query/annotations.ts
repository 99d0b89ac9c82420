/** What the editor marks beside the step: the part that runs, its stand-ins, and how many rows each branch took. */

import { useCallback, useMemo } from "react";
import type { BranchCount } from "../../analysis/coverage.ts";
import type { PastedView } from "../../analysis/pasted/page.ts";
import { plural } from "../../values/wording.ts";
import type { Annotation } from "../editor/annotations.ts";
import { shownSpan, usePasted } from "../run/pasted.ts";
import { requestOf, useRuns } from "../run/runs.ts";
import { shownText } from "../run/shown-text.ts";
import type { Scenario } from "../scenario.ts";
import { worker } from "../worker/client.ts";
import { useAnswer } from "../worker/use-answer.ts";
import { useActiveReplays } from "./use-replays.ts";

const MAY_BRANCH = /\b(case|if)\b/i;

/** Undefined while they are about another text. */
export function usePartAnnotations({ pasted }: Scenario): readonly Annotation[] | undefined {
  const { text, view } = usePasted();
  const isPasted = pasted !== undefined;
  const annotations = useMemo(
    () => (isPasted && view && text ? ofPart(view, text) : []),
    [isPasted, view, text],
  );
  return isPasted && text !== pasted.text ? undefined : annotations;
}

function ofPart({ parts, index, chosen }: PastedView, text: string): Annotation[] {
  const span = parts[index]?.span;
  if (!span) return [];
  const standIns = chosen.kind === "runs" ? chosen.standIns : [];
  return [
    { style: "outside", span: { start: 0, end: span.start } },
    { style: "part", span },
    { style: "outside", span: { start: span.end, end: text.length } },
    ...standIns.flatMap(({ column, message, spans }) =>
      spans.map(
        (at): Annotation => ({
          style: "stand-in",
          span: at,
          hover: `It ${message}, so the column ${column} stands in for it.`,
        }),
      ),
    ),
  ];
}

export function useBranchAnnotations(scenario: Scenario): readonly Annotation[] {
  const hasBug = useActiveReplays().length > 0;
  const ran = useRuns(({ run, obstacle }) =>
    run?.outcome.kind === "rows" && !obstacle && !hasBug ? run.scenario : undefined,
  );
  const answer = useAnswer(
    useCallback(async () => {
      if (!ran || !MAY_BRANCH.test(ran.sql)) return { kind: "done", value: NONE } as const;
      const reply = await worker.countBranches(requestOf(ran));
      return reply.kind === "done"
        ? { ...reply, value: { text: shownText(ran), marks: ofBranches(ran, reply.value) } }
        : reply;
    }, [ran]),
  );
  const found = answer?.kind === "done" ? answer.value : NONE;
  return found.text === shownText(scenario) ? found.marks : NONE.marks;
}

const NONE: { readonly text?: string; readonly marks: readonly Annotation[] } = { marks: [] };

function ofBranches(scenario: Scenario, counts: readonly BranchCount[]): Annotation[] {
  return counts.map(({ result, rows }) => ({
    style: rows === 0 ? "no-rows" : "rows",
    span: shownSpan(scenario, result),
    label: rows === 0 ? "no rows" : plural(rows, "row"),
  }));
}
