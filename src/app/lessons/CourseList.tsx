import { ArrowRight, Check } from "lucide-react";
import { useMemo, useRef } from "react";
import { readLesson } from "../../lessons/read.ts";
import starter from "../../lessons/starter.md?raw";
import { APPENDIX } from "../../lessons/syllabus.ts";
import { attempt, QueryError } from "../../values/errors.ts";
import { presentFiveMinutes } from "../work/presenting.ts";
import { CATALOG, type Listed } from "./catalog.ts";
import { editLesson, openLesson, openLessonFile } from "./pages.ts";
import { clearProgress, isFinished, progressKey, useProgress, useProgressIn } from "./progress.ts";
import "./course.css";

/** The lessons from files and links that the learner has answered. Their texts are their keys. */
function othersIn(keys: readonly string[]): Listed[] {
  return keys.flatMap((text) => {
    const lesson = attempt(() => readLesson(text));
    return lesson instanceof QueryError
      ? []
      : [{ file: "", number: "", part: "Your own", unit: "From files and links", text, lesson }];
  });
}

export function CourseList() {
  const progress = useProgress(({ lessons }) => lessons);
  const entries = useMemo(() => [...CATALOG, ...othersIn(Object.keys(progress))], [progress]);
  const remaining = CATALOG.filter((entry) => !isFinished(entry, progress[progressKey(entry)]));
  const next = remaining.at(0);
  const finished = CATALOG.length - remaining.length;
  const hasBegun = Object.keys(progress).length > 0;
  return (
    <main className="course">
      <header>
        <h2>How a vectorized engine works</h2>
        <p>
          Each lesson has one idea and takes about five minutes. You predict what the engine will do, watch it
          run, and then make a change of your own. A little SQL is all you need.
        </p>
        <div className="lesson-buttons">
          {next && (
            <button type="button" className="button primary" onClick={() => openLesson(next.text)}>
              {hasBegun ? `Continue: ${next.lesson.title}` : "Start the first lesson"}
              <ArrowRight size={15} aria-hidden />
            </button>
          )}
          <button type="button" className="button" onClick={presentFiveMinutes}>
            Play the five-minute talk
          </button>
          <span className="quiet">
            {finished} of {CATALOG.length} finished
          </span>
          {hasBegun && (
            <button type="button" className="link" onClick={clearProgress}>
              Clear progress
            </button>
          )}
          <AuthorButtons />
        </div>
      </header>
      {groupsOf(entries, "part").map(([part, members]) => (
        <Part key={part} title={part} entries={members} />
      ))}
    </main>
  );
}

function groupsOf(entries: readonly Listed[], key: "part" | "unit"): [string, Listed[]][] {
  const names = [...new Set(entries.map((entry) => entry[key]))];
  return names.map((name) => [name, entries.filter((entry) => entry[key] === name)]);
}

function Part({ title, entries }: { readonly title: string; readonly entries: readonly Listed[] }) {
  return (
    <>
      <h3>
        {title}{" "}
        {title === APPENDIX && <small>For those who work on an engine. Nothing above needs it.</small>}
      </h3>
      <div className="course-units">
        {groupsOf(entries, "unit").map(([unit, members]) => (
          <section key={unit} aria-label={unit}>
            <h4>{unit}</h4>
            <ul>
              {members.map((entry) => (
                <Entry key={entry.text} entry={entry} />
              ))}
            </ul>
          </section>
        ))}
      </div>
    </>
  );
}

function Entry({ entry }: { readonly entry: Listed }) {
  const progress = useProgressIn(entry);
  const isDone = isFinished(entry, progress);
  return (
    <li>
      <button type="button" className="course-entry" onClick={() => openLesson(entry.text)}>
        <span className="course-number" data-done={isDone || undefined}>
          {entry.number}
        </span>
        <span>
          <strong>{entry.lesson.title}</strong>
          <small>{entry.lesson.summary}</small>
        </span>
        {isDone && (
          <span className="verdict">
            <Check size={14} aria-hidden /> finished
          </span>
        )}
        {!isDone && progress && <span className="quiet">begun</span>}
      </button>
    </li>
  );
}

function AuthorButtons() {
  const input = useRef<HTMLInputElement>(null);
  return (
    <span className="lesson-buttons author-buttons">
      <button type="button" className="button" onClick={() => editLesson(starter)}>
        Write a lesson
      </button>
      <button type="button" className="button" onClick={() => input.current?.click()}>
        Open a lesson file
      </button>
      <input
        ref={input}
        type="file"
        hidden
        aria-label="Lesson file"
        accept=".md,.txt"
        onChange={({ target }) => {
          if (target.files?.[0]) void openLessonFile(target.files[0]);
          target.value = "";
        }}
      />
    </span>
  );
}
