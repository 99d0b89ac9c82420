import { formatCount } from "../values/wording.ts";
import { LoopRunner } from "./loops/program.ts";
import type { RoutingLog } from "./routing/log.ts";
import { plainText, say } from "./sentence.ts";
import { isStrip, type Panel, type Place, type Step, type StepDraft } from "./step.ts";
import { type Counters, work, workSince } from "./work.ts";

const MAX_CELLS = 8_000_000;
const MAX_SUBJECT = 60;

/** Collects steps, and gives each its id and its place. */
export class Recorder {
  /** A trace stops here. The query still runs to its end. */
  static maxSteps = 5_000;

  readonly steps: Step[] = [];
  /** Set while a pass runs on the recorded batch. */
  routing?: RoutingLog;
  /** Off while other batches run. Engines then build no step at all. */
  private listening = true;
  private full = false;
  private cells = 0;
  private reading: Counters = { ...work };
  private readonly loops = new LoopRunner();
  private callsBefore = work.kernelCalls;
  /** The steps that the next one goes under, as indices. */
  private readonly open: number[] = [];

  private readonly occurrences = new Map<string, number>();
  /** Whoever drives the run keeps this up to date. */
  placeOf: (draft: StepDraft) => Place = () => ({ firstRow: 0 });

  /** `sql` is the text that the steps' spans are in. */
  constructor(private readonly sql = "") {}

  get depth(): number {
    return this.open.length;
  }

  /** Leaves every group that is deeper. */
  set depth(depth: number) {
    this.open.length = Math.min(depth, this.open.length);
  }

  /** Runs `action` without recording it. */
  muted<T>(action: () => T): T {
    const { listening } = this;
    this.listening = false;
    try {
      return action();
    } finally {
      this.listening = listening;
    }
  }

  get isOn(): boolean {
    return this.listening && !this.full;
  }

  get isFull(): boolean {
    return this.full;
  }

  pause(): void {
    this.listening = false;
  }

  /** Resumes at the root of the tree, with the counters at zero. */
  beginBatch(): void {
    this.listening = true;
    this.open.length = 0;
    this.reading = { ...work };
    this.callsBefore = work.kernelCalls;
  }

  step(draft: StepDraft): void {
    if (this.full) return;
    for (const panel of draft.panels) {
      for (const line of panel.lines) this.cells += isStrip(line) ? line.cells.length : 0;
    }
    this.full = this.steps.length >= Recorder.maxSteps || this.cells > MAX_CELLS;
    this.append(this.full ? cutShort(this.steps.length) : draft);
  }

  /** Records a step, and puts the following ones under it until `leave`. */
  enter(draft: StepDraft): void {
    this.step(draft);
    this.open.push(this.steps.length - 1);
  }

  leave(outcome?: string): void {
    const index = this.open.pop();
    if (this.full || index === undefined || !outcome) return;
    this.steps[index] = { ...this.steps[index], outcome };
  }

  /** Records a step even when the trace is full or paused. */
  append(draft: StepDraft): void {
    const depth = this.full ? 0 : this.open.length;
    const place = this.placeOf(draft);
    const { loop, ...told } = draft;
    const hasRun = loop && (!loop.isOptional || work.kernelCalls > this.callsBefore);
    this.callsBefore = work.kernelCalls;
    this.steps.push({
      ...told,
      ...(hasRun && { loop: this.loops.run(loop, draft.panels) }),
      ...place,
      id: this.idOf(draft, place),
      panels: withIds(draft.panels),
      depth,
      text: plainText(draft.sentence),
      counters: workSince(this.reading),
    });
  }

  /** What it does, to which SQL, and how often that has come before. */
  private idOf({ op, span }: StepDraft, { pipeline }: Place): string {
    const subject = span ? this.sql.slice(span.start, Math.min(span.end, span.start + MAX_SUBJECT)) : "";
    const key = `${pipeline ?? "plan"}:${op}:${subject.replace(/\s+/g, " ")}`;
    return `${key}#${countOccurrence(this.occurrences, key)}`;
  }
}

function countOccurrence(counts: Map<string, number>, key: string): number {
  const count = counts.get(key) ?? 0;
  counts.set(key, count + 1);
  return count;
}

export function withIds(panels: readonly Panel[]): Step["panels"] {
  const counts = new Map<string, number>();
  return panels.map((panel) => {
    const key = panel.id ?? panel.title;
    const count = countOccurrence(counts, key);
    return { ...panel, id: count === 0 ? key : `${key}#${count}` };
  });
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
