/** Regular expressions. RE2 never backtracks, so no pattern takes more than linear time. */
import type { Matcher, RE2JS } from "re2js";
import type { Rules } from "../../dialects/rules.ts";
import { notModelled, QueryError } from "../errors.ts";
import { byRule, exacting, fixed, type Operation, type ScalarFunction } from "../operation.ts";
import { BIGINT, BOOLEAN, type SqlType, VARCHAR } from "../types.ts";
import { checkLength, codePoints, slice } from "./characters.ts";

type Resolve = ScalarFunction["resolve"];
type Compile = (pattern: string, flags?: string) => RE2JS;

const LONGEST_PATTERN = 10_000;

let engine: typeof RE2JS | undefined;

export function provideRegexEngine(provided: typeof RE2JS): void {
  engine = provided;
}

export function compileRegex(pattern: string, flags: string): RE2JS {
  if (!engine) throw new Error("the engine for regular expressions is not loaded");
  if (pattern.length > LONGEST_PATTERN)
    throw new QueryError("limit", `a regular expression may have ${LONGEST_PATTERN} characters`);
  const unknown = /[^cgis]/.exec(flags);
  if (unknown)
    throw new QueryError(
      "unsupported",
      `the flag \`${unknown[0]}\` is not supported; the flags are c, g, i and s`,
    );
  try {
    return engine.compile(
      pattern,
      (flags.includes("i") ? engine.CASE_INSENSITIVE : 0) | (flags.includes("s") ? engine.DOTALL : 0),
    );
  } catch (error) {
    if (/\(\?<?[=!]|\\[1-9]/.test(pattern))
      throw new QueryError(
        "unsupported",
        "lookaround and backreferences are not supported in a regular expression",
      );
    throw new QueryError("argument", (error as Error).message);
  }
}

/** Each call has a compiler of its own, since its pattern is nearly always the same from row to row. */
function matching(
  params: readonly SqlType[],
  returns: SqlType,
  define: (compiled: Compile, rules: Rules) => Operation["apply"],
  options: Parameters<typeof fixed>[3] = {},
): Resolve {
  return (call) => {
    let last: { pattern: string; flags: string; regex: RE2JS } | undefined;
    const refusesClasses = call.rules.posixClasses === "unmodelled";
    const compiled: Compile = (pattern, flags = "") => {
      if (last?.pattern === pattern && last.flags === flags) return last.regex;
      if (refusesClasses && /\[:\^?[a-z]+:\]/.test(pattern))
        throw notModelled("a class such as `[[:digit:]]`");
      last = { pattern, flags, regex: compileRegex(pattern, flags) };
      return last.regex;
    };
    return fixed(params, returns, define(compiled, call.rules), { canFail: true, ...options })(call);
  };
}

function testing(method: "test" | "testExact", { isNegated = false, flags = "" } = {}): Resolve {
  const define =
    (compiled: Compile, { emptyPattern }: Rules) =>
    (text: string, pattern: string, given = flags) => {
      if (pattern === "" && emptyPattern === "never") return isNegated;
      return compiled(pattern, given)[method](text) !== isNegated;
    };
  const variant = method === "test" ? undefined : "whole";
  return exacting(matching([VARCHAR, VARCHAR, VARCHAR], BOOLEAN, define, { optional: 1, variant }));
}

function tilde(name: string, summary: string): ScalarFunction {
  const options = { isNegated: name.startsWith("!"), flags: name.endsWith("*") ? "i" : "" };
  return {
    name,
    signature: `text ${name} pattern`,
    summary,
    example: `'Apple' ${name} '^a'`,
    rules: ["tilde"],
    resolve: byRule("tilde", { anywhere: testing("test", options), whole: testing("testExact", options) }),
  };
}

/** Null if the group took no part in the match. */
function groupOf(matcher: Matcher, group: number, ifMissing: Rules["missingGroup"]): string | null {
  if (group >= 0 && group <= matcher.groupCount()) return matcher.group(group);
  if (ifMissing === "empty" || ifMissing === "ignored") return "";
  throw new QueryError("argument", `the pattern has no group ${group}`);
}

/** In a replacement, the first capture is a group's number, and the second an escaped character. */
const BACKSLASH_GROUPS = /\\([\d&])|\\(\\)/g;
const DOLLAR_GROUPS = /\$(\d)|\\(.)/gs;

interface Replacing extends Pick<Rules, "missingGroup"> {
  readonly references: RegExp;
  readonly isGlobal: boolean;
  /** Where the search starts, in JavaScript's units. */
  readonly from?: number;
}

function replaced(
  regex: RE2JS,
  text: string,
  replacement: string,
  { references, isGlobal, missingGroup, from = 0 }: Replacing,
): string {
  const matcher = regex.matcher(text);
  const isMissing = ([, group]: string[]) => Number(group) > matcher.groupCount();
  if (missingGroup === "ignored" && [...replacement.matchAll(references)].some(isMissing)) return text;
  const expand = (_: string, group?: string, escaped = "") =>
    group ? (groupOf(matcher, Number(group) || 0, missingGroup) ?? "") : escaped;
  let result = "";
  let done = 0;
  for (let isFound = matcher.find(from); isFound; isFound = isGlobal && matcher.find()) {
    result += text.slice(done, matcher.start()) + replacement.replace(references, expand);
    checkLength(result.length);
    done = matcher.end();
  }
  return result + text.slice(done);
}

function textBefore(text: string, position: bigint): string {
  if (position < 1n) throw new QueryError("argument", "the position is counted from 1");
  return slice(text, 0, Number(position) - 1);
}

function replacingAll(compiled: Compile, { missingGroup }: Rules): Operation["apply"] {
  return (text: string, pattern: string, replacement: string, position = 1n) => {
    const before = textBefore(text, position);
    const rest = text.slice(before.length);
    if (rest === "" && position > 1n) return text;
    return (
      before +
      replaced(compiled(pattern), rest, replacement, {
        references: DOLLAR_GROUPS,
        isGlobal: true,
        missingGroup,
      })
    );
  };
}

function replacingFirst(compiled: Compile, { missingGroup }: Rules): Operation["apply"] {
  return (text: string, pattern: string, replacement: string, flags = "") =>
    replaced(compiled(pattern, flags), text, replacement, {
      references: BACKSLASH_GROUPS,
      isGlobal: flags.includes("g"),
      missingGroup,
    });
}

function replacingFirstFrom(compiled: Compile, { missingGroup }: Rules): Operation["apply"] {
  return (text: string, pattern: string, replacement: string, position: bigint) => {
    if (position > codePoints(text).length + 1) return text;
    const from = textBefore(text, position).length;
    return replaced(compiled(pattern), text, replacement, {
      references: BACKSLASH_GROUPS,
      isGlobal: false,
      missingGroup,
      from,
    });
  };
}

function extracting(usualGroup: bigint): Resolve {
  const define =
    (compiled: Compile, { missingGroup }: Rules) =>
    (text: string, pattern: string, group = usualGroup) => {
      const matcher = compiled(pattern).matcher(text);
      if (!matcher.find()) return "";
      return groupOf(matcher, Number(group), missingGroup) ?? (missingGroup === "failsOrNull" ? null : "");
    };
  return matching([VARCHAR, VARCHAR, BIGINT], VARCHAR, define, {
    optional: 1,
    makesNulls: true,
    variant: `group ${usualGroup}`,
  });
}

function firstMatch(compiled: Compile, { emptyMatch }: Rules): Operation["apply"] {
  return (text: string, pattern: string) => {
    const matcher = compiled(pattern).matcher(text);
    const match = matcher.find() ? matcher.group() : null;
    return match === "" && emptyMatch === "null" ? null : match;
  };
}

const THREE_TEXTS = [VARCHAR, VARCHAR, VARCHAR];

const replaceByFlags = matching([...THREE_TEXTS, VARCHAR], VARCHAR, replacingFirst, { optional: 1 });
const replaceFromPosition = matching([...THREE_TEXTS, BIGINT], VARCHAR, replacingFirstFrom, {
  variant: "from",
});

export const REGEX: readonly ScalarFunction[] = [
  {
    name: "RLIKE",
    aliases: ["REGEXP"],
    signature: "text RLIKE pattern",
    summary: "TRUE if the regular expression matches anywhere in the text.",
    example: "'banana' RLIKE 'an+a'",
    resolve: testing("test"),
  },
  {
    name: "NOT RLIKE",
    aliases: ["NOT REGEXP"],
    signature: "text NOT RLIKE pattern",
    summary: "The opposite of RLIKE.",
    example: "'banana' NOT RLIKE '^a'",
    resolve: testing("test", { isNegated: true }),
  },
  tilde("~", "TRUE if the regular expression matches."),
  tilde("!~", "The opposite of ~."),
  tilde("~*", "Like ~, ignoring case."),
  tilde("!~*", "The opposite of ~*."),
  {
    name: "regexp_like",
    aliases: ["regexp_matches"],
    signature: "regexp_like(text, pattern [, flags])",
    summary: "TRUE if the regular expression matches anywhere in the text. The flag i ignores case.",
    example: "regexp_like('Apple', '^a', 'i')",
    resolve: testing("test"),
  },
  {
    name: "regexp_replace",
    signature: "regexp_replace(text, pattern, replacement [, flags or position])",
    summary: "Replaces what the regular expression matches.",
    example: "regexp_replace('banana', 'a', 'o')",
    rules: ["regexReplace"],
    resolve: byRule("regexReplace", {
      first: replaceByFlags,
      firstFrom: (call) => replaceByFlags(call) ?? replaceFromPosition(call),
      all: matching(THREE_TEXTS, VARCHAR, replacingAll, { variant: "all" }),
      allFrom: matching([...THREE_TEXTS, BIGINT], VARCHAR, replacingAll, { optional: 1, variant: "all" }),
    }),
  },
  {
    name: "regexp_extract",
    signature: "regexp_extract(text, pattern [, group])",
    summary: "A group of the first match, where 0 is all of it. Empty text if nothing matches.",
    example: "regexp_extract('id-42', '([a-z]+)-', 1)",
    rules: ["regexGroup"],
    resolve: byRule("regexGroup", { whole: extracting(0n), first: extracting(1n) }),
  },
  {
    name: "regexp_substr",
    signature: "regexp_substr(text, pattern)",
    summary: "The first match. NULL if there is none.",
    example: "regexp_substr('id-42', '[0-9]+')",
    rules: ["emptyMatch"],
    resolve: matching([VARCHAR, VARCHAR], VARCHAR, firstMatch, { makesNulls: true }),
  },
];
