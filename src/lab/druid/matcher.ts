/** A matcher in the lab: a native filter over some selectors. Calling it runs the engine's own matchers. */
import type { VectorCursor } from "../../engines/druid/cursor.ts";
import type { Filter } from "../../engines/druid/filter.ts";
import { makeMatcher } from "../../engines/druid/make-matcher.ts";
import type { VectorValueMatcher } from "../../engines/druid/matcher.ts";
import { MatchNarrator } from "../../engines/druid/narrators/matches.ts";
import { printFilter } from "../../engines/druid/narrators/notation.ts";
import { type ReadableVectorMatch, VectorMatch } from "../../engines/druid/vector-match.ts";
import { readAs } from "../../table/table.ts";
import { extentOf, firstRows, listRows } from "../../table/vector.ts";
import { type Line, MARK } from "../../trace/step.ts";
import { maskStrip, stripOf } from "../../trace/strips.ts";
import { attempt, QueryError } from "../../values/errors.ts";
import { plural } from "../../values/wording.ts";
import { type Call, type Kind, methodOf, type Param } from "../module.ts";
import { flag, object, optional, rows } from "../params.ts";
import { listText } from "../pickers.ts";
import { isLabObject } from "../script/value.ts";
import { isMatch, matchOf } from "./matches.ts";
import { type LabSelector, openCursor } from "./selectors.ts";

/** Builds the filter, given each selector's place among those of the whole tree. */
type Recipe = (placeOf: (selector: LabSelector) => number) => Filter;

export class LabMatcher {
  private running?: { readonly cursor: VectorCursor; readonly matcher: VectorValueMatcher };
  /** The buffers of its own that it has handed out. */
  private readonly buffers = new Set<ReadableVectorMatch>();

  constructor(
    readonly className: string,
    readonly selectors: readonly LabSelector[],
    readonly rowCount: number,
    readonly recipe: Recipe,
    /** The matchers in its tree, itself included. */
    readonly size = 1,
  ) {}

  get filter(): Filter {
    return this.recipe((selector) => this.selectors.indexOf(selector));
  }

  match(mask: ReadableVectorMatch, includeUnknown: boolean, { recorder, span }: Call): ReadableVectorMatch {
    if (!mask.isValid() || extentOf(mask.rows) > this.rowCount) {
      throw new QueryError(
        "argument",
        `a mask's rows must ascend, and lie within the vector's ${plural(this.rowCount, "row")}`,
      );
    }
    if (this.buffers.has(mask)) {
      throw new QueryError(
        "argument",
        "this mask is the matcher's own buffer, which the call would overwrite; pass a copy",
      );
    }
    // Built once, so that its buffers and caches last from call to call.
    this.running ??= this.build();
    const { cursor, matcher } = this.running;
    cursor.narrator = new MatchNarrator(recorder, cursor, span);
    const match = withoutSpan(() => matcher.match(mask, includeUnknown));
    if (match !== mask && match !== VectorMatch.allFalse()) this.buffers.add(match);
    return match;
  }

  private build() {
    const [cursor, selectors] = openCursor(this.selectors, this.rowCount);
    return { cursor, matcher: makeMatcher(this.filter, cursor, (index) => selectors[index]) };
  }
}

/** An error's place in a filter's SQL means nothing in the script. */
export function withoutSpan<T>(action: () => T): T {
  const result = attempt(action);
  if (result instanceof QueryError) throw new QueryError(result.kind, result.message);
  return result;
}

const isMatcher = (candidate: object) => candidate instanceof LabMatcher;

export function matcherParam(name: string): Param<LabMatcher> {
  return object(name, "a matcher", isMatcher);
}

const maskRows = rows("mask");

/** A list of rows, or a VectorMatch. */
const mask: Param<ReadableVectorMatch> = {
  ...maskRows,
  suggest: ({ rowCount }) => listText(listRows(firstRows(rowCount))),
  read: (value) => (isLabObject(value) && isMatch(value) ? value : matchOf(maskRows.read(value), 0)),
};

export const MATCHER_KIND: Kind<LabMatcher> = {
  is: isMatcher,
  className: ({ className }) => className,
  rowCount: ({ rowCount }) => rowCount,
  draw({ className, filter, selectors, rowCount }, name, scene) {
    const idle = MARK.idle.repeat(rowCount);
    const inputs = selectors.map((selector) =>
      stripOf(scene.nameOf(selector), readAs(selector.column), idle),
    );
    const lines: Line[] = [
      { kind: "code", label: "filter", fragments: printFilter(filter), mark: MARK.read },
      ...(inputs.length > 0 ? inputs : [maskStrip("rows", firstRows(rowCount), rowCount, MARK.idle)]),
    ];
    return [{ title: name, subtitle: `${className} matcher`, lines }];
  },
  methods: [
    methodOf<LabMatcher>()({
      name: "match",
      summary: "The mask's rows that are TRUE, and those that are UNKNOWN if includeUnknown.",
      params: [mask, { ...optional(flag("includeUnknown"), false), suggest: () => "false" }],
      makesObject: true,
      run: (self, [rows, includeUnknown], call) => self.match(rows, includeUnknown, call),
    }),
  ],
};
