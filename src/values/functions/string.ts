import { QueryError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { fixed, type ScalarFunction } from "../operation.ts";
import { BIGINT, BOOLEAN, INT, VARCHAR } from "../types.ts";
import { formatCount } from "../wording.ts";

/** SQL counts code points. Without surrogate pairs, those are JavaScript's own units. */
function codePoints(text: string): string | string[] {
  return /[\ud800-\udbff]/.test(text) ? [...text] : text;
}

function slice(text: string, start: number, end?: number): string {
  const part = codePoints(text).slice(start, end);
  return typeof part === "string" ? part : part.join("");
}

function substring(text: string, start: bigint, length?: bigint): string {
  if (length !== undefined && length < 0n) throw new QueryError("argument", "the length cannot be negative");
  const end = length === undefined ? undefined : Math.max(0, Number(start - 1n + length));
  return slice(text, Math.max(0, Number(start) - 1), end);
}

function checkLength(length: number): void {
  if (length <= LIMITS.textLength) return;
  throw new QueryError("limit", `a text value may have ${formatCount(LIMITS.textLength)} characters`);
}

function concatenate(...parts: (string | null)[]): string {
  const text = parts.reduce<string>((joined, part) => joined + (part ?? ""), "");
  checkLength(text.length);
  return text;
}

function replace(text: string, from: string, to: string): string {
  if (from === "") return text;
  const parts = text.split(from);
  checkLength(text.length + (parts.length - 1) * (to.length - from.length));
  return parts.join(to);
}

function trimming(sides: { start: boolean; end: boolean }): ScalarFunction["resolve"] {
  const trim = (text: string, characters = " ") => {
    const points = codePoints(text);
    let start = 0;
    let end = points.length;
    while (sides.start && start < end && characters.includes(points[start])) start++;
    while (sides.end && start < end && characters.includes(points[end - 1])) end--;
    return slice(text, start, end);
  };
  return fixed([VARCHAR, VARCHAR], VARCHAR, trim, { optional: 1 });
}

function position(text: string, part: string): number {
  const index = text.indexOf(part);
  return index < 0 ? 0 : codePoints(text.slice(0, index)).length + 1;
}

export const STRING: readonly ScalarFunction[] = [
  {
    name: "||",
    signature: "text || text",
    summary: "Joins two values as text. NULL if either is NULL.",
    example: "'row ' || 7",
    resolve: ({ types }) => {
      if (!types.some((type) => type.kind === "VARCHAR" || type.kind === "NULL")) return undefined;
      return { params: [VARCHAR, VARCHAR], returns: VARCHAR, apply: concatenate };
    },
  },
  {
    name: "concat",
    signature: "concat(a, b, …)",
    summary: "Joins its arguments as text, skipping NULLs.",
    example: "concat('a', NULL, 1)",
    resolve: ({ types }) => {
      if (types.length === 0) return undefined;
      return { params: types.map(() => VARCHAR), returns: VARCHAR, apply: concatenate, seesNulls: true };
    },
  },
  {
    name: "length",
    aliases: ["char_length", "character_length"],
    signature: "length(text)",
    summary: "The number of code points.",
    example: "length('a😀b')",
    resolve: fixed([VARCHAR], INT, (text: string) => codePoints(text).length),
  },
  {
    name: "upper",
    aliases: ["ucase"],
    signature: "upper(text)",
    summary: "The text in upper case.",
    example: "upper('straße')",
    resolve: fixed([VARCHAR], VARCHAR, (text: string) => text.toUpperCase()),
  },
  {
    name: "lower",
    aliases: ["lcase"],
    signature: "lower(text)",
    summary: "The text in lower case.",
    example: "lower('ÉCOLE')",
    resolve: fixed([VARCHAR], VARCHAR, (text: string) => text.toLowerCase()),
  },
  {
    name: "trim",
    aliases: ["btrim"],
    signature: "trim(text [, characters])",
    summary: "Removes spaces, or the given characters, from both ends.",
    example: "trim('  pad ')",
    resolve: trimming({ start: true, end: true }),
  },
  {
    name: "ltrim",
    signature: "ltrim(text [, characters])",
    summary: "Removes spaces, or the given characters, from the start.",
    example: "ltrim('007', '0')",
    resolve: trimming({ start: true, end: false }),
  },
  {
    name: "rtrim",
    signature: "rtrim(text [, characters])",
    summary: "Removes spaces, or the given characters, from the end.",
    example: "rtrim('1.500', '0')",
    resolve: trimming({ start: false, end: true }),
  },
  {
    name: "substr",
    aliases: ["substring"],
    signature: "substr(text, start [, length])",
    summary: "Part of the text, counting from 1. Places before 1 count toward the length.",
    example: "substr('abcdef', -1, 4)",
    resolve: fixed([VARCHAR, BIGINT, BIGINT], VARCHAR, substring, { optional: 1, canFail: true }),
  },
  {
    name: "left",
    signature: "left(text, count)",
    summary: "The first characters. A negative count drops that many from the end.",
    example: "left('vector', 3)",
    resolve: fixed([VARCHAR, BIGINT], VARCHAR, (text: string, count: bigint) =>
      slice(text, 0, Number(count)),
    ),
  },
  {
    name: "right",
    signature: "right(text, count)",
    summary: "The last characters. A negative count drops that many from the start.",
    example: "right('vector', 3)",
    resolve: fixed([VARCHAR, BIGINT], VARCHAR, (text: string, count: bigint) => {
      return count === 0n ? "" : slice(text, -Number(count));
    }),
  },
  {
    name: "replace",
    signature: "replace(text, from, to)",
    summary: "Replaces every occurrence.",
    example: "replace('a-b-c', '-', '+')",
    resolve: fixed([VARCHAR, VARCHAR, VARCHAR], VARCHAR, replace),
  },
  {
    name: "reverse",
    signature: "reverse(text)",
    summary: "The code points in reverse order.",
    example: "reverse('abc')",
    resolve: fixed([VARCHAR], VARCHAR, (text: string) => [...text].reverse().join("")),
  },
  {
    name: "strpos",
    aliases: ["instr"],
    signature: "strpos(text, part)",
    summary: "Where the part first occurs, counting from 1, or 0. Also written position(part IN text).",
    example: "strpos('vector', 'to')",
    resolve: fixed([VARCHAR, VARCHAR], INT, position),
  },
  {
    name: "starts_with",
    signature: "starts_with(text, prefix)",
    summary: "TRUE if the text begins with the prefix.",
    example: "starts_with('vector', 'vec')",
    resolve: fixed([VARCHAR, VARCHAR], BOOLEAN, (text: string, prefix: string) => text.startsWith(prefix)),
  },
  {
    name: "ends_with",
    signature: "ends_with(text, suffix)",
    summary: "TRUE if the text ends with the suffix.",
    example: "ends_with('vector', 'vec')",
    resolve: fixed([VARCHAR, VARCHAR], BOOLEAN, (text: string, suffix: string) => text.endsWith(suffix)),
  },
];
