import { Recorder } from "../trace/recorder.ts";
import { isStrip, type StepDraft } from "../trace/step.ts";
import { QueryError } from "../values/errors.ts";
import { formatCount } from "../values/wording.ts";
import { LAB_LIMITS } from "./limits.ts";

/** A script has no result but its steps, so when they grow too large it stops, rather than run on unseen. */
export class LabRecorder extends Recorder {
  private drawn = 0;

  override step(draft: StepDraft): void {
    const strips = draft.panels.flatMap(({ lines }) => lines.filter(isStrip));
    this.drawn += strips.reduce((total, { cells }) => total + cells.length, 0);
    if (this.drawn > LAB_LIMITS.cells) {
      const most = formatCount(LAB_LIMITS.cells);
      throw new QueryError(
        "limit",
        `a script's steps may draw ${most} cells; use fewer lines or smaller vectors`,
      );
    }
    super.step(draft);
  }

  /** Forgets the steps so far, and the work that they counted. */
  restart(): void {
    this.steps.length = 0;
    this.drawn = 0;
    this.beginBatch();
  }
}
