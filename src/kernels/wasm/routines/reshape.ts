/** Routines that make new text at `to`, and give the address after it. They may write 15 bytes too many. */
import { i32, ifElse, increase, returnIf, routine, set, whileLoop } from "../code.ts";
import { splat, store, storeVector, VECTOR_BYTES } from "../lanes.ts";
import { endOf, sizeOf, span, spanBetween, startOf } from "../spans.ts";
import { byteAt } from "./bytes.ts";
import { nextCharacter } from "./characters.ts";
import { copyText } from "./copy.ts";
import { find } from "./find.ts";
import { least } from "./numbers.ts";

export const reverseText = routine("reverseText", {
  params: { to: "i32", text: "i64" },
  locals: { at: "i32", end: "i32", next: "i32", shift: "i32" },
  body: [
    set("at", startOf("text")),
    set("end", endOf("text")),
    whileLoop(i32.lt_s("at", "end"), [
      set("next", nextCharacter("at", "end")),
      // A character lands as far from the start as it ended from the end.
      set("shift", i32.sub(i32.add("to", i32.sub("end", "next")), "at")),
      whileLoop(i32.lt_s("at", "next"), [store("i8", i32.add("at", "shift"), byteAt("at")), increase("at")]),
    ]),
  ],
  result: i32.add("to", sizeOf("text")),
});

/** Writes `size` bytes of the text, over and over. It must not be empty unless `size` is 0. */
export const fillText = routine("fillText", {
  params: { to: "i32", text: "i64", size: "i32" },
  locals: { end: "i32" },
  body: [
    set("end", i32.add("to", "size")),
    ifElse(
      i32.eq(sizeOf("text"), 1),
      [
        whileLoop(i32.lt_u("to", "end"), [
          storeVector("to", splat("i8", byteAt(startOf("text")))),
          increase("to", VECTOR_BYTES),
        ]),
      ],
      [
        whileLoop(i32.lt_u("to", "end"), [
          set("to", copyText("to", span(startOf("text"), least(sizeOf("text"), i32.sub("end", "to"))))),
        ]),
      ],
    ),
  ],
  result: "end",
});

/** `old` must not be empty. */
export const replaceText = routine("replaceText", {
  params: { to: "i32", text: "i64", old: "i64", replacement: "i64" },
  locals: { at: "i32", last: "i32", found: "i32" },
  body: [
    set("at", startOf("text")),
    set("last", i32.sub(endOf("text"), sizeOf("old"))),
    whileLoop(1, [
      set("found", find("at", "last", "old")),
      returnIf(i32.gt_s("found", "last"), copyText("to", spanBetween("at", endOf("text")))),
      set("to", copyText(copyText("to", spanBetween("at", "found")), "replacement")),
      set("at", i32.add("found", sizeOf("old"))),
    ]),
  ],
  result: "to",
});
