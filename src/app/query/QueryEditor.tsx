import { lazy, useMemo } from "react";
import type { Warning } from "../../analysis/warnings/index.ts";
import type { Span } from "../../values/errors.ts";
import type { Reveal } from "../editor/CodeEditor.tsx";
import { peekAt } from "../run/cursor.ts";
import { pickPart, shownSpan, sqlOffset, usePasted } from "../run/pasted.ts";
import { useRuns, useStepIndex } from "../run/runs.ts";
import { editShownText, shownText } from "../run/shown-text.ts";
import { useTool } from "../run/tool.ts";
import type { Scenario } from "../scenario.ts";
import { stepAtOffset } from "../stepper/place.ts";
import { useStore } from "../store.ts";
import { Optional } from "../ui/Boundary.tsx";
import { useBranchAnnotations, usePartAnnotations } from "./annotations.ts";
import { PlainEditor } from "./PlainEditor.tsx";

const SqlEditor = lazy(() => import("../editor/SqlEditor.tsx"));

function pasteOver(text: string): void {
  void import("../pasted/commands.ts").then((commands) => commands.pasteOver(text));
}

/** The innermost part at the cursor. Outside all of them, the one that runs stays. */
function pickPartAt(offset: number): void {
  const { text, view } = usePasted.getState();
  const part = view?.parts.findLast(({ span }) => span.start <= offset && offset <= span.end);
  const isAround =
    part?.kind === "query" &&
    view?.parts.some((other) => other !== part && isOnLineOf(text ?? "", other.span, offset));
  if (part && !isAround && text === useStore.getState().scenario.pasted?.text)
    pickPart({ kind: part.kind, start: part.span.start });
}

/** Going down through a CASE, the cursor passes its indent and its alias, and should not leave it for the whole query. */
function isOnLineOf(text: string, { start, end }: Span, offset: number): boolean {
  const between = offset < start ? text.slice(offset, start) : text.slice(end, offset);
  return (offset < start || offset > end) && between.length < 80 && !between.includes("\n");
}

interface Props {
  readonly scenario: Scenario;
  /** Its span is in the text that is shown. */
  readonly problem?: { readonly message: string; readonly span?: Span };
  readonly warnings: readonly Warning[];
  readonly reveal?: Reveal;
}

/** The only part of the SQL pane that follows the step. */
export function QueryEditor({ scenario, problem, warnings, reveal }: Props) {
  const shown = useRuns((runs) => runs.shown);
  const { tool, span: pointed } = useTool();
  const index = useStepIndex();
  const part = usePartAnnotations(scenario);
  const branches = useBranchAnnotations(scenario);
  const text = shownText(scenario);

  // Spans belong to the text they were made from.
  const isSettled = !scenario.pasted || scenario.pasted.sourceMap !== undefined;
  const steps = isSettled && shown?.scenario.sql === scenario.sql ? shown.trace.steps : [];
  const span = tool && steps.length > 0 ? pointed : steps[index]?.span;
  const highlight = useMemo(() => span && shownSpan(scenario, span), [scenario, span]);
  const placed = useMemo(
    () => warnings.map(({ message, span }) => ({ message, span: shownSpan(scenario, span) })),
    [scenario, warnings],
  );
  const goToOffset = (offset: number) => {
    const inSql = sqlOffset(useStore.getState().scenario, offset);
    const step = inSql === undefined ? undefined : stepAtOffset(steps, inSql, index);
    if (shown && step !== undefined) peekAt(shown, step);
  };

  return (
    <Optional fallback={<PlainEditor />}>
      <SqlEditor
        value={text}
        onChange={editShownText}
        highlight={highlight}
        warnings={placed}
        problem={problem}
        annotations={part}
        counts={branches}
        reveal={reveal}
        onPick={goToOffset}
        onCursor={pickPartAt}
        onPasteOver={pasteOver}
      />
    </Optional>
  );
}
