import { withFullStop } from "../../values/wording.ts";
import { LESSON_PAGE } from "../scenario.ts";
import { useStore } from "../store.ts";
import { HelpLink } from "../ui/HelpLink.tsx";
import { Message } from "../ui/Phrases.tsx";
import { CourseList } from "./CourseList.tsx";
import { BackToCourse } from "./LessonActions.tsx";
import { LessonEditor } from "./LessonEditor.tsx";
import { LessonView } from "./LessonView.tsx";
import { editLesson } from "./pages.ts";
import { useLesson } from "./use-lesson.ts";
import "./lessons.css";

export default function LessonsTab() {
  const text = useStore((state) => state.scenario.lesson);
  const page = useStore((state) => state.scenario.lessonStep);
  // A text area keeps an undo history, which must not pass from one draft to another.
  const workSerial = useStore((state) => state.workSerial);
  if (text === undefined) return <CourseList />;
  return page === LESSON_PAGE.source ? (
    <LessonEditor key={workSerial} text={text} />
  ) : (
    <OpenedLesson text={text} page={page} />
  );
}

function OpenedLesson({ text, page }: { readonly text: string; readonly page?: number }) {
  const status = useLesson(text);
  if (status.kind === "ready") return <LessonView open={status.open} page={page} />;
  return (
    <main className="lesson-notice" aria-busy={status.kind === "running"}>
      <BackToCourse />
      {status.kind === "faulty" && (
        <>
          <p className="note" data-tone="error" role="alert">
            <Message text={`This lesson cannot be opened: ${withFullStop(status.message)}`} />{" "}
            <HelpLink {...status.help} />
          </p>
          <button type="button" className="button" onClick={() => editLesson(text)}>
            Edit its text
          </button>
        </>
      )}
    </main>
  );
}
