/** A lesson's text beside what the engine makes of it. The draft is saved as any other work is. */

import { useDeferredValue, useRef } from "react";
import { lineOfFault, MEASURABLE, PARTS } from "../../lessons/lesson.ts";
import { withFullStop } from "../../values/wording.ts";
import { update } from "../store.ts";
import { download } from "../ui/download.ts";
import { HelpLink } from "../ui/HelpLink.tsx";
import { Message } from "../ui/Phrases.tsx";
import { Feedback } from "./Feedback.tsx";
import { Given } from "./Given.tsx";
import { BackToCourse, CopyLessonLink } from "./LessonActions.tsx";
import { Measured } from "./Prediction.tsx";
import { ProseView } from "./ProseView.tsx";
import { openLesson } from "./pages.ts";
import { type AnsweredLesson, useLesson } from "./use-lesson.ts";

async function save(text: string): Promise<void> {
  download("lesson.md", text, "text/markdown");
}

function selectLine(area: HTMLTextAreaElement, line: number): void {
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((total, { length }) => total + length + 1, 0);
  // A browser scrolls to the caret on focus, but not to a selection.
  area.setSelectionRange(start, start);
  area.focus();
  area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
}

export function LessonEditor({ text }: { readonly text: string }) {
  const status = useLesson(useDeferredValue(text), true);
  const area = useRef<HTMLTextAreaElement>(null);
  const line = status.kind === "faulty" ? lineOfFault(status.message) : undefined;
  // While an edit is being run, the last preview stays, so that the page does not flicker.
  const preview = useRef<AnsweredLesson>(undefined);
  if (status.kind === "ready") preview.current = status.open;
  const open = status.kind === "faulty" ? undefined : preview.current;
  return (
    <main className="lesson-editor">
      <div className="lesson-source">
        <div className="lesson-buttons">
          <BackToCourse />
          <h2>Write a lesson</h2>
          <button type="button" className="button" onClick={() => save(text)}>
            Save as a file
          </button>
        </div>
        <textarea
          ref={area}
          aria-label="Lesson text"
          spellCheck={false}
          value={text}
          onChange={({ target }) => update({ lesson: target.value })}
        />
      </div>
      <div className="lesson-pane" aria-busy={status.kind === "running"}>
        <div role="status">
          {status.kind === "faulty" && (
            <Feedback
              tone="wrong"
              title={`${status.message[0].toUpperCase()}${withFullStop(status.message.slice(1))}`}
            >
              {line !== undefined && (
                <button
                  type="button"
                  className="link"
                  onClick={() => area.current && selectLine(area.current, line)}
                >
                  Go to line {line}
                </button>
              )}{" "}
              <HelpLink {...status.help} />
            </Feedback>
          )}
          {open && <Findings open={open} />}
        </div>
        {open && (
          <>
            <div className="lesson-buttons" inert={open.text !== text}>
              <button type="button" className="button primary" onClick={() => openLesson(text)}>
                Take the lesson
              </button>
              <CopyLessonLink open={open} />
            </div>
            <Preview open={open} />
          </>
        )}
        <Reference />
      </div>
    </main>
  );
}

function Findings({ open }: { readonly open: AnsweredLesson }) {
  const { question, challenge } = open.lesson;
  const { right = 0, divergence } = open.answers;
  const answer =
    question.kind === "predict"
      ? question.choices[right].label
      : `step ${(divergence?.step ?? 0) + 1} of batch ${(divergence?.batch ?? 0) + 1}`;
  return (
    <Feedback tone="right" title={`The lesson runs. The engine's answer: ${answer}`}>
      {question.kind === "predict" && <Measured open={open} question={question} />}
      {challenge && (
        <p>
          {challenge.solution
            ? "The solution meets every goal."
            : "Add a solution to prove that the goals can be met."}
        </p>
      )}
    </Feedback>
  );
}

function Preview({ open: { lesson } }: { readonly open: AnsweredLesson }) {
  return (
    <>
      <h2>{lesson.title}</h2>
      <ProseView prose={lesson.introduction} />
      <Given scenario={lesson.setup.scenario} />
      <ProseView prose={lesson.question.prompt} />
    </>
  );
}

function Reference() {
  const quoted = (names: readonly string[]) => names.map((name) => `\`${name}\``).join(", ");
  const notes = [
    "Do not mark the right choice. It is the one whose `answer` the engine gives.",
    `A measure or a goal is \`of\` one of these: ${quoted(MEASURABLE)}.`,
    `A challenge may let the learner \`change\` any of these: ${quoted(PARTS)}.`,
    "`with`, `try`, `start` and `solution` give only the fields of the scenario that differ.",
    "Every course lesson is an example: open it and choose Edit a copy. The manual's `docs/lessons.md` has the whole format.",
  ];
  return (
    <details>
      <summary>The format in short</summary>
      <div className="prose">
        {notes.map((note) => (
          <p key={note}>
            <Message text={note} />
          </p>
        ))}
      </div>
    </details>
  );
}
