import { lazy, Suspense } from "react";
import type { Dialect } from "../../values/operation.ts";
import { stepAtOffset } from "../stepper/place.ts";
import { goToStep, update, useStore } from "../store.ts";
import { Message } from "../ui/Phrases.tsx";
import { Picker } from "../ui/Picker.tsx";
import { Section } from "../ui/Section.tsx";
import { useRuns, useStepIndex } from "./runs.ts";
import "../editor/editor.css";

const SqlEditor = lazy(() => import("../editor/SqlEditor.tsx"));

const DIALECT_OPTIONS = [
  {
    value: "datafusion",
    label: "DataFusion",
    summary: "7 / 2 is 3. A zero divisor or a failed CAST is an error.",
  },
  { value: "hive", label: "Hive", summary: "7 / 2 is 3.5. A zero divisor or a failed CAST gives NULL." },
];

export function SqlSection() {
  const sql = useStore((state) => state.scenario.sql);
  const dialect = useStore((state) => state.scenario.dialect);
  const { shown, obstacle, outcome, progress } = useRuns();
  const index = useStepIndex();

  // Spans belong to the text they were made from.
  const steps = shown?.scenario.sql === sql ? shown.trace.steps : [];
  const broken = obstacle?.kind === "sql" ? obstacle : undefined;
  const failure =
    !obstacle && progress === "finished" && outcome?.kind === "error" ? outcome.problem : undefined;
  const goToOffset = (offset: number) => {
    const step = stepAtOffset(steps, offset, index);
    if (step !== undefined) goToStep(step);
  };

  // Monaco is large, so the first step is drawn before it is fetched.
  const plain = (
    <textarea
      aria-label="SQL"
      spellCheck={false}
      value={sql}
      rows={sql.split("\n").length}
      onChange={({ target }) => update({ sql: target.value })}
    />
  );
  return (
    <Section
      title="SQL"
      actions={
        <Picker
          className="link"
          label="dialect"
          value={dialect}
          options={DIALECT_OPTIONS}
          onChange={(value) => update({ dialect: value as Dialect })}
        />
      }
    >
      <div className="editor" data-invalid={broken !== undefined}>
        <Suspense fallback={plain}>
          {shown || obstacle ? (
            <SqlEditor
              value={sql}
              onChange={(text) => update({ sql: text })}
              highlight={steps[index]?.span}
              problem={broken?.sql === sql ? broken.problem : failure}
              onPick={goToOffset}
            />
          ) : (
            plain
          )}
        </Suspense>
      </div>
      {broken && (
        <p className="note" data-tone="error" role="alert">
          <Message text={broken.problem.message} />
        </p>
      )}
    </Section>
  );
}
