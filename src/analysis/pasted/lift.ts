/** Brings a part to where it binds, by giving its tables their columns and a stand-in to whatever is refused. */

import type { DialectId } from "../../dialects/dialect.ts";
import { DIALECTS } from "../../dialects/index.ts";
import { bindStatement } from "../../sql/bind.ts";
import { parse } from "../../sql/parse.ts";
import type { Statement } from "../../sql/query.ts";
import { attempt, QueryError, type Span } from "../../values/errors.ts";
import { contains } from "../../values/span.ts";
import { INT, VARCHAR } from "../../values/types.ts";
import { inferTables, type Shape, type ShapeColumn } from "../rows/infer-tables.ts";
import { tableOfRows } from "../rows/make-rows.ts";
import { typeByName } from "../rows/names.ts";
import type { Draft, StandIn } from "./draft.ts";
import { spanOf } from "./outline.ts";
import { expressionsAround, itemsAround } from "./pieces.ts";
import { spanInText, sqlOf } from "./source-map.ts";

interface Lifted {
  readonly shapes: readonly Shape[];
  /** It is bound to tables of those shapes, which have no rows. */
  readonly statement: Statement;
}

interface Reading {
  readonly dialect: DialectId;
  readonly now: string;
}

interface Declared {
  readonly own?: readonly Shape[];
  readonly scripted?: readonly Shape[];
  readonly assumed?: readonly Shape[];
}

const MAX_REPAIRS = 40;
/** The faults that a column can mend. One in which names there are, or in the size of the whole, is not among them. */
const NOT_READ = ["syntax", "unsupported"];
const MISTYPED = ["type", "argument", "cast", "overflow"];
const NEVER_NULL = /^(count|row_number|rank|dense_rank|ntile|exists)\s*\(/i;

/** Throws the fault that nothing can stand in for, with its place in the pasted text. */
export function lift(
  draft: Draft,
  reading: Reading,
  { own = [], scripted = [], assumed = [] }: Declared = {},
): Lifted {
  const { rules } = DIALECTS[reading.dialect];
  const declared = [...own, ...scripted, ...assumed];
  // A lifted part has one table, with columns from all those of its statement.
  const tables = draft.part.kind === "query" ? declared : [];
  const columns = declared.flatMap((shape) => shape.columns);
  // Where a script declares the types, what is wrong with them is the script's answer.
  const mendable = scripted.length > 0 ? NOT_READ : [...NOT_READ, ...MISTYPED];
  let cause: QueryError | undefined;
  for (let repairs = 0; ; repairs++) {
    const sourceMap = draft.sourceMap();
    const sql = sqlOf(draft.text, sourceMap);
    const syntax = attempt(() => parse(sql, () => rules));
    const known = { tables, columns, hints: draft.standIns().map(hintFor) };
    const lifted =
      syntax instanceof QueryError
        ? syntax
        : attempt(() => bind(sql, inferTables(syntax, rules, known), reading));
    if (!(lifted instanceof QueryError)) return lifted;

    const inSql = lifted.span ?? { start: 0, end: sql.length };
    const span = spanInText(sourceMap, inSql);
    const fault = faultAt(draft, new QueryError(lifted.kind, lifted.message, span), span, cause);
    if (repairs === MAX_REPAIRS) throw fault;
    if (lifted.kind === "grouping" && draft.readOncePerGroup(span)) continue;
    if (lifted.kind === "unknown-column" && draft.readAsField(span)) continue;

    const pieces =
      syntax instanceof QueryError
        ? unparsedAround(draft, span)
        : expressionsAround(syntax, inSql).map((each) => spanInText(sourceMap, each));
    const piece = pieces.find((each) => !draft.covers(each) && mayStandInFor(draft, each));
    if (!piece || !mendable.includes(lifted.kind)) throw fault;
    draft.standInFor({ span: piece, reason: "unsupported", complaint: fault.message });
    cause = fault;
  }
}

/** What goes wrong with a stand-in is a consequence, and the user needs the cause. */
function faultAt(draft: Draft, error: QueryError, span: Span, cause?: QueryError): QueryError {
  const standIn = draft.standIns().find(({ spans }) => spans.some((each) => contains(each, span)));
  if (!standIn) return error;
  if (standIn.reason === "unsupported" && cause) return cause;
  const message = `\`${standIn.column}\` ${standIn.message}, and no column can stand in for it here`;
  return new QueryError("unsupported", message, span);
}

function bind(sql: string, inferred: readonly Shape[], reading: Reading): Lifted {
  // Without a column, a table could not have rows.
  const shapes = inferred.map((shape) =>
    shape.columns.length > 0 ? shape : { ...shape, columns: [{ name: "id", type: INT }] },
  );
  const tables = Object.fromEntries(shapes.map((shape) => [shape.name, tableOfRows(shape, [])]));
  return { shapes, statement: bindStatement(tables, sql, reading) };
}

/** A stand-in's name may have been cut short, so its text says more. A template in quotes is text, or else a date. */
function hintFor({ column, text }: StandIn): Partial<ShapeColumn> {
  const type = typeByName(text.replace(/\w+\./g, ""));
  const isText = /^['"]/.test(text) && type?.kind !== "DATE" && type?.kind !== "TIMESTAMP";
  return { name: column, type: isText ? VARCHAR : type, isRequired: NEVER_NULL.test(text) };
}

/** In a whole query, a piece that is not a call may be a clause, and the query would mean something else without it. */
function unparsedAround({ part, survey }: Draft, fault: Span): Span[] {
  if (part.isDoubtful) return [];
  return part.kind === "query"
    ? survey.calls.filter((span) => contains(span, fault))
    : itemsAround(part.items, fault);
}

/** A CASE that is one column would show nothing, and prose is no condition. */
function mayStandInFor({ part }: Draft, piece: Span): boolean {
  const isWhole = contains(piece, spanOf(part.items));
  return !isWhole || (part.kind === "where" && !part.isDoubtful);
}
