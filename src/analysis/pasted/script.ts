/** A pasted text, read once, with its parts found. Each is made to run only when it is asked for. */

import type { DialectId } from "../../dialects/dialect.ts";
import { DIALECTS } from "../../dialects/index.ts";
import { attempt, QueryError, type Span } from "../../values/errors.ts";
import { checkSqlLength } from "../../values/limits.ts";
import { contains } from "../../values/span.ts";
import { shorten } from "../../values/wording.ts";
import { Draft } from "./draft.ts";
import { type FoundPart, findParts } from "./find-parts.ts";
import { readingsOf } from "./jinja.ts";
import { lift } from "./lift.ts";
import { sentencesOf, spanOf } from "./outline.ts";
import { scan } from "./scan.ts";
import { SetUp } from "./set-up.ts";

export interface Listed {
  readonly kind: FoundPart["kind"];
  /** Such as "CASE … AS segment" or "WHERE". */
  readonly label: string;
  readonly span: Span;
  /** Counted from 1. */
  readonly line: number;
}

export interface Script {
  readonly text: string;
  readonly dialect: DialectId;
  readonly now: string;
  /** In the order in which they start, the outer one first. */
  readonly parts: readonly (FoundPart & Listed)[];
  readonly setUp: SetUp;
  /** It is one query or expression, with no template and nothing around it. */
  readonly isPlain: boolean;
}

/** Past this many, what may be prose is taken to be. */
const MAX_DOUBTS = 100;

export function readScript(text: string, reading: Pick<Script, "dialect" | "now">): Script {
  checkSqlLength(text);
  const lexemes = scan(text, DIALECTS[reading.dialect].rules);
  const readings = readingsOf(lexemes).map(sentencesOf);
  const [sentences] = readings;
  let doubts = 0;
  const isSql = (part: FoundPart) =>
    part.items.length > 1 &&
    ++doubts <= MAX_DOUBTS &&
    !(attempt(() => lift(new Draft(text, part), reading)) instanceof QueryError);

  const byPlace = new Map<string, FoundPart>();
  for (const part of readings
    .flat()
    .flatMap((sentence) => findParts(text, sentence, sentences.length === 1))) {
    const place = `${part.kind} ${part.span.start}`;
    if (!byPlace.has(place) && (!part.isDoubtful || isSql(part))) byPlace.set(place, part);
  }
  const lineAt = lineCounter(text);
  const parts = [...byPlace.values()]
    .sort((a, b) => a.span.start - b.span.start || b.span.end - a.span.end)
    .map((part) => ({ ...part, label: labelOf(part), line: lineAt(part.span.start) }));

  const isWhole =
    sentences.length === 1 && parts.some(({ span }) => contains(span, spanOf(sentences[0].items)));
  const isPlain = isWhole && lexemes.every(({ kind }) => kind !== "template" && kind !== "tag");
  return {
    text,
    dialect: reading.dialect,
    now: reading.now,
    parts,
    setUp: new SetUp(text, sentences, reading),
    isPlain,
  };
}

export function listed({ kind, label, span, line }: Listed): Listed {
  return { kind, label, span, line };
}

function labelOf({ kind, keyword, alias }: FoundPart): string {
  if (kind === "query") return "Whole query";
  return alias ? `${keyword} … AS ${shorten(alias, 32)}` : keyword || "Condition";
}

/** For offsets that are asked about in ascending order. */
function lineCounter(text: string): (offset: number) => number {
  let [line, lineEnd] = [1, text.indexOf("\n")];
  return (offset) => {
    for (; lineEnd >= 0 && lineEnd < offset; line++) lineEnd = text.indexOf("\n", lineEnd + 1);
    return line;
  };
}
