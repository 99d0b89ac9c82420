/** Constant regular expressions. An automaton says whether one matches, and backtracking says where. */
import type { RE2JS } from "re2js";
import { attempt, QueryError } from "../../../values/errors.ts";
import { compileRegex } from "../../../values/functions/regex.ts";
import type { Operation } from "../../../values/operation.ts";
import { automatonOf, MATCHED, UNDECIDED } from "../../text/automaton.ts";
import { type Pattern, patternOf } from "../../text/regex-program.ts";
import { after, all, type Builder, branch, type Code, codeOf, i32, i64, set, type Term } from "../code.ts";
import { automatonTable, runAutomaton } from "../routines/automaton.ts";
import { matcherTable } from "../routines/backtrack.ts";
import { ascii, byteAt } from "../routines/bytes.ts";
import { copyText } from "../routines/copy.ts";
import { extractGroup, replaceMatches } from "../routines/matches.ts";
import { NO_SPAN, sizeOf, startOf } from "../spans.ts";
import type { Entries, Entry, Instructions } from "./entry.ts";
import { isWorthCompiling, matchingPieces, negation } from "./like.ts";

/** Undefined for a pattern that the dialect refuses, or has its own rule for. */
function regexFor({ apply, params }: Operation, pattern: string, flags = ""): RE2JS | undefined {
  const args = ["", pattern, ...params.slice(2).map(({ kind }) => (kind === "VARCHAR" ? "" : 0n))];
  const isRefused = pattern === "" || attempt(() => apply(...(args as never[]))) instanceof QueryError;
  return isRefused ? undefined : compileRegex(pattern, flags);
}

function automatonFor(pattern: Pattern | undefined, isWhole: boolean): Int32Array | undefined {
  const automaton = pattern && automatonOf(pattern, isWhole);
  return automaton && automatonTable(automaton);
}

function matcherFor(regex: RE2JS | undefined): Int32Array | undefined {
  const pattern = regex && patternOf(regex);
  const automaton = automatonFor(pattern, false);
  return pattern && automaton && matcherTable(pattern, regex.groupCount(), automaton);
}

const outcome: Builder = (text, ...rest) => runAutomaton(text, rest[rest.length - 1]);

function matchingPlainText(pattern: string, isWhole: boolean): Instructions | undefined {
  const [, start, plain, end] = /^(\^?)([^\\^$.*+?()[\]{}|]+)(\$?)$/.exec(pattern) ?? [];
  if (!plain) return undefined;
  const gap = (anchor: string) => (anchor || isWhole ? [] : [[]]);
  return matchingPieces([...gap(start), [...plain], ...gap(end)]);
}

function matchingAutomaton(table: Int32Array): Instructions {
  return {
    table,
    variant: "automaton",
    locals: { outcome: "i32" },
    defers: (...args) => after([set("outcome", outcome(...args))], "i32", i32.eq("outcome", UNDECIDED)),
    scalar: () => i32.eq("outcome", MATCHED),
  };
}

const testing: Entry = (_, operation, pattern) => {
  const { id, name, params } = operation;
  if (params.length > 2 || !isWorthCompiling(pattern)) return undefined;
  const [flags, isWhole] = [name.endsWith("*") ? "i" : "", id.endsWith("whole")];
  const plain = flags ? undefined : matchingPlainText(pattern, isWhole);
  const regex = plain ? undefined : regexFor(operation, pattern, flags);
  const table = regex && automatonFor(patternOf(regex), isWhole);
  const test = plain ?? (table && matchingAutomaton(table));
  return test && /^(!|NOT)/.test(name) ? negation(test) : test;
};

/** `find` takes the matcher's table and the call's arguments, and gives a text or NO_SPAN. */
function matching(find: (matcher: Term, args: readonly Term[]) => Code, giving: Instructions): Entry {
  return (_, operation, pattern) => {
    const hasPosition = operation.params[3]?.kind === "BIGINT";
    const table =
      !hasPosition && isWorthCompiling(pattern) ? matcherFor(regexFor(operation, pattern)) : undefined;
    const defers: Builder = (...args) =>
      after([set("found", find(args[args.length - 1], args.slice(0, -1)))], "i32", i64.eq("found", NO_SPAN));
    return table && { ...giving, table, defers, locals: { found: "i64" } };
  };
}

function extracting(usualGroup: number): Entry {
  return matching((matcher, [text, , group = usualGroup]) => extractGroup(text, group, matcher), {
    scalar: () => codeOf("found"),
  });
}

const AS_A_COPY: Instructions = { room: () => sizeOf("found"), scalar: (to) => copyText(to, "found") };

/** Of its flags, only none and `g` leave the pattern as it was compiled. */
const replacingFirst = matching((matcher, [text, , replacement, flags]) => {
  const replace = (isGlobal: Term) => replaceMatches(text, replacement, ascii("\\"), isGlobal, matcher);
  if (flags === undefined) return replace(0);
  const isGlobal = all(i32.eq(sizeOf(flags), 1), i32.eq(byteAt(startOf(flags)), ascii("g")));
  return branch(i32.eq(sizeOf(flags), isGlobal), replace(isGlobal), NO_SPAN, "i64");
}, AS_A_COPY);

const replacingAll = matching(
  (matcher, [text, , replacement]) => replaceMatches(text, replacement, ascii("$"), 1, matcher),
  AS_A_COPY,
);

const TESTS = ["RLIKE", "NOT RLIKE", "regexp_like", "~", "!~", "~*", "!~*"];

export const REGEX: Entries = {
  ...Object.fromEntries(TESTS.flatMap((id) => [id, `${id} whole`]).map((id) => [id, testing])),
  regexp_replace: replacingFirst,
  "regexp_replace all": replacingAll,
  "regexp_extract group 0": extracting(0),
  "regexp_extract group 1": extracting(1),
};
