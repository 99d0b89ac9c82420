import { REFERENCE_ENGINE } from "../../engines/catalog.ts";
import type { Scenario } from "../../io/scenario/scenario.ts";
import type { Point } from "../../lessons/example.ts";
import type { Challenge, Lesson } from "../../lessons/lesson.ts";
import type { Request } from "./protocol.ts";
import { reply } from "./reply.ts";
import { prepare } from "./session.ts";
import { Task } from "./task.ts";

const grading = () => import("../../lessons/grade.ts");

const answering = new Task();
const checking = new Task();

export const lessonsApi = {
  /** The gallery asks for several at once, so none cancels another. */
  findPoint: (request: Request, point: Point) =>
    reply(async () => {
      const [{ statement, configuration }, { findPoint }] = await Promise.all([
        prepare(request, REFERENCE_ENGINE),
        import("../../lessons/point.ts"),
      ]);
      return new Task().run(findPoint(statement, configuration, point));
    }),

  answerKey: (lesson: Lesson) => reply(async () => answering.run((await grading()).answerKey(lesson))),

  /** As `answerKey`, but it also refuses a name that leads nowhere. */
  proofread: (lesson: Lesson) =>
    reply(async () => answering.run((await import("../../lessons/proofread.ts")).proofread(lesson))),

  grade: (challenge: Challenge, attempt: Scenario) =>
    reply(async () => checking.run((await grading()).grade(challenge, attempt))),
};
