/** A prediction: the question, and afterwards the answer and what is wrong with the others. */

import { type FormEvent, useId, useState } from "react";
import { letterOf } from "../../lessons/course.ts";
import type { Choice, Prediction } from "../../lessons/lesson.ts";
import { LESSON_PAGE } from "../scenario.ts";
import { Message } from "../ui/Phrases.tsx";
import { Feedback } from "./Feedback.tsx";
import { ProseView } from "./ProseView.tsx";
import { resetPage } from "./pages.ts";
import { recordProgress, useProgressIn } from "./progress.ts";
import type { AnsweredLesson } from "./use-lesson.ts";

interface Props {
  readonly open: AnsweredLesson;
  readonly question: Prediction;
}

export function PredictionForm({ open, question }: Props) {
  const [chosen, setChosen] = useState<Choice>();
  const promptId = useId();
  const reveal = (event: FormEvent) => {
    event.preventDefault();
    recordProgress(open, { isAnswered: true, predicted: chosen && [...chosen.answer] });
    resetPage(open, LESSON_PAGE.explanation);
  };
  return (
    <form className="prediction" onSubmit={reveal}>
      <div id={promptId}>
        <ProseView prose={question.prompt} />
      </div>
      <fieldset aria-labelledby={promptId}>
        {question.choices.map((choice, index) => (
          <label key={index} className="choice">
            <input
              type="radio"
              name="choice"
              checked={choice === chosen}
              onChange={() => setChosen(choice)}
            />
            <b aria-hidden>{letterOf(index)}</b>
            <Message text={choice.label} />
          </label>
        ))}
      </fieldset>
      <button type="submit" className="button primary" disabled={!chosen}>
        Run it and see
      </button>
    </form>
  );
}

function useChoices({ open, question: { choices } }: Props) {
  const predicted = JSON.stringify(useProgressIn(open)?.predicted);
  return {
    chosen: choices.find(({ answer }) => JSON.stringify(answer) === predicted),
    right: choices[open.answers.right ?? 0],
  };
}

export function Reveal({ open, question }: Props) {
  const { chosen, right } = useChoices({ open, question });
  return (
    <>
      <div className="asked">
        <ProseView prose={question.prompt} />
      </div>
      {chosen && chosen !== right && (
        <Feedback tone="wrong" title={`Not quite. You chose: ${chosen.label}`}>
          <ProseView prose={chosen.why} />
        </Feedback>
      )}
      <Feedback tone="right" title={`${chosen === right ? "Right" : "The answer"}: ${right.label}`}>
        <ProseView prose={right.why} />
        <Measured open={open} question={question} />
      </Feedback>
    </>
  );
}

export function Measured({ open, question }: Props) {
  return (
    <dl className="measured" aria-label="What the engine found">
      {question.measures.map(({ name }, index) => (
        <div key={index}>
          <dt>
            <Message text={name} />
          </dt>
          <dd>{open.answers.values[index]}</dd>
        </div>
      ))}
    </dl>
  );
}

export function WrongAnswers({ open, question }: Props) {
  const { chosen, right } = useChoices({ open, question });
  const others = question.choices.filter((choice) => choice !== chosen && choice !== right);
  if (others.length === 0) return null;
  return (
    <details>
      <summary>Why the other answers are wrong</summary>
      {others.map(({ label, why }, index) => (
        <div key={index}>
          <strong>
            <Message text={label} />
          </strong>
          <ProseView prose={why} />
        </div>
      ))}
    </details>
  );
}
