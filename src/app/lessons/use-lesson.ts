import { useEffect, useMemo, useState } from "react";
import type { AnswerKey } from "../../lessons/grade.ts";
import { readLesson } from "../../lessons/read.ts";
import { attempt, QueryError } from "../../values/errors.ts";
import { type Help, helpWith } from "../ui/notices.ts";
import { worker } from "../worker/client.ts";
import type { OpenLesson } from "./pages.ts";

export interface AnsweredLesson extends OpenLesson {
  readonly answers: AnswerKey;
}

type LessonStatus =
  | { readonly kind: "running" }
  | { readonly kind: "faulty"; readonly message: string; readonly help: Help }
  | { readonly kind: "ready"; readonly open: AnsweredLesson };

/** Reads a lesson, and has the worker run it for its answers. A draft is held to more. */
export function useLesson(text: string, isDraft = false): LessonStatus {
  const lesson = useMemo(() => attempt(() => readLesson(text)), [text]);
  const [latest, setLatest] = useState<{ text: string; status: LessonStatus }>();
  useEffect(() => {
    if (lesson instanceof QueryError) return undefined;
    let isWanted = true;
    void (isDraft ? worker.proofread(lesson) : worker.answerKey(lesson)).then((reply) => {
      if (!isWanted || reply.kind === "cancelled") return;
      const status: LessonStatus =
        reply.kind === "done"
          ? { kind: "ready", open: { text, lesson, answers: reply.value } }
          : {
              kind: "faulty",
              message: reply.problem.message,
              help: { subject: "lesson", kind: reply.problem.kind },
            };
      setLatest({ text, status });
    });
    return () => {
      isWanted = false;
    };
  }, [text, lesson, isDraft]);
  if (lesson instanceof QueryError)
    return { kind: "faulty", message: lesson.message, help: helpWith("lesson", lesson) };
  return latest?.text === text ? latest.status : { kind: "running" };
}
