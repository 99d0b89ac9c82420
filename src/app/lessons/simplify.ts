/** Takes a step's asides on untaught things out of it. What the step does, and any NULL that it shows, stay. */
import { withLines, withLoopLines } from "../../trace/cut-down.ts";
import type { Loop } from "../../trace/loop.ts";
import { type Phrase, plainText, type Sentence } from "../../trace/sentence.ts";
import { isStrip, type Line, type Step } from "../../trace/step.ts";
import type { Taught } from "../ui/taught.ts";

/** Such as `LongColumnVector`. */
const CLASS_NAME = /\b(?:[A-Z][a-z]+){2,}\b/;
const AFTER_FULL_STOP = /(?<=\.)(?= |$)/;

type Knowledge = Pick<Taught, "knows" | "shows">;

export function simplify(step: Step, { knows, shows }: Knowledge): Step {
  const isClear = (text = "") => knows(text) && (shows("class names") || !CLASS_NAME.test(text));
  const ifClear = (text: string | undefined) => (isClear(text) ? text : undefined);
  const keeps = (line: Line) => {
    if (line.kind === "code") return shows("class names") || line.label !== "classes";
    return knows(line.label) || !isStrip(line) || line.cells.includes(null);
  };
  const { title, notice } = step;
  const { panels, loop } = withLines(step, keeps);
  const [lead = [], ...asides] = sentencesIn(step.sentence);
  const sentence = [lead, ...asides.filter((aside) => knows(plainText(aside)))].flat();
  return {
    ...step,
    // A method's arguments may be untaught where its name is not.
    title: shows("class names") ? (ifClear(title) ?? ifClear(title.replace(/\(.*/, "")) ?? "") : "",
    source: shows("class names") ? step.source : undefined,
    notice: notice?.kind === "hint" && !knows(notice.text) ? undefined : notice,
    sentence,
    text: plainText(sentence),
    panels: panels.map((panel) => ({
      ...panel,
      subtitle: ifClear(panel.subtitle),
      footer: ifClear(panel.footer),
      badges: panel.badges?.filter(({ text }) => knows(text)),
    })),
    loop: loop && simpleLoop(loop, knows),
  };
}

/** Only a line that does not run can go. */
function simpleLoop(loop: Loop, knows: Knowledge["knows"]): Loop {
  const { lines, turns } = withLoopLines(loop, ({ code, struck }) => !struck || knows(`${code} ${struck}`));
  return {
    turns,
    lines: lines.map((line) => (knows(line.flag ?? "") ? line : { ...line, flag: undefined })),
  };
}

/** Cuts a caption at its full stops. One in code ends nothing. */
function sentencesIn(caption: Sentence): Sentence[] {
  const sentences: Phrase[][] = [[]];
  for (const phrase of caption) {
    const isCode = phrase.style === "code";
    for (const text of isCode ? [phrase.text] : phrase.text.split(AFTER_FULL_STOP)) {
      sentences[sentences.length - 1].push({ ...phrase, text });
      if (!isCode && text.endsWith(".")) sentences.push([]);
    }
  }
  return sentences;
}
