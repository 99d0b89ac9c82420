/** Makes one part run: its SQL, its tables, and what their rows leave unreached. */

import type { DialectId } from "../../dialects/dialect.ts";
import { REFERENCE_ENGINE } from "../../engines/catalog.ts";
import { execute } from "../../engines/execute.ts";
import { configure } from "../../engines/options.ts";
import { bindStatement } from "../../sql/bind.ts";
import type { Table } from "../../table/table.ts";
import { attempt, QueryError, type Span } from "../../values/errors.ts";
import { decimal, isInteger } from "../../values/types.ts";
import { shorten } from "../../values/wording.ts";
import { countBranches } from "../coverage.ts";
import type { Shape } from "../rows/infer-tables.ts";
import { makeRows } from "../rows/make-rows.ts";
import { typeByName } from "../rows/names.ts";
import { bounded } from "./bounded.ts";
import { type Choice, chooseRows, type Given, ownGivens } from "./choose-rows.ts";
import { Draft, type StandIn } from "./draft.ts";
import type { FoundPart } from "./find-parts.ts";
import { lift } from "./lift.ts";
import { isSubquery } from "./outline.ts";
import { type Listed, listed, type Script } from "./script.ts";
import type { Scripted } from "./set-up.ts";
import { type SourceMap, spanInText, sqlOf } from "./source-map.ts";

/** A branch that no row takes, or a condition that no row passes. */
export interface Unreached {
  readonly span: Span;
  readonly text: string;
}

export interface Part extends Listed {
  readonly sql: string;
  readonly dialect: DialectId;
  /** The time that its rows were made for. */
  readonly now: string;
  readonly tables: Record<string, Table>;
  /** Some of its rows are made up, and not the script's own. */
  readonly isMade: boolean;
  readonly standIns: readonly StandIn[];
  readonly unreached: readonly Unreached[];
  /** It is too large for every branch to have been tried. */
  readonly isCutShort: boolean;
}

export interface PreparedPart {
  readonly part: Part;
  readonly sourceMap: SourceMap;
  readonly choices: readonly Choice[];
  /** How much the search for its rows evaluated. */
  readonly work: number;
  /** It fails on even one row, whatever we tried. */
  readonly failure?: QueryError;
}

interface Preferences {
  /** The user's tables, which are preferred to any other rows. */
  readonly own?: Readonly<Record<string, Table>>;
  /** Rows are made even so, and those tables give only their types. */
  readonly makesRows?: boolean;
}

/** Throws a QueryError that says why it cannot run, with a span in the pasted text. */
export function preparePart(script: Script, index: number, preferences: Preferences = {}): PreparedPart {
  const prepared = prepareWith(script, index, preferences, []);
  const { part, choices } = prepared;
  if (part.unreached.length === 0 || part.kind === "query" || part.isCutShort || !part.isMade)
    return prepared;
  // That a number is whole was only a guess, and a branch may lie between two.
  const [{ shape }] = choices;
  const guessed = shape.columns.filter(({ name, type }) => isInteger(type) && !typeByName(name));
  if (guessed.length === 0) return prepared;
  const fractions = { name: shape.name, columns: guessed.map((column) => ({ ...column, type: FRACTION })) };
  const other = attempt(() => prepareWith(script, index, preferences, [fractions]));
  if (other instanceof QueryError || other.failure) return prepared;
  const isBetter =
    other.part.unreached.length < part.unreached.length &&
    other.part.standIns.length === part.standIns.length;
  return { ...(isBetter ? other : prepared), work: prepared.work + other.work };
}

const FRACTION = decimal(18, 2);

/** What a script's tables can say about a part. One that runs by itself does not always see their rows. */
export function scriptedFor({ setUp }: Script, { kind, keyword, sentence }: FoundPart): Scripted[] {
  const tables = setUp.tablesNamedIn(sentence);
  if (kind === "query") return tables;
  const has = (pattern: RegExp) => sentence.items.some((item) => pattern.test(item.keyword));
  // A query within the statement may give a stored column's name to anything.
  if (has(/^WITH$/) || sentence.items.some(isSubquery)) return [];
  const isDirect =
    tables.length === 1 &&
    !has(/^(JOIN|UNION|INTERSECT|EXCEPT)$/) &&
    (keyword === "WHERE" || !has(/^(WHERE|GROUP)$/));
  if (isDirect) return tables;
  // An outer join makes NULLs in any column.
  return tables.map(({ name, columns }) => ({
    name,
    columns: columns.map((column) => ({ ...column, isRequired: false })),
  }));
}

/** `assumed` gives types in place of guesses. */
function prepareWith(
  script: Script,
  index: number,
  { own = {}, makesRows }: Preferences,
  assumed: readonly Shape[],
): PreparedPart {
  const { text, dialect, now } = script;
  const found = script.parts[index];
  const draft = new Draft(text, found);
  const scripted = scriptedFor(script, found);
  const owned = ownGivens(own);
  const lifted = lift(draft, script, {
    own: owned.map(({ name, table }) => ({ name, columns: table.columns })),
    scripted,
    assumed,
  });

  const filled = scripted.flatMap(({ name, table }): Given[] =>
    table?.rowCount ? [{ name, table, origin: "script" }] : [],
  );
  const choices = chooseRows(lifted.shapes, makesRows ? [] : [...owned, ...filled]);
  const sourceMap = draft.sourceMap(
    (table) => choices.find(({ shape }) => shape.name === table)?.name ?? table,
  );
  const base = { ...listed(found), sql: sqlOf(text, sourceMap), dialect, now, standIns: draft.standIns() };
  const made = choices.some(({ given }) => !given) ? makeRows(lifted.statement, lifted.shapes) : undefined;
  const work = made?.work ?? 0;

  // Rows of two stories may meet in a way that fails, such as a subquery with two answers. Fewer may not.
  for (let count = made?.length ?? 0; ; count >>= 1) {
    const entries = choices.map(({ shape, name, given }) => [
      name,
      given?.table ?? made?.table(shape, count),
    ]);
    const part = {
      ...base,
      tables: Object.fromEntries(entries),
      isMade: made !== undefined,
      isCutShort: made?.isCutShort ?? false,
      unreached: [],
    };
    // The user's rows may be millions. The page counts their branches as it has time.
    if (choices.some(({ given }) => given?.origin === "own")) return { part, sourceMap, choices, work };
    const unreached = attempt(() => unreachedBy(part, text, sourceMap));
    if (!(unreached instanceof QueryError)) return { part: { ...part, unreached }, sourceMap, choices, work };
    if (count > 1) continue;
    const span = unreached.span ? spanInText(sourceMap, unreached.span) : found.span;
    // A script's own rows may be meant to fail.
    return {
      part,
      sourceMap,
      choices,
      work,
      failure: made && new QueryError(unreached.kind, unreached.message, span),
    };
  }
}

function unreachedBy(part: Part, text: string, sourceMap: SourceMap): Unreached[] {
  const statement = bindStatement(part.tables, part.sql, part);
  const configuration = configure({ engine: REFERENCE_ENGINE });
  const { rowCount } = bounded(execute(statement, configuration));
  const branches = bounded(countBranches(statement, configuration)).filter(({ rows }) => rows === 0);
  const described = (span: Span, role = ""): Unreached => {
    const written = text.slice(span.start, span.end).replace(/\s+/g, " ");
    return { span, text: shorten(`${role} ${written}`.trim(), 80) };
  };
  return [
    ...(part.kind === "where" && rowCount === 0 ? [described(part.span)] : []),
    ...branches.map(({ role, span }) => described(spanInText(sourceMap, span), role)),
  ];
}
