/** Copying text to `to`. A routine gives the address after it, and may write 15 bytes too many. */
import { type Code, i32, routine, set } from "../code.ts";
import { loadVector, storeVector } from "../lanes.ts";
import { sizeOf, startOf } from "../spans.ts";
import { forEachVector } from "./bytes.ts";

/** The rest of a routine that copies `text`, each vector as `change` makes it. */
export function copying(change = (bytes: Code) => bytes) {
  const changed = change(loadVector(i32.add(startOf("text"), "at")));
  return {
    locals: { at: "i32", end: "i32" } as const,
    body: [set("end", sizeOf("text")), forEachVector([storeVector(i32.add("to", "at"), changed)])],
    result: i32.add("to", "end"),
  };
}

export const copyText = routine("copyText", { params: { to: "i32", text: "i64" }, ...copying() });
