/** A lesson before a class: the question for a vote, and then the run that answers it. */

import { ArrowRight } from "lucide-react";
import { useEffect } from "react";
import { letterOf } from "../../lessons/course.ts";
import type { Prediction } from "../../lessons/lesson.ts";
import { withFullStop } from "../../values/wording.ts";
import { Given } from "../lessons/Given.tsx";
import { ProseView } from "../lessons/ProseView.tsx";
import { resetPage, showSetup } from "../lessons/pages.ts";
import { Teaching } from "../lessons/Teaching.tsx";
import { type AnsweredLesson, useLesson } from "../lessons/use-lesson.ts";
import { LESSON_PAGE } from "../scenario.ts";
import type { Stepping } from "../stepper/Transport.tsx";
import { useStore } from "../store.ts";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { Message } from "../ui/Phrases.tsx";
import { presentFiveMinutes } from "../work/presenting.ts";
import { useClicker } from "./clicker.ts";
import { PresentScenario } from "./PresentScenario.tsx";
import { useReveal } from "./reveal.ts";
import { PresentBar } from "./Slide.tsx";
import "./vote.css";

export default function PresentLesson() {
  const text = useStore(({ scenario }) => scenario.lesson);
  // The list of lessons has no step to show.
  useEffect(() => void (text === undefined && presentFiveMinutes()), [text]);
  return text !== undefined && <OpenedLesson text={text} />;
}

function OpenedLesson({ text }: { readonly text: string }) {
  const status = useLesson(text);
  const page = useStore(({ scenario }) => scenario.lessonStep ?? LESSON_PAGE.question);
  if (status.kind !== "ready") {
    return (
      <main className="presentation" aria-busy={status.kind === "running"}>
        <PresentBar />
        {status.kind === "faulty" && (
          <ErrorNote text={`This lesson cannot be opened: ${withFullStop(status.message)}`} />
        )}
      </main>
    );
  }
  const { open } = status;
  const { question } = open.lesson;
  const isVoting = page === LESSON_PAGE.question && question.kind === "predict";
  return (
    <Teaching open={open} page={page}>
      {isVoting ? <Vote open={open} question={question} /> : <Run open={open} page={page} />}
    </Teaching>
  );
}

function Vote({ open, question }: { readonly open: AnsweredLesson; readonly question: Prediction }) {
  const run = () => resetPage(open, LESSON_PAGE.explanation);
  useClicker((direction) => direction > 0 && run());
  return (
    <main className="presentation" data-size="large">
      <PresentBar>
        <strong className="present-title">{open.lesson.title}</strong>
      </PresentBar>
      <div className="present-heading">
        <ProseView prose={question.prompt} />
      </div>
      <div className="present-vote">
        <Given scenario={open.lesson.setup.scenario} />
        <ol>
          {question.choices.map(({ label }, index) => (
            <li key={index}>
              <b>{letterOf(index)}</b> <Message text={label} />
            </li>
          ))}
        </ol>
      </div>
      <div className="transport">
        <button type="button" className="button primary" onClick={run}>
          Run it and see <ArrowRight size={15} aria-hidden />
        </button>
      </div>
    </main>
  );
}

function Run({ open, page }: { readonly open: AnsweredLesson; readonly page: number }) {
  const { title, setup, question, explanation, challenge } = open.lesson;
  const { isRevealed } = useReveal();
  const isExplaining = page === LESSON_PAGE.explanation;
  const prompt = page === LESSON_PAGE.challenge && challenge ? challenge.prompt : question.prompt;
  const { right = 0 } = open.answers;
  const heading = (
    <div className="present-heading">
      <ProseView prose={prompt} />
      {isExplaining && isRevealed && question.kind === "predict" && (
        <p className="present-answer">
          <b>{letterOf(right)}</b> <Message text={question.choices[right].label} />
        </p>
      )}
    </div>
  );
  const variants = isExplaining ? explanation.filter(({ kind }) => kind === "try") : [];
  const controls = (
    <>
      <strong className="present-title">{title}</strong>
      <ProseView prose={variants} onTry={(variant) => showSetup(open, page, variant)} />
    </>
  );
  const toQuestion = { go: () => resetPage(open, LESSON_PAGE.question) };
  const leapsFrom = ({ index, leaps }: Stepping) =>
    isExplaining && index === 0 && !leaps?.back ? { back: toQuestion } : {};
  return (
    <PresentScenario
      isLab={setup.scenario.lab !== undefined}
      heading={heading}
      controls={controls}
      leapsFrom={leapsFrom}
      hidesReplays={page === LESSON_PAGE.question}
    />
  );
}
