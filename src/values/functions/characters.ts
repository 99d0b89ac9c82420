import type { Rules } from "../../dialects/rules.ts";
import { QueryError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { formatCount } from "../wording.ts";

/** SQL counts code points. Without surrogate pairs, those are JavaScript's own units. */
export function codePoints(text: string): string | string[] {
  return /[\ud800-\udbff]/.test(text) ? [...text] : text;
}

export function slice(text: string, start: number, end?: number): string {
  const part = codePoints(text).slice(start, end);
  return typeof part === "string" ? part : part.join("");
}

export function checkLength(length: number): void {
  if (length <= LIMITS.textLength) return;
  throw new QueryError("limit", `a text value may have ${formatCount(LIMITS.textLength)} characters`);
}

/** How a function measures and cuts text. */
interface Units {
  readonly count: (text: string) => number;
  readonly slice: typeof slice;
}

export const UNITS: Readonly<Record<Rules["characterUnits"], Units>> = {
  codePoints: { count: (text) => codePoints(text).length, slice },
  // Java writes half a surrogate pair as a question mark.
  utf16: {
    count: (text) => text.length,
    slice: (text, start, end) => text.slice(start, end).replace(/\p{Surrogate}/gu, "?"),
  },
};
