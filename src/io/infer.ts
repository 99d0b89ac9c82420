/** Gives columns of text their types. A column takes a type only if every one of its cells fits it exactly. */
import { storeValues } from "../table/build.ts";
import { columnOf, type Table, tableOf } from "../table/table.ts";
import { asBigint, formatDatum, parseDatum } from "../values/text-form.ts";
import {
  BIGINT,
  BOOLEAN,
  DATE,
  type Datum,
  DOUBLE,
  decimal,
  MAX_PRECISION,
  type SqlType,
  TIMESTAMP,
  VARCHAR,
} from "../values/types.ts";
import { AmbiguityError, type ReadOptions } from "./options.ts";
import { DATE_SPELLINGS, NUMBER_SPELLINGS, type Spelling } from "./spellings.ts";

export interface TextColumn {
  readonly name: string;
  readonly cells: readonly (string | null)[];
}

interface Source {
  /** Each row's place in the file, for messages. */
  readonly rowNumbers: readonly number[];
  /** Where commas separate fields, the decimal mark is a point unless a value shows otherwise. */
  readonly usesCommas: boolean;
}

/** One way to read all of a column's distinct texts. */
interface Candidate {
  readonly type: SqlType;
  readonly options: ReadOptions;
  readonly values: readonly Datum[];
}

/** These are NULL among numbers, dates and booleans. Among text they are text. */
const MISSING = /^(|NA|N\/A|#N\/A|NULL|None|\\N|-)$/i;

export function inferTable(columns: readonly TextColumn[], options: ReadOptions, source: Source): Table {
  const surveys = columns.map(({ cells }) => {
    const texts = [...new Set(cells)].filter(
      (cell): cell is string => cell !== null && !MISSING.test(cell.trim()),
    );
    return { texts, candidates: candidatesFor(texts.map((text) => text.trim())) };
  });
  // A column that can be read only one way shows how the others were written.
  const evidence = surveys.flatMap(({ candidates }) =>
    candidates.length === 1 ? [candidates[0].options] : [],
  );
  const habits: ReadOptions = Object.assign(
    {},
    ...evidence,
    source.usesCommas ? { decimalMark: "point" } : {},
  );

  return tableOf(
    columns.map((column, index) => {
      const { texts, candidates } = surveys[index];
      const chosen = choose(candidates, [options, habits], (place) => {
        const row = source.rowNumbers[column.cells.indexOf(texts[place])];
        return `row ${row}, column \`${column.name}\`: "${texts[place]}"`;
      });
      if (!chosen) return columnOf(column.name, storeValues(VARCHAR, column.cells));
      const valueOfText = new Map<string | null, Datum>(
        texts.map((text, place) => [text, chosen.values[place]]),
      );
      const values = column.cells.map((cell) => valueOfText.get(cell) ?? null);
      return columnOf(column.name, storeValues(chosen.type, values));
    }),
  );
}

function choose(
  candidates: readonly Candidate[],
  preferences: readonly ReadOptions[],
  locate: (place: number) => string,
): Candidate | undefined {
  const [first, second] = candidates;
  if (!second) return first;
  const differing = first.values.findIndex((value, place) => !Object.is(value, second.values[place]));
  if (differing < 0) return first;

  const [name] = Object.keys(first.options) as (keyof ReadOptions)[];
  for (const preference of preferences) {
    const preferred = candidates.find(({ options }) => options[name] === preference[name]);
    if (preferred) return preferred;
  }
  const readings = candidates.map(({ type, values, options }) => ({
    meaning: formatDatum(values[differing], type),
    options,
  }));
  const choices = readings.map(({ meaning, options }) => `${meaning} (${name} ${options[name]})`);
  throw new AmbiguityError(`${locate(differing)} could mean ${choices.join(" or ")}`, readings);
}

function candidatesFor(texts: readonly string[]): Candidate[] {
  if (texts.length === 0) return [];
  if (texts.every((text) => /^(true|false)$/i.test(text))) return readAll(texts, BOOLEAN, {});
  const numbers = NUMBER_SPELLINGS.flatMap((spelling) => read(texts, spelling, numberType));
  if (numbers.length > 0) return numbers;
  return DATE_SPELLINGS.flatMap((spelling) => read(texts, spelling, timeType));
}

function read(
  texts: readonly string[],
  spelling: Spelling,
  typeOf: (texts: readonly string[]) => SqlType | undefined,
): Candidate[] {
  const normalized = mapAll(texts, spelling.normalize);
  const type = normalized && typeOf(normalized);
  return normalized && type ? readAll(normalized, type, spelling.options) : [];
}

function readAll(texts: readonly string[], type: SqlType, options: ReadOptions): Candidate[] {
  const values = mapAll(texts, (text) => parseDatum(text, type));
  return values ? [{ type, options, values }] : [];
}

/** Undefined as soon as one item gives undefined. */
function mapAll<T>(texts: readonly string[], convert: (text: string) => T | undefined): T[] | undefined {
  const results: T[] = [];
  for (const text of texts) {
    const result = convert(text);
    if (result === undefined) return undefined;
    results.push(result);
  }
  return results;
}

/** Spreadsheets add a midnight to plain dates. */
function timeType(texts: readonly string[]): SqlType {
  return texts.every((text) => /^.{10}( 00:00(:00(\.0+)?)?)?$/.test(text)) ? DATE : TIMESTAMP;
}

function significantDigits(text: string): string {
  return text.replace(/e.*|\D/gi, "").replace(/^0+|0+$/g, "");
}

/** BIGINT, else DOUBLE, else DECIMAL: the first that loses no digit. */
function numberType(texts: readonly string[]): SqlType | undefined {
  const isWhole = texts.every((text) => /^-?\d+$/.test(text));
  if (isWhole && texts.every((text) => text.length < 19 || asBigint(BigInt(text)) !== undefined))
    return BIGINT;
  const survives = (text: string) =>
    text.length <= 15 || significantDigits(text) === significantDigits(String(Number(text)));
  if (texts.some((text) => /[a-z]/i.test(text)) || (!isWhole && texts.every(survives))) return DOUBLE;

  let wholeDigits = 1;
  let scale = 0;
  for (const text of texts) {
    const [whole, fraction = ""] = text.replace("-", "").split(".");
    wholeDigits = Math.max(wholeDigits, whole.length);
    scale = Math.max(scale, fraction.length);
  }
  return wholeDigits + scale <= MAX_PRECISION ? decimal(wholeDigits + scale, scale) : undefined;
}
