/** The script and the vectors that it starts from. */

import { Undo2 } from "lucide-react";
import { lazy, useMemo, useState } from "react";
import { COLUMN_CLASS } from "../../lab/column/index.ts";
import { withLine } from "../../lab/compose.ts";
import { printField, readDeclarations, rewrite } from "../../lab/drafts.ts";
import type { LabClass } from "../../lab/module.ts";
import type { LabRun, LabText } from "../../lab/run.ts";
import type { QueryError } from "../../values/errors.ts";
import type { Sheet } from "../cells/sheet.ts";
import type { EditorProps } from "../editor/CodeEditor.tsx";
import { stepAtOffset } from "../stepper/place.ts";
import { undo, useStore } from "../store.ts";
import { Optional } from "../ui/Boundary.tsx";
import { IconButton } from "../ui/IconButton.tsx";
import { Section } from "../ui/Section.tsx";
import { GroupedMenu } from "./GroupedMenu.tsx";
import {
  commitLab,
  goToLabStep,
  openLabExample,
  unusedName,
  updateLab,
  useLabRun,
  useLabText,
} from "./lab-state.ts";
import { VectorCard } from "./VectorCard.tsx";
import "../editor/editor.css";
import "./lab.css";
import { contains } from "../../values/span.ts";
import { ErrorNote } from "../ui/ErrorNote.tsx";

const ScriptEditor = lazy(() => import("./ScriptEditor.tsx"));

export function LabInputs() {
  return (
    <>
      <ScriptSection />
      <VectorsSection />
    </>
  );
}

function problemIn(source: keyof LabText, { problem }: LabRun) {
  return problem?.source === source ? problem.error : undefined;
}

function Editor(props: EditorProps & { readonly label: string }) {
  const { label, value, onChange, problem } = props;
  const plain = (
    <textarea
      aria-label={label}
      spellCheck={false}
      value={value}
      rows={value.split("\n").length}
      onChange={({ target }) => onChange(target.value)}
    />
  );
  return (
    <div className="editor" data-invalid={problem !== undefined}>
      <Optional fallback={plain}>
        <ScriptEditor {...props} />
      </Optional>
    </div>
  );
}

function ProblemNote({ problem }: { readonly problem?: QueryError }) {
  return problem && <ErrorNote text={problem.message} help={{ subject: "lab", kind: problem.kind }} />;
}

function ScriptSection() {
  const { script } = useLabText();
  const { run, text, index } = useLabRun();
  const canUndo = useStore(({ past }) => "lab" in (past.at(-1) ?? {}));
  // Spans belong to the text they were made from.
  const steps = text.script === script ? run.steps : [];
  const problem = problemIn("script", run);
  const actions = (
    <>
      <GroupedMenu
        label="Lab examples"
        itemsOf={({ examples }) => examples}
        textOf={({ title }) => [title]}
        onChoose={openLabExample}
      />
      <button type="button" className="link" onClick={() => commitLab({ script: "", step: 0 })}>
        clear
      </button>
      <IconButton label="Undo" icon={Undo2} disabled={!canUndo} onClick={undo} />
    </>
  );
  return (
    <Section title="Script" actions={actions}>
      <Editor
        label="Script"
        value={script}
        onChange={(edited) => updateLab({ script: edited })}
        highlight={steps[index]?.span}
        problem={problem}
        onPick={(offset) => goToLabStep(stepAtOffset(steps, offset, index) ?? index)}
      />
      <ProblemNote problem={problem} />
    </Section>
  );
}

const MAX_COLUMNS = 100;

/** What the menu offers for a class: a new one, or for `Column`, each of the table's. */
function offersOf(labClass: LabClass, columns: Sheet["columns"]) {
  const { name, summary, starter } = labClass;
  if (labClass !== COLUMN_CLASS) return [{ name, summary, text: `${name}(${starter})` }];
  return columns.slice(0, MAX_COLUMNS).map(({ column }) => ({
    name: `${column.name} as Arrow buffers`,
    summary,
    text: `${name}(${printField(column.name)})`,
  }));
}

function VectorsSection() {
  const columns = useStore(({ scenario }) => scenario.sheets[0].columns);
  const { vectors } = useLabText();
  const problem = problemIn("vectors", useLabRun().run);
  const [wantsText, setWantsText] = useState(false);
  const declarations = useMemo(() => readDeclarations(vectors), [vectors]);
  const isText = wantsText || !declarations;

  // Stepping leaves the forms as they are.
  const cards = useMemo(
    () =>
      declarations?.map((declaration, place) => (
        <VectorCard
          key={place}
          name={declaration.name}
          value={declaration.value}
          isInvalid={problem?.span !== undefined && contains(declaration.span, problem.span)}
          onChange={(value) => commitLab({ vectors: rewrite(vectors, declaration, value) })}
          onRemove={() => commitLab({ vectors: rewrite(vectors, declaration) })}
        />
      )),
    [declarations, vectors, problem],
  );
  const actions = (
    <>
      <GroupedMenu
        label="+ vector"
        itemsOf={({ classes }) => classes.flatMap((labClass) => offersOf(labClass, columns))}
        textOf={({ name, summary }) => [name, summary]}
        onChoose={({ text }) =>
          commitLab({ vectors: withLine(vectors, `${unusedName()} = ${text}`), step: 0 })
        }
      />
      <button type="button" className="link" disabled={!declarations} onClick={() => setWantsText(!isText)}>
        {isText ? "edit as forms" : "edit as text"}
      </button>
    </>
  );
  const edit = (edited: string) => {
    // The editor must not give way to the forms in the middle of typing.
    setWantsText(true);
    updateLab({ vectors: edited });
  };
  return (
    <Section title="Vectors" actions={actions}>
      {isText ? (
        <Editor
          label="Vectors"
          value={vectors}
          onChange={edit}
          problem={problem}
          onPick={() => goToLabStep(0)}
        />
      ) : (
        cards
      )}
      <ProblemNote problem={problem} />
    </Section>
  );
}
