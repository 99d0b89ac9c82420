/** What the playground asks about pasted SQL. Every answer is plain data. */

import { bindStatement } from "../../sql/bind.ts";
import { buildVector } from "../../table/builder.ts";
import { columnOf, readAs, type Table } from "../../table/table.ts";
import { valueReader } from "../../table/vector.ts";
import { attempt, QueryError } from "../../values/errors.ts";
import { chooseRows, lackedBy, ownGivens } from "./choose-rows.ts";
import type { StandIn } from "./draft.ts";
import type { FoundPart } from "./find-parts.ts";
import { type PreparedPart, preparePart, scriptedFor } from "./prepare.ts";
import { unreachedRemark } from "./remarks.ts";
import { type Listed, listed, type Script } from "./script.ts";
import type { Anchor, SourceMap } from "./source-map.ts";

export { carryBack } from "./carry-back.ts";
export { guessDialect } from "./guess-dialect.ts";
export { readScript } from "./script.ts";

type Own = Readonly<Record<string, Table>>;

export interface TableUse {
  readonly name: string;
  readonly origin: "made" | "script" | "own";
  /** Absent for the user's own, which the page has. */
  readonly table?: Table;
  /** It is the user's own, in place of the script's. */
  readonly hidesScript?: boolean;
  /** The table that would have served, had it these columns. */
  readonly nearMiss?: { readonly name: string; readonly isOwn: boolean; readonly lacks: readonly string[] };
}

export type PartView =
  | {
      readonly kind: "runs";
      readonly sql: string;
      readonly sourceMap: SourceMap;
      readonly tables: readonly TableUse[];
      readonly standIns: readonly StandIn[];
      /** On what its rows leave unreached. */
      readonly remark?: string;
    }
  | { readonly kind: "fails"; readonly problem: Pick<QueryError, "kind" | "message" | "span"> };

export interface PastedView {
  readonly parts: readonly Listed[];
  readonly index: number;
  readonly chosen: PartView;
}

const NO_PARTS = "there is no CASE, IF, WHERE, ON, HAVING or query in this text";
/** How many parts are tried for one that runs. */
const MAX_OPENINGS = 12;

export function viewOf(script: Script, anchor: Anchor, own: Own): PastedView {
  const distance = ({ kind, span }: Listed) =>
    Math.abs(span.start - anchor.start) + (kind === anchor.kind ? 0 : 40);
  const distances = script.parts.map(distance);
  return viewAt(script, distances.indexOf(distances.reduce((a, b) => Math.min(a, b), Infinity)), own);
}

function viewAt(script: Script, index: number, own: Own): PastedView {
  const parts = script.parts.map(listed);
  const prepared =
    index < 0 ? new QueryError("syntax", NO_PARTS) : attempt(() => preparePart(script, index, { own }));
  if (prepared instanceof QueryError) {
    const { kind, message, span } = prepared;
    return { parts, index, chosen: { kind: "fails", problem: { kind, message, span } } };
  }
  const { sql, standIns } = prepared.part;
  const { sourceMap } = prepared;
  return {
    parts,
    index,
    chosen: {
      kind: "runs",
      sql,
      sourceMap,
      standIns,
      remark: unreachedRemark(prepared.part),
      tables: usesOf(prepared),
    },
  };
}

function usesOf({ part, choices }: PreparedPart): TableUse[] {
  return choices.map(({ name, given, nearMiss, hidesScript }) => ({
    hidesScript,
    name,
    origin: given?.origin ?? "made",
    table: given?.origin === "own" ? undefined : part.tables[name],
    nearMiss: nearMiss && {
      name: nearMiss.given.name,
      isOwn: nearMiss.given.origin === "own",
      lacks: nearMiss.lacks.map((column) => column.name),
    },
  }));
}

/** A script with rows of its own opens on its query. Any other text opens on its first CASE, which has the most to show. */
export function firstView(script: Script, own: Own): PastedView {
  const hasRows = (part: FoundPart) => scriptedFor(script, part).some(({ table }) => table?.rowCount);
  const firstOf = (kind: Listed["kind"]) =>
    script.parts.filter((part) => part.kind === kind).slice(0, MAX_OPENINGS);
  const queries = firstOf("query");
  const order = [...queries.filter(hasRows), ...firstOf("case"), ...queries, ...firstOf("where")];
  for (const part of order) {
    const hasTables = script.setUp.tablesNamedIn(part.sentence).length > 0;
    const view = viewAt(script, script.parts.indexOf(part), hasTables ? {} : own);
    if (view.chosen.kind !== "runs") continue;
    // Tables that it does not read stay behind, with the work that they belong to.
    const readsOwn = view.chosen.tables.some(({ origin }) => origin === "own");
    return readsOwn || Object.keys(own).length === 0 ? view : viewAt(script, view.index, {});
  }
  return viewAt(script, script.parts.indexOf(order[0]), own);
}

/** Whether it is a query on the tables that are open, perhaps with a slip in it. */
export function isMeantFor(script: Script, own: Own): boolean {
  if (!(attempt(() => bindStatement(own, script.text, script)) instanceof QueryError)) return true;
  if (!script.isPlain) return script.parts.length === 0;
  const choices = attempt(() => preparePart(script, 0, { own }).choices);
  if (choices instanceof QueryError) return script.parts.length === 1;
  return choices.every(
    ({ shape, given, nearMiss }) => given || (nearMiss && 2 * nearMiss.lacks.length < shape.columns.length),
  );
}

interface MadeTables {
  readonly tables: Own;
  readonly remark?: string;
}

/** Tables that the text runs on just as it is written, with the types of the user's own. Undefined if there are none. */
export function tablesFor(script: Script, own: Own): MadeTables | undefined {
  const prepared = script.isPlain && attempt(() => preparePart(script, 0, { own, makesRows: true }));
  if (!prepared || prepared instanceof QueryError) return undefined;
  const { tables } = prepared.part;
  const binds = !(attempt(() => bindStatement(tables, script.text, script)) instanceof QueryError);
  return binds && Object.keys(tables).length > 0
    ? { tables, remark: unreachedRemark(prepared.part) }
    : undefined;
}

/** For each table that a part reads, the columns that the user's own lacks. A table that they lack is all there. */
export function missingColumns(script: Script, index: number, own: Own): Own {
  const { part, choices } = preparePart(script, index, { own, makesRows: true });
  const isLone = Object.keys(own).length === 1 && choices.length === 1;
  const givens = ownGivens(own);
  const shapes = choices.map(({ shape }) => shape);
  const entries = chooseRows(shapes, givens).flatMap(({ shape, given, nearMiss }) => {
    const made = part.tables[shape.name];
    const target = nearMiss?.given ?? givens.find(({ name }) => isLone || name === shape.name);
    if (given || !target) return given ? [] : [[shape.name, made]];
    const columns = lackedBy(target, made.columns).map((column) => {
      const read = valueReader(readAs(column));
      const values = buildVector(column.type, target.table.rowCount, (row) => read(row % made.rowCount));
      return columnOf(column.name, values);
    });
    return columns.length > 0 ? [[target.name, { columns, rowCount: target.table.rowCount }]] : [];
  });
  return Object.fromEntries(entries);
}
