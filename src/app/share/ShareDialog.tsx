import { useMemo, useState } from "react";
import type { TableBatch } from "../../io/scenario/one-batch.ts";
import { hasSeveralBatches, oneBatch } from "../../io/scenario/one-batch.ts";
import type { Saved } from "../../io/scenario/scenario.ts";
import { formatCount, plural } from "../../values/wording.ts";
import { currentScannedBatch } from "../run/moves.ts";
import { partAlone } from "../run/pasted.ts";
import { LESSON_PAGE, sizeOf } from "../scenario.ts";
import { CopyButton } from "../ui/CopyButton.tsx";
import { closeDialog, showDialog } from "../ui/dialogs.ts";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { Modal } from "../ui/Modal.tsx";
import { useScreen } from "../ui/on-screen.ts";
import { addStep, useHasStep } from "../work/collect.ts";
import { saveScenarioFile } from "../work/scenario-file.ts";
import { currentSaved } from "../work/work.ts";
import { LinkField, useLink } from "./LinkField.tsx";
import { embedCode, LONG_LINK, linkTo } from "./share.ts";

/** A lesson draft that is open behind another tab is no part of this step. */
function shareable(): Saved {
  const saved = currentSaved();
  const { lesson: _, lessonStep, ...scenario } = saved.scenario;
  return lessonStep === LESSON_PAGE.source ? { ...saved, scenario } : saved;
}

function addToTalk(): void {
  closeDialog();
  addStep();
}

export default function ShareDialog() {
  const [whole] = useState(shareable);
  const [batch, setBatch] = useState<TableBatch>();
  const [isPartAlone, setPartAlone] = useState(false);
  const isOneBatch = batch !== undefined;
  const saved = useMemo(() => {
    const chosen = isPartAlone ? partAlone(whole) : whole;
    return batch ? oneBatch(chosen, batch) : chosen;
  }, [whole, batch, isPartAlone]);
  const made = useLink(saved, linkTo);
  const hasStep = useHasStep();
  const hasStage = useScreen(({ stage }) => stage !== undefined);

  // It opens once there is a link, so that the focus lands on the button that copies it.
  if (!made) return null;
  const link = "link" in made ? made.link : undefined;
  const { sheets, lesson, pasted } = made.saved.scenario;
  const scanned = currentScannedBatch() ?? { table: sheets[0].name, batch: 0 };
  const hasBatches = hasSeveralBatches(made.saved, scanned.table);

  const isLong = link === undefined || link.length > LONG_LINK;
  return (
    <Modal title="Share this step">
      {link !== undefined && (
        <>
          {pasted && (
            <p>
              <strong>The link holds the whole pasted text</strong>:{" "}
              {plural(pasted.text.trim().split("\n").length, "line")}, with any comments, names and secrets in
              them.
            </p>
          )}
          <LinkField link={link} />
          <p>
            <strong>The link contains the data</strong>: {isOneBatch ? "this batch's " : ""}
            {sizeOf(made.saved.scenario)}, and the SQL. Anyone who has it can read them. It reopens this tab,
            engine, switches and step, and nothing is uploaded.
          </p>
          {lesson !== undefined && (
            <p className="note">It also holds the lesson's whole text, answers included.</p>
          )}
          {isOneBatch && (
            <p className="note">
              The batch runs alone there, so totals, LIMIT and leftovers from earlier batches will differ.
            </p>
          )}
          {isLong && (
            <p className="note">
              At {formatCount(link.length)} characters, some chat and mail programs will cut it short.
            </p>
          )}
        </>
      )}
      {"refusal" in made && <ErrorNote text={made.refusal} />}
      <div className="modal-actions">
        {whole.scenario.pasted?.sourceMap && (
          <button type="button" className="button" onClick={() => setPartAlone(!isPartAlone)}>
            {isPartAlone ? "Share the whole text" : "Share this part alone"}
          </button>
        )}
        {isOneBatch && (
          <button type="button" className="button" onClick={() => setBatch(undefined)}>
            Share the whole table
          </button>
        )}
        {!isOneBatch && hasBatches && (
          <button
            type="button"
            className={isLong ? "button primary" : "button"}
            onClick={() => setBatch(scanned)}
          >
            Share this batch alone
          </button>
        )}
        {link !== undefined && <CopyButton label="Copy embed code" text={embedCode(link)} />}
        <button type="button" className="button" onClick={saveScenarioFile}>
          Save as a file
        </button>
        {hasStage && (
          <button type="button" className="button" onClick={() => showDialog({ kind: "film" })}>
            GIF or video…
          </button>
        )}
        {hasStep && (
          <button type="button" className="button" onClick={addToTalk}>
            Add to a talk
          </button>
        )}
      </div>
    </Modal>
  );
}
