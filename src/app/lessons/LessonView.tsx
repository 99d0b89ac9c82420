import { ArrowRight, Check, RotateCcw } from "lucide-react";
import { useEffect, useRef } from "react";
import { placeInCourse } from "../../lessons/course.ts";
import type { Setup } from "../../lessons/lesson.ts";
import { LESSON_PAGE } from "../scenario.ts";
import { ChallengePage } from "./ChallengePage.tsx";
import { CATALOG, entryOf } from "./catalog.ts";
import { Given } from "./Given.tsx";
import { HuntPage } from "./HuntPage.tsx";
import { BackToCourse, CopyLessonLink } from "./LessonActions.tsx";
import { LiveScenario } from "./LiveScenario.tsx";
import { PredictionForm, Reveal, WrongAnswers } from "./Prediction.tsx";
import { ProseView } from "./ProseView.tsx";
import { editLesson, openLesson, resetPage, showCourse, showSetup, turnTo } from "./pages.ts";
import { useProgressIn } from "./progress.ts";
import { NewControls, Teaching } from "./Teaching.tsx";
import type { AnsweredLesson } from "./use-lesson.ts";

interface Props {
  readonly open: AnsweredLesson;
  readonly page: number;
}

/** A scenario that was written by hand may name no page, or one that the lesson lacks. */
export function LessonView({ open, page }: Partial<Props> & Pick<Props, "open">) {
  const lastPage = open.lesson.challenge ? LESSON_PAGE.challenge : LESSON_PAGE.explanation;
  const isKnown = page !== undefined && page <= lastPage;
  useEffect(() => {
    if (!isKnown) resetPage(open, LESSON_PAGE.question);
  }, [open, isKnown]);
  if (!isKnown) return null;

  const { question, setup } = open.lesson;
  const isAsking = page === LESSON_PAGE.question;
  const isPredicting = isAsking && question.kind === "predict";
  return (
    <Teaching open={open} page={page}>
      <main className="lesson" data-predicting={isPredicting || undefined}>
        <LessonPane key={`${page} ${open.text}`} open={open} page={page} />
        {isPredicting ? (
          <div className="lesson-question">
            <Given scenario={setup.scenario} />
            <PredictionForm key={open.text} open={open} question={question} />
          </div>
        ) : (
          <LiveScenario isLab={setup.scenario.lab !== undefined} isHunting={isAsking} />
        )}
      </main>
    </Teaching>
  );
}

function LessonPane({ open, page }: Props) {
  const { title, introduction, question, explanation, challenge } = open.lesson;
  const heading = useRef<HTMLHeadingElement>(null);
  // The button that turned the page is gone, so the keyboard and the eye start again from the top.
  useEffect(() => {
    heading.current?.focus({ preventScroll: true });
    scrollTo({ top: 0 });
  }, []);
  // On a phone the run lies below the text, where a change to it would go unseen.
  const tryOut = (setup: Setup) => {
    showSetup(open, page, setup);
    scrollBy({ top: document.querySelector(".lesson-live")?.getBoundingClientRect().top });
  };
  const entry = entryOf(open);
  return (
    <article className="lesson-pane">
      <header>
        <BackToCourse />
        {(page !== LESSON_PAGE.question || question.kind === "hunt") && (
          <button
            type="button"
            className="link"
            title="Put this page's scenario back as it was"
            onClick={() => resetPage(open, page)}
          >
            <RotateCcw size={13} aria-hidden /> Reset
          </button>
        )}
      </header>
      <h2 ref={heading} tabIndex={-1}>
        {entry && <span className="quiet">{entry.number}. </span>}
        {title}
      </h2>
      <Pager open={open} page={page} />
      {page === LESSON_PAGE.question && <ProseView prose={introduction} />}
      {page === LESSON_PAGE.question && question.kind === "hunt" && <HuntPage open={open} hunt={question} />}
      {page === LESSON_PAGE.explanation && (
        <>
          {question.kind === "predict" && <Reveal open={open} question={question} />}
          <NewControls open={open} />
          <ProseView prose={explanation} onTry={tryOut} />
          {question.kind === "predict" && <WrongAnswers open={open} question={question} />}
        </>
      )}
      {page === LESSON_PAGE.challenge && challenge && <ChallengePage open={open} challenge={challenge} />}
      {page !== LESSON_PAGE.question && <Onward open={open} page={page} />}
      <footer className="lesson-buttons">
        <CopyLessonLink open={open} />
        <button type="button" className="button" onClick={() => editLesson(open.text)}>
          Edit a copy
        </button>
      </footer>
    </article>
  );
}

function Pager({ open, page }: Props) {
  const { question, challenge } = open.lesson;
  const { isAnswered, isSolved } = useProgressIn(open) ?? {};
  const pages = [
    { name: question.kind === "hunt" ? "Hunt" : "Predict", isDone: isAnswered },
    { name: "Watch", isDone: false },
    ...(challenge ? [{ name: "Challenge", isDone: isSolved }] : []),
  ];
  const isLocked = page === LESSON_PAGE.question && !isAnswered;
  return (
    <nav className="tabs" aria-label="Pages of this lesson">
      {pages.map(({ name, isDone }, index) => (
        <button
          key={name}
          type="button"
          aria-pressed={index === page}
          disabled={isLocked && index !== page}
          onClick={() => index !== page && turnTo(open, index)}
        >
          {name} {isDone && <Check size={13} role="img" aria-label="done" />}
        </button>
      ))}
    </nav>
  );
}

function Onward({ open, page }: Props) {
  const isSolved = useProgressIn(open)?.isSolved;
  const place = placeInCourse(open.text);
  const next = place < 0 ? undefined : CATALOG.at(place + 1);
  let onward = { label: "Back to the course", run: showCourse };
  if (page === LESSON_PAGE.explanation && open.lesson.challenge)
    onward = { label: "Try the challenge", run: () => turnTo(open, LESSON_PAGE.challenge) };
  else if (next) onward = { label: "Next lesson", run: () => openLesson(next.text) };
  const isPrimary = page !== LESSON_PAGE.challenge || isSolved;
  return (
    <button type="button" className={isPrimary ? "button primary" : "button"} onClick={onward.run}>
      {onward.label} <ArrowRight size={15} aria-hidden />
    </button>
  );
}
