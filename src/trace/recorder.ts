import { formatCount } from "../values/wording.ts";
import { plainText, say } from "./sentence.ts";
import { isStrip, type Step, type StepDraft } from "./step.ts";
import { type Counters, work, workSince } from "./work.ts";

/** A trace stops here. The query still runs to its end. */
const MOST_STEPS = 5_000;
const MOST_CELLS = 8_000_000;

/** Collects the steps of one batch. */
export class Recorder {
  readonly steps: Step[] = [];
  /** Off while other batches run. Engines then build no step at all. */
  private listening = true;
  private full = false;
  private cells = 0;
  private reading: Counters = { ...work };
  /** The steps that the next one goes under, as indices. */
  private readonly open: number[] = [];

  get isOn(): boolean {
    return this.listening && !this.full;
  }

  pause(): void {
    this.listening = false;
  }

  /** Resumes at the root of the tree, with the counters at zero. */
  beginBatch(): void {
    this.listening = true;
    this.open.length = 0;
    this.reading = { ...work };
  }

  step(draft: StepDraft): void {
    if (this.full) return;
    for (const panel of draft.panels) {
      for (const line of panel.lines) this.cells += isStrip(line) ? line.cells.length : 0;
    }
    this.full = this.steps.length >= MOST_STEPS || this.cells > MOST_CELLS;
    this.append(this.full ? cutShort(this.steps.length) : draft);
  }

  /** Records a step, and puts the following ones under it until `leave`. */
  enter(draft: StepDraft): void {
    this.step(draft);
    this.open.push(this.steps.length - 1);
  }

  /** `outcome` is added to the group's label, as in "WHERE 8 → 4 rows". */
  leave(outcome?: string): void {
    const index = this.open.pop();
    if (this.full || index === undefined || !outcome) return;
    this.steps[index] = { ...this.steps[index], label: `${this.steps[index].label}  ${outcome}` };
  }

  /** Records a step even when the trace is full or paused. */
  append(draft: StepDraft): void {
    const depth = this.full ? 0 : this.open.length;
    this.steps.push({ ...draft, depth, text: plainText(draft.sentence), counters: workSince(this.reading) });
  }
}

function cutShort(count: number): StepDraft {
  return {
    op: "limit",
    title: "Trace limit",
    label: "later steps not recorded",
    sentence: say`Recording stops after ${formatCount(count)} steps. The query still runs to its end.`,
    panels: [],
    notice: { kind: "limit", text: "Use a smaller batch or a shorter query to see every step." },
  };
}
