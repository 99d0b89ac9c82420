/**
 * Which of its tables' columns a query may need, told from its syntax alone, since a file's columns have
 * no types until they are read. It may name too many, and never too few.
 */

import { DEFAULT_TABLE } from "../table/names.ts";
import { AGGREGATES } from "../values/aggregates.ts";
import { namesOf } from "../values/functions/index.ts";
import { normalize } from "./scope.ts";
import { type Body, type Name, partsOf, type QuerySyntax, type SelectSyntax, type Source } from "./syntax.ts";

type Part = ReturnType<typeof partsOf>[number];

/** For each of the tables, by name and in order, a test of a column's name. */
export function neededColumns(
  query: QuerySyntax,
  tables: readonly string[],
): ((column: string) => boolean)[] {
  const parts = partsOf(query);
  const names = new Set(parts.flatMap(columnNamesIn).map(folded));
  const whole = wholeTables(query, parts);
  const given = tables.map((table) => table.toLowerCase());
  // A lone table answers to any name, and the first of several to `t`.
  const isMeantByOther = [...whole].some((name) => !tables.includes(name));
  return given.map((table, place) => {
    const isWhole = [...whole].some((name) => name.toLowerCase() === table);
    const standsIn = place === 0 && isMeantByOther && (given.length === 1 || whole.has(DEFAULT_TABLE));
    return (column) => isWhole || standsIn || names.has(column.toLowerCase());
  });
}

function folded({ text }: Name): string {
  return text.toLowerCase();
}

function columnNamesIn(part: Part): readonly Name[] {
  if (!("kind" in part)) return [];
  if (part.kind === "column") return [part.name];
  return part.kind === "join" && typeof part.using === "object" ? part.using : [];
}

/** The tables whose every column counts, named or not. A `*` makes it so only where its own columns all count. */
function wholeTables(statement: QuerySyntax, parts: readonly Part[]): Set<string> {
  const tables = new Set<string>();
  const seen = new Set<Body>();
  const definitions = parts.flatMap((part) =>
    "with" in part ? part.with.map((named) => ({ ...named, scopeEnd: part.span.end })) : [],
  );

  const needTable = (name: Name | undefined) => {
    const visible = definitions.filter(
      ({ alias, query, scopeEnd }) =>
        name &&
        normalize(alias.name) === normalize(name) &&
        query.span.end <= name.span.start &&
        name.span.end <= scopeEnd,
    );
    if (visible.length === 0) tables.add(name ? normalize(name) : DEFAULT_TABLE);
    for (const { query } of visible) needOutputs(query);
  };
  const needSource = (source: Source) => {
    if (source.kind === "table") needTable(source.name);
    else if (source.kind === "derived") needOutputs(source.query);
    else if (source.kind === "join") joinedSources(source).forEach(needSource);
  };
  const needOutputs = (body: Body): void => {
    if (seen.has(body)) return;
    seen.add(body);
    if (body.kind === "query") needOutputs(body.body);
    else if (body.kind === "set") body.operands.forEach(needOutputs);
    else starredSources(body).forEach(needSource);
  };

  needOutputs(statement);
  for (const { alias, query } of definitions) if (alias.columnNames.length > 0) needOutputs(query);
  for (const part of parts) {
    if (!("kind" in part)) continue;
    if (part.kind === "scalar" || part.kind === "quantified") needOutputs(part.query);
    else if (part.kind === "set" || (part.kind === "select" && dependsOnAllOutputs(part))) needOutputs(part);
    else if (
      part.kind === "query" &&
      part.orderBy?.items.some(({ syntax }) => syntax === "ALL" || syntax.kind === "literal")
    )
      needOutputs(part);
    else if (part.kind === "join" && part.using === "natural") needSource(part);
    else if ((part.kind === "table" || part.kind === "derived") && part.alias?.columnNames.length)
      needSource(part);
  }
  return tables;
}

/** Beside an aggregate, a column that is not grouped is an error, even if nothing reads it. */
function dependsOnAllOutputs(select: SelectSyntax): boolean {
  return (
    Boolean(select.distinct || select.groupBy || select.having) || partsOf(select.items).some(isAggregate)
  );
}

function isAggregate(part: Part): boolean {
  return (
    "isDistinct" in part && AGGREGATES.some((aggregate) => namesOf(aggregate).includes(folded(part.name)))
  );
}

function joinedSources(source: Source): Source[] {
  return source.kind === "join" ? [source.left, source.right].flatMap(joinedSources) : [source];
}

function starredSources({ items, source, isBare, groupBy }: SelectSyntax): Source[] {
  // A bare `sum(x)` has no star. One in a subquery would not tell.
  const inItems = isBare ? partsOf(items) : [];
  const dropsStar =
    isBare && (groupBy || (inItems.some(isAggregate) && !inItems.some((part) => "with" in part)));
  const stars = items.slice(dropsStar ? 1 : 0).filter((item) => item.kind === "star");
  const sources = joinedSources(source);
  return stars.flatMap(({ table }) => {
    const named = sources.filter((each) => table && nameOf(each) === folded(table));
    return named.length > 0 ? named : sources;
  });
}

function nameOf(source: Source): string | undefined {
  const name = ("alias" in source && source.alias?.name) || ("name" in source && source.name);
  return name ? folded(name) : undefined;
}
