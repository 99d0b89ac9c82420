/** A part, spelled as SQL that we can run. It starts with the stand-ins that can be seen, and can take more. */

import { skipBlanks } from "../../sql/lexer.ts";
import { quoteName } from "../../sql/quoting.ts";
import { DEFAULT_TABLE, unusedName } from "../../table/names.ts";
import { attempt, QueryError, type Span } from "../../values/errors.ts";
import { groupBy } from "../../values/group-by.ts";
import { memoized } from "../../values/memoized.ts";
import { contains, spanLength } from "../../values/span.ts";
import { formatCount, shorten } from "../../values/wording.ts";
import { insertion, type TextEdit } from "../sql-edits.ts";
import type { FoundPart } from "./find-parts.ts";
import { type Item, spanOf } from "./outline.ts";
import { inBackticks, type Lexeme } from "./scan.ts";
import type { SourceMap } from "./source-map.ts";
import { type Gap, type Reason, Survey, type TableMention } from "./survey.ts";

export interface StandIn {
  readonly column: string;
  /** What it stands for, as that is first written. */
  readonly text: string;
  readonly reason: Reason;
  /** Why, in a few words. */
  readonly message: string;
  readonly spans: readonly Span[];
}

const REASONS: Readonly<Record<Reason, string>> = {
  template: "is filled in later",
  function: "calls a function that we do not know",
  window: "is a window function",
  field: "reads a nested field",
  aggregate: "needs a whole group",
  subquery: "needs another query",
  unsupported: "cannot run here",
};

/** Each of these has a value of its own, though they are written alike. */
const EACH_ITS_OWN = /^(\?|%[sd]|(rand|random|uuid|newid)\s*\(\s*\))$/i;
const LONGEST_NAME = 36;
export const LONGEST_PART = 100_000;

function spelled(name: string): string {
  return quoteName(name) === name && name === name.toLowerCase() ? name : inBackticks(name);
}

function folded({ kind, text }: Lexeme): string {
  return kind === "name" ? text : text.toLowerCase();
}

/** Those that lie within no other, in order. Of equals, the first. */
function outermost<T extends { readonly span: Span }>(items: readonly T[]): T[] {
  let done = -1;
  return items
    .toSorted((a, b) => a.span.start - b.span.start || b.span.end - a.span.end)
    .filter(({ span }) => {
      const isFree = span.start >= done;
      if (isFree) done = span.end;
      return isFree;
    });
}

export class Draft {
  readonly survey: Survey;
  private gaps: readonly Gap[];
  private readonly standInsOf = memoized((gaps: readonly Gap[]) => this.name(gaps));
  /** Where the stand-ins start that are read after grouping. */
  private readonly grouped = new Set<number>();

  constructor(
    readonly text: string,
    readonly part: FoundPart,
  ) {
    if (spanLength(part.span) > LONGEST_PART)
      throw new QueryError(
        "limit",
        `rows are made for a part of up to ${formatCount(LONGEST_PART)} characters`,
        part.span,
      );
    const [first] = part.items;
    if (part.keyword === "CASE" && first.kind === "group" && !first.isClosed)
      throw new QueryError("syntax", "this CASE is never closed; end it with END", {
        start: part.span.start,
        end: part.span.start + 4,
      });
    this.survey = new Survey(part);
    this.gaps = outermost(this.survey.gaps);
  }

  /** Whether a column already stands in for all of it. */
  covers(span: Span): boolean {
    return this.gaps.some((gap) => contains(gap.span, span));
  }

  standInFor(gap: Gap): void {
    this.gaps = outermost([gap, ...this.gaps]);
  }

  /** In `a.b`, an `a` that is no table may be a column with fields. False if there is no such name here. */
  readAsField(table: Span): boolean {
    const mention = this.survey.columns.find(({ span }) => span.start === table.start && !this.covers(span));
    if (mention) this.standInFor({ span: mention.span, reason: "field" });
    return mention !== undefined;
  }

  /** A stand-in's column has a value for each row. After GROUP BY, the least of them serves. False if that is no news. */
  readOncePerGroup({ start }: Span): boolean {
    const isNew = this.gaps.some(({ span }) => span.start === start) && !this.grouped.has(start);
    this.grouped.add(start);
    return isNew;
  }

  standIns(): readonly StandIn[] {
    return this.standInsOf(this.gaps);
  }

  /** The same text is the same column. */
  private name(all: readonly Gap[]): StandIn[] {
    const groups = groupBy(all, ({ span }) => {
      const text = this.textOf(span);
      return EACH_ITS_OWN.test(text)
        ? span
        : text.replace(
            /('[^']*')|[^']+/g,
            (piece, literal) => literal ?? piece.toLowerCase().replace(/\s/g, ""),
          );
    });
    const names: string[] = [];
    return [...groups.values()].map((gaps) => {
      const [{ span, reason, complaint }] = gaps;
      const column = unusedName(this.nameFor(gaps[0]), names);
      names.push(column);
      const message = REASONS[reason] + (complaint ? `: ${complaint}` : "");
      return { column, text: this.textOf(span), reason, message, spans: gaps.map((gap) => gap.span) };
    });
  }

  /** `rename` gives a table the name that it has in the end. */
  sourceMap(rename: (table: string) => string = (table) => table): SourceMap {
    const { kind, keyword, items, span, alias } = this.part;
    const replaced = outermost([
      ...this.standIns().flatMap(({ column, spans }) =>
        spans.map((at) => ({
          span: at,
          text: this.grouped.has(at.start) ? `min(${inBackticks(column)})` : inBackticks(column),
        })),
      ),
      ...(kind === "query" ? this.tableEdits(rename) : this.columnEdits()),
      ...this.survey.respellings,
      ...this.blanksWithin(items),
    ]);
    if (kind === "query") return { span, edits: replaced };

    const from = `FROM ${spelled(rename(DEFAULT_TABLE))}`;
    if (kind === "where") {
      const opening = { start: span.start, end: spanOf(items).start };
      return { span, edits: [{ span: opening, text: `SELECT * ${from}\nWHERE ` }, ...replaced] };
    }
    const isOpen = keyword === "WHEN";
    const ending = `${isOpen ? " END" : ""} AS ${spelled(alias?.toLowerCase() ?? "result")}\n${from}`;
    return {
      span,
      edits: [
        insertion(span.start, `SELECT *,\n${isOpen ? "CASE " : ""}`),
        ...replaced,
        insertion(span.end, ending),
      ],
    };
  }

  private textOf({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  /** `util.is_vip(o.member)` gives `is_vip(member)`. */
  private nameFor({ span, reason }: Gap): string {
    const written = this.textOf(span).replace(/\s+/g, " ").replaceAll("`", "");
    const isNested = reason === "field" && /^\w+\.\w+(\.|\[|:|\s*->)/.test(written);
    if (reason === "template") return shorten(written.replace(/^'(.+)'$/, "$1"), LONGEST_NAME);
    if (reason === "field") return shorten(isNested ? written.replace(/^\w+\./, "") : written, LONGEST_NAME);
    return shorten(written.replace(/('[^']*')|\b[a-z_]\w*\.(?=[a-z_"])/gi, "$1"), LONGEST_NAME);
  }

  /** A lifted part has one table. `o.total` becomes `total`, unless another table has a `total` too. */
  private columnEdits(): TextEdit[] {
    const mentions = this.survey.columns.filter(({ span }) => !this.covers(span));
    return [...groupBy(mentions, ({ name }) => folded(name))].flatMap(([name, alike]) => {
      const isShared = new Set(alike.map(({ table }) => folded(table))).size > 1;
      return alike.map(({ span, table, name: own }) => {
        if (isShared) return { span, text: inBackticks(`${folded(table)}.${name}`) };
        return { span, text: own.kind === "word" && quoteName(name) === name ? own.text : spelled(name) };
      });
    });
  }

  private tableEdits(rename: (table: string) => string): TextEdit[] {
    const { tables, queries } = this.survey;
    const paths = groupBy(
      tables.filter(({ isPlain }) => !isPlain),
      ({ name }) => name,
    );
    const finalName = ({ name, path, isPlain }: TableMention) => {
      if (isPlain) return queries.has(name) ? name : rename(name);
      const rank = [...new Set(paths.get(name)?.map((mention) => mention.path))].indexOf(path);
      return rename(name + (queries.has(name) ? "_table" : "") + (rank > 0 ? `_${rank + 1}` : ""));
    };
    return tables.flatMap((mention) => {
      const { span, name, hasAlias, isPlain } = mention;
      const final = finalName(mention);
      if (isPlain && final === name && !this.textOf(span).startsWith("[")) return [];
      return { span, text: spelled(final) + (hasAlias || final === name ? "" : ` AS ${spelled(name)}`) };
    });
  }

  /** Between two items there may be tags, the branches that were not taken, and comments that are not SQL's. */
  private blanksWithin(items: readonly Item[], outer?: Span): TextEdit[] {
    const edges = [outer?.start, ...items.flatMap(({ span }) => [span.start, span.end]), outer?.end];
    const blanks: TextEdit[] = [];
    for (let index = 0; index < edges.length; index += 2) {
      const [start, end] = [edges[index], edges[index + 1]];
      if (start === undefined || end === undefined || start >= end) continue;
      const between = this.text.slice(start, end);
      if (attempt(() => skipBlanks(between, 0)) !== between.length)
        blanks.push({ span: { start, end }, text: between.includes("\n") ? "\n" : " " });
    }
    const inner = items.flatMap((item) =>
      item.kind === "group" ? this.blanksWithin(item.children, insideOf(item)) : [],
    );
    return [...blanks, ...inner];
  }
}

function insideOf({ keyword, isClosed, span }: Extract<Item, { kind: "group" }>): Span {
  const closer = keyword === "CASE" ? "END".length : 1;
  return { start: span.start + keyword.length, end: span.end - (isClosed ? closer : 0) };
}
