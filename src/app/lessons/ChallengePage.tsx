import { Check, Circle, X } from "lucide-react";
import { useState } from "react";
import type { Grade } from "../../lessons/grade.ts";
import type { Challenge, Goal, Part } from "../../lessons/lesson.ts";
import { listOf, plural, withFullStop } from "../../values/wording.ts";
import { firstBadCell } from "../cells/notes.ts";
import type { Scenario } from "../scenario.ts";
import { LESSON_PAGE } from "../scenario.ts";
import { useStore } from "../store.ts";
import { Message } from "../ui/Phrases.tsx";
import { worker } from "../worker/client.ts";
import { Feedback } from "./Feedback.tsx";
import { ProseView } from "./ProseView.tsx";
import { type OpenLesson, showSetup } from "./pages.ts";
import { recordProgress } from "./progress.ts";

const PART_NAMES: Record<Part, string> = {
  sql: "the SQL",
  values: "the table's values",
  flags: "the flags",
  engine: "the engine",
  settings: "the engine's switches",
  batchSize: "the batch size",
  dialect: "the dialect",
  replay: "the replayed bugs",
  vectors: "the vectors",
  script: "the script",
};

function nameParts(parts: readonly Part[]): string {
  return listOf(parts.map((part) => PART_NAMES[part]));
}

/** `grade` is a message if the attempt could not be run at all. */
interface Checked {
  readonly scenario: Scenario;
  readonly grade: Grade | string;
}

/** Stepping through a lab script makes a new scenario, but not a new attempt. */
function isSameAttempt(a: Scenario, b: Scenario): boolean {
  const textOf = (scenario: Scenario) =>
    JSON.stringify({ ...scenario, sheets: 0, lab: { ...scenario.lab, step: 0 } });
  return a.sheets === b.sheets && textOf(a) === textOf(b);
}

export function ChallengePage({
  open,
  challenge,
}: {
  readonly open: OpenLesson;
  readonly challenge: Challenge;
}) {
  const { prompt, goals, mayChange, hint, solution } = challenge;
  const scenario = useStore((state) => state.scenario);
  const [checked, setChecked] = useState<Checked>();
  const grade = checked && isSameAttempt(checked.scenario, scenario) ? checked.grade : undefined;

  const check = async () => {
    const bad = firstBadCell(scenario.sheets);
    if (bad) return setChecked({ scenario, grade: bad.message });
    const reply = await worker.grade(challenge, scenario);
    if (reply.kind === "cancelled") return;
    setChecked({ scenario, grade: reply.kind === "done" ? reply.value : reply.problem.message });
    if (reply.kind === "done" && reply.value.isSolved) recordProgress(open, { isSolved: true });
  };
  return (
    <>
      <ProseView prose={prompt} />
      <ul className="goals" aria-label="Goals">
        {goals.map((goal, index) => (
          <GoalView
            key={index}
            goal={goal}
            result={typeof grade === "object" ? grade.goals.at(index) : undefined}
          />
        ))}
      </ul>
      <div className="lesson-buttons">
        <button type="button" className="button primary" onClick={check}>
          Check my change
        </button>
        <span className="note">You may change {nameParts(mayChange)}.</span>
      </div>
      <div role="status">{grade && <Outcome grade={grade} />}</div>
      {hint && (
        <details>
          <summary>Hint</summary>
          <ProseView prose={hint} />
        </details>
      )}
      {solution && checked && (
        <button
          type="button"
          className="link"
          onClick={() => showSetup(open, LESSON_PAGE.challenge, solution)}
        >
          Show a solution
        </button>
      )}
    </>
  );
}

function GoalView({ goal, result }: { readonly goal: Goal; readonly result?: Grade["goals"][number] }) {
  const state = result && (result.isMet ? "met" : "missed");
  const Icon = state ? { met: Check, missed: X }[state] : Circle;
  return (
    <li data-state={state}>
      <Icon size={15} role="img" aria-label={state ?? "not checked"} />
      <span>
        <Message text={goal.name} /> <b>{goal.is ?? `at most ${goal.atMost}`}</b>
        {result && !result.isMet && !result.isProblem && <small>Yours: {result.value}</small>}
      </span>
    </li>
  );
}

function Outcome({ grade }: Pick<Checked, "grade">) {
  if (typeof grade === "string") return <Feedback tone="wrong" title={grade} />;
  if (grade.isSolved) return <Feedback tone="right" title="Solved. The run meets every goal." />;
  if (grade.forbidden.length > 0) {
    const title = `Not this way: you changed ${nameParts(grade.forbidden)}. Undo that, or press Reset.`;
    return <Feedback tone="wrong" title={title} />;
  }
  const problem = grade.goals.find(({ isProblem }) => isProblem);
  const met = grade.goals.filter(({ isMet }) => isMet).length;
  const advice = grade.goals.find(({ advice }) => advice)?.advice;
  const reason = problem?.value ?? advice ?? `the run meets ${met} of ${plural(grade.goals.length, "goal")}`;
  return <Feedback tone="wrong" title={`Not yet: ${withFullStop(reason)}`} />;
}
