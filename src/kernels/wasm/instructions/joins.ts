/** Texts end to end. */
import { LIMITS } from "../../../values/limits.ts";
import { call, type Node } from "../../compiler/ir.ts";
import { type Builder, codeOf, i32, i64 } from "../code.ts";
import { copyText } from "../routines/copy.ts";
import { sizeOf } from "../spans.ts";
import { type Computed, invoke } from "./compose.ts";
import type { Operator } from "./entry.ts";

/** Each is a loop of its own to assemble. */
export const MOST_JOINED = 16;

const total: Builder = (...texts) =>
  texts.map((text) => i64.extend_i32_u(sizeOf(text))).reduce((a, b) => i64.add(a, b));
const isTooLong: Builder = (...texts) => i64.gt_u(total(...texts), LIMITS.textLength);

const JOIN: Operator = {
  name: "join",
  room: (...texts) => i32.wrap_i64(total(...texts)),
  scalar: (to, ...texts) => codeOf(texts.reduce((end, text) => copyText(end, text), to)),
  defers: isTooLong,
};

/** A join of joins takes their pieces, so that each byte is copied once. The inner ones are then not needed, even to see if they defer. */
export function joined(texts: readonly Node[], guard: Node): Computed {
  const flat = texts.flatMap((text) => (text.kind === "call" && text.operator === JOIN ? text.args : [text]));
  const pieces = flat.length <= MOST_JOINED ? flat : texts;
  return {
    value: invoke("text", JOIN, pieces, guard).value,
    isDeferred: call("truth", { name: "too long", scalar: isTooLong }, pieces, guard),
  };
}
