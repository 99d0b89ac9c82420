/** A fix is worked out on a part's SQL, and the user wants it in the text that they pasted. */

import type { Rules } from "../../dialects/rules.ts";
import { type Token, tokenize } from "../../sql/lexer.ts";
import { contains } from "../../values/span.ts";
import { applyEdits } from "../sql-edits.ts";
import { type SourceMap, spanInText, sqlOf } from "./source-map.ts";

/** The text with the same change. Undefined if that would reach over something that the SQL leaves out, such as a tag. */
export function carryBack(
  text: string,
  sourceMap: SourceMap,
  fixed: string,
  rules: Rules,
): string | undefined {
  const sql = sqlOf(text, sourceMap);
  const [before, after] = [sql, fixed].map((each) => tokenize(each, () => rules).slice(0, -1));
  const isSame = (a?: Token, b?: Token) => a && b && a.kind === b.kind && a.text === b.text;
  const most = Math.min(before.length, after.length) - 1;
  let [head, tail] = [0, 0];
  while (head < most && isSame(before[head], after[head])) head++;
  while (head + tail < most && isSame(before.at(-1 - tail), after.at(-1 - tail))) tail++;

  // Each side keeps at least one token, so that an insertion or a removal has a place.
  const [old, changed] = [before, after].map((tokens) => ({
    start: tokens[head].span.start,
    end: tokens[tokens.length - 1 - tail].span.end,
  }));
  const span = spanInText(sourceMap, old);
  const touched = sourceMap.edits.filter((edit) => edit.span.start < span.end && span.start < edit.span.end);
  const isOurs = (edit: { text: string }) => /^\s|^SELECT /.test(edit.text);
  if (span === sourceMap.span || touched.some(isOurs)) return undefined;

  const written = new Map(
    sourceMap.edits.map((edit) => [edit.text, text.slice(edit.span.start, edit.span.end)]),
  );
  const respellings = after.flatMap((token, index) => {
    const own = written.get(fixed.slice(token.span.start, token.span.end));
    return own && contains(changed, token.span) && after[index + 1]?.text !== "("
      ? { span: token.span, text: own }
      : [];
  });
  const cuts = [
    { span: { start: 0, end: changed.start }, text: "" },
    { span: { start: changed.end, end: fixed.length }, text: "" },
  ];
  return applyEdits(text, [{ span, text: applyEdits(fixed, [...cuts, ...respellings]) }]);
}
