/** The text that a regular expression's matches give. A routine gives NO_SPAN for a row that it cannot decide. */
import { MATCHED, REFUSED, UNDECIDED } from "../../text/automaton.ts";
import {
  all,
  any,
  branch,
  type Code,
  codeOf,
  i32,
  i64,
  ifElse,
  increase,
  not,
  returnIf,
  routine,
  set,
  type Term,
  whileLoop,
} from "../code.ts";
import { integers } from "../named.ts";
import { endOf, NO_SPAN, sizeOf, span, spanBetween, startOf } from "../spans.ts";
import {
  findFirstMatch,
  findMatch,
  groupCount,
  groupEnd,
  groupStart,
  isUnset,
  OUTPUT,
  OUTPUT_BYTES,
} from "./backtrack.ts";
import { ascii, byteAt } from "./bytes.ts";
import { copyText } from "./copy.ts";

const giveUpIf = (condition: Term) => returnIf(condition, codeOf(NO_SPAN, "i64"));
const groupOf = (group: Term) => spanBetween(groupStart(group), groupEnd(group));

/** The dialects differ on a group that is missing, or took no part. */
export const extractGroup = routine("extractGroup", {
  params: { text: "i64", group: "i64", matcher: "i32" },
  locals: integers("outcome"),
  returns: "i64",
  body: [
    set("outcome", findFirstMatch("text", "matcher")),
    returnIf(i32.eq("outcome", REFUSED), span(startOf("text"), 0)),
    giveUpIf(any(i32.eq("outcome", UNDECIDED), i64.gt_u("group", i64.extend_i32_u(groupCount)))),
    giveUpIf(isUnset(i32.wrap_i64("group"))),
  ],
  result: groupOf(i32.wrap_i64("group")),
});

const output = i32.add("matcher", OUTPUT);

function append(text: Term): Code[] {
  return [
    set("piece", text),
    giveUpIf(i32.gt_u(sizeOf("piece"), i32.sub(i32.add(output, OUTPUT_BYTES), "to"))),
    set("to", copyText("to", "piece")),
  ];
}

/** `marker` and a digit stand for a group. Any other backslash or marker is left to the definition. */
const APPEND_REPLACEMENT = [
  set("plain", startOf("replacement")),
  set("at", "plain"),
  whileLoop(i32.lt_u("at", endOf("replacement")), [
    ifElse(any(i32.eq(byteAt("at"), "marker"), i32.eq(byteAt("at"), ascii("\\"))), [
      set("group", i32.sub(byteAt("at", 1), ascii("0"))),
      giveUpIf(
        any(
          i32.ne(byteAt("at"), "marker"),
          i32.eq(i32.add("at", 1), endOf("replacement")),
          i32.gt_u("group", groupCount),
        ),
      ),
      ...append(spanBetween("plain", "at")),
      ifElse(not(isUnset("group")), append(groupOf("group"))),
      increase("at"),
      set("plain", i32.add("at", 1)),
    ]),
    increase("at"),
  ]),
  ...append(spanBetween("plain", "at")),
];

/** The text with its first match replaced, or all of them. It lasts until the matcher's next row. */
export const replaceMatches = routine("replaceMatches", {
  params: { text: "i64", replacement: "i64", marker: "i32", isGlobal: "i32", matcher: "i32" },
  locals: { ...integers("outcome", "to", "done", "at", "plain", "group"), piece: "i64" },
  returns: "i64",
  body: [
    set("outcome", findFirstMatch("text", "matcher")),
    returnIf(i32.eq("outcome", REFUSED), codeOf("text")),
    set("to", output),
    set("done", startOf("text")),
    whileLoop(i32.eq("outcome", MATCHED), [
      // Where to go on after an empty match is the definition's affair.
      giveUpIf(all("isGlobal", i32.eq(groupStart(0), groupEnd(0)))),
      ...append(spanBetween("done", groupStart(0))),
      ...APPEND_REPLACEMENT,
      set("done", groupEnd(0)),
      set("outcome", branch("isGlobal", findMatch("text", "done", "matcher"), REFUSED, "i32")),
    ]),
    giveUpIf(i32.eq("outcome", UNDECIDED)),
    ...append(spanBetween("done", endOf("text"))),
  ],
  result: spanBetween(output, "to"),
});
