/** Sharing from the lesson editor. What an author usually wants to send is the lesson, and not its source. */
import { useState } from "react";
import { readLesson } from "../../lessons/read.ts";
import { attempt, QueryError } from "../../values/errors.ts";
import { LinkField, useLink } from "../share/LinkField.tsx";
import { embedCode, linkTo } from "../share/share.ts";
import { CopyButton } from "../ui/CopyButton.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { Modal } from "../ui/Modal.tsx";
import { currentSaved } from "../work/work.ts";
import { startOf } from "./pages.ts";

function choices() {
  const draft = currentSaved();
  const text = draft.scenario.lesson ?? "";
  const lesson = attempt(() => readLesson(text));
  return { draft, forStudents: lesson instanceof QueryError ? undefined : startOf({ text, lesson }) };
}

export default function ShareDraftDialog() {
  const [{ draft, forStudents }] = useState(choices);
  const [saved, setSaved] = useState(forStudents ?? draft);
  const made = useLink(saved, linkTo);
  if (!made) return null;
  const isDraft = made.saved === draft;
  return (
    <Modal title={isDraft ? "Share this draft" : "Share this lesson"}>
      {"link" in made ? <LinkField link={made.link} /> : <ErrorNote text={made.refusal} />}
      {isDraft ? (
        <p>
          <strong>The link opens this editor, with every answer in view.</strong>{" "}
          {forStudents
            ? "It is for a fellow author."
            : "Once the lesson has no fault, you can share it with students."}
        </p>
      ) : (
        <p>
          <strong>The link opens the lesson at its question.</strong> It holds the whole text, so a student
          who chooses Edit a copy can read the answers.
        </p>
      )}
      <div className="modal-actions">
        {forStudents && (
          <button type="button" className="button" onClick={() => setSaved(isDraft ? forStudents : draft)}>
            {isDraft ? "Share with students" : "Share the draft"}
          </button>
        )}
        {"link" in made && !isDraft && <CopyButton label="Copy embed code" text={embedCode(made.link)} />}
      </div>
    </Modal>
  );
}
