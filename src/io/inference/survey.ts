/** The first look at a column: its type if that is plain, or else the ways in which it can be read. */

import { whyNot } from "../../table/cell.ts";
import { distinctTexts, storeText } from "../../table/store-text.ts";
import { cellText } from "../../table/text-cells.ts";
import type { Vector } from "../../table/vector.ts";
import { QueryError } from "../../values/errors.ts";
import { parseType } from "../../values/parse-type.ts";
import {
  decimal,
  isList,
  isNumeric,
  isTemporal,
  MAX_PRECISION,
  type SqlType,
  typeName,
} from "../../values/types.ts";
import { listOf, shorten } from "../../values/wording.ts";
import type { ReadOptions } from "../options.ts";
import { currencyOf, isFormatted } from "./amounts.ts";
import { type Candidate, candidatesFor, candidatesOfType, type Wanted } from "./candidates.ts";
import { isMissing, looksTyped } from "./cell-kinds.ts";
import { codesIn } from "./codes.ts";
import type { IsMissing } from "./missing-cells.ts";
import { readPlainDoubles, readPlainIntegers } from "./plain-numbers.ts";
import { readPlainTimes } from "./plain-times.ts";
import { type Context, findCell, offerType, placeOf, type TextColumn } from "./text-column.ts";

interface Distinct {
  readonly column: TextColumn;
  /** Without the markers for NULL. */
  readonly texts: readonly string[];
  /** Each row has a code, and each code a place in `texts`, or -1 for a marker. */
  readonly codes: Int32Array;
  readonly places: readonly number[];
}

/** A column's distinct texts, and the ways to read them all. */
export interface Unsettled extends Distinct {
  readonly kind: "unsettled";
  readonly candidates: readonly Candidate[];
  /** The user or the file named the type. */
  readonly isChosen: boolean;
}

/** `shows` is how the column proves that the file is written. */
export type Survey = ({ readonly kind: "settled"; readonly vector: Vector } | Unsettled) & {
  readonly shows?: ReadOptions;
};

const SAMPLE_TEXTS = 100;
const OPENING_ROWS = 10;

export function survey(column: TextColumn, context: Context): Survey {
  const wanted = wantedType(column.name, context.options) ?? column.type;
  if (wanted) return surveyAs(column, wanted, context);
  const first = findCell(column, context.source, (text) => !isMissing(text));
  const [opening] = first ? candidatesFor([first.text.trim()]) : [];
  if (column.holds === "strings" && !(opening && isTemporal(opening.type))) return asText(column);
  if (!opening) {
    if (first && (isAmount(first.text) || opensMostlyTyped(column, context)))
      explainText(column, distinctIn(column, isMissing).texts, context);
    return asText(column);
  }

  const markers = new Set<string>();
  const isMarker = (text: string) => isMissing(text) && Boolean(markers.add(text.trim()));
  const found =
    surveyPlain(column, opening.type, isMarker, context) ?? surveyTexts(column, isMarker, context);
  if (!found) return asText(column);
  const named = [...markers].filter(Boolean).map((text) => `"${text}"`);
  if (named.length > 0) context.notes.add(`In \`${column.name}\`, ${listOf(named)} became NULL.`);
  return found;
}

function wantedType(name: string, { types = {} }: ReadOptions): Wanted | undefined {
  if (!Object.hasOwn(types, name)) return undefined;
  return /^\s*decimal\s*$/i.test(types[name]) ? "DECIMAL" : parseType(types[name]);
}

function settled(vector: Vector | undefined): Survey | undefined {
  return vector && { kind: "settled", vector };
}

function unsettled(distinct: Distinct, candidates: readonly Candidate[], isChosen: boolean): Survey {
  const shows = candidates.length === 1 ? candidates[0].options : undefined;
  return { kind: "unsettled", ...distinct, candidates, isChosen, shows };
}

function asText({ cells }: TextColumn): Survey {
  return { kind: "settled", vector: storeText(cells) };
}

function distinctIn(column: TextColumn, isMarker: IsMissing): Distinct {
  const { texts: all, codes } = distinctTexts(column.cells);
  const texts: string[] = [];
  const places = all.map((text) => (isMarker(text) ? -1 : texts.push(text) - 1));
  return { column, texts, codes, places };
}

function trimmed(texts: readonly string[]): string[] {
  return texts.map((text) => text.trim());
}

function surveyPlain(
  { cells }: TextColumn,
  type: SqlType,
  isMarker: IsMissing,
  { source: { usesCommas }, options }: Context,
): Survey | undefined {
  if (isTemporal(type)) return settled(readPlainTimes(cells, isMarker));
  const integers = readPlainIntegers(cells, isMarker);
  if (integers) return settled(integers);
  const doubles = readPlainDoubles(cells, isMarker);
  if (doubles?.provesPoint)
    return { kind: "settled", vector: doubles.vector, shows: { decimalMark: "point" } };
  return usesCommas && options.decimalMark !== "comma" ? settled(doubles?.vector) : undefined;
}

/** Undefined, after a note, if the column is text after all. */
function surveyTexts(column: TextColumn, isMarker: IsMissing, context: Context): Survey | undefined {
  const distinct = distinctIn(column, isMarker);
  const { texts } = distinct;
  const candidates = candidatesFor(trimmed(texts));
  if (candidates.length === 0) {
    explainText(column, texts, context);
    return undefined;
  }
  const expectsPoint = context.source.usesCommas && context.options.decimalMark !== "comma";
  const codes = column.holds === "numbers" ? undefined : codesIn(trimmed(texts), expectsPoint);
  if (!codes) return unsettled(distinct, candidates, false);
  context.notes.add(
    `\`${column.name}\` was read as text, because it seems to hold ${codes}.`,
    offerType(column, typeName(candidates[0].type)),
  );
  return undefined;
}

function surveyAs(column: TextColumn, wanted: Wanted, context: Context): Survey {
  const type = wanted === "DECIMAL" ? decimal(MAX_PRECISION, 0) : wanted;
  if (type.kind === "VARCHAR" && !isList(type)) return asText(column);
  const distinct = distinctIn(column, isMissing);
  const { texts } = distinct;
  const currencies = isNumeric(type) ? currenciesIn(texts) : [];
  if (currencies.length > 1)
    throw new QueryError(
      "cast",
      `\`${column.name}\` mixes ${listOf(currencies)}, which numbers would not tell apart`,
    );
  const candidates = candidatesOfType(trimmed(texts), wanted);
  if (candidates.length > 0) return unsettled(distinct, candidates, true);
  const misfit = texts.find((text) => candidatesOfType([text.trim()], wanted).length === 0);
  if (misfit !== undefined)
    throw new QueryError("cast", `${placeOf(misfit, column, context.source)}: ${whyNot(misfit, type)}`);
  throw new QueryError("cast", `the values of \`${column.name}\` are not all written the same way`);
}

function currenciesIn(texts: readonly string[]): string[] {
  return [...new Set(texts.flatMap((text) => currencyOf(text) ?? []))];
}

function fitDecimal(texts: readonly string[]): boolean {
  return currenciesIn(texts).length <= 1 && candidatesOfType(trimmed(texts), "DECIMAL").length > 0;
}

function isAmount(text: string): boolean {
  return isFormatted(text.trim()) && fitDecimal([text]);
}

function opensMostlyTyped({ cells }: TextColumn, { source }: Context): boolean {
  const length = Math.min(source.rowCount, OPENING_ROWS);
  return isMostlyTyped(
    Array.from({ length }, (_, row) => cellText(cells, row) ?? "").filter((text) => !isMissing(text)),
  );
}

function isMostlyTyped(texts: readonly string[]): boolean {
  return texts.filter(looksTyped).length > texts.length / 2;
}

/** A column that is nearly all numbers or dates should say what made it text. */
function explainText(column: TextColumn, texts: readonly string[], { source, notes }: Context): void {
  const subject = `\`${column.name}\` was read as text, because`;
  const amount = texts.find((text) => isFormatted(text.trim()));
  if (amount !== undefined && fitDecimal(texts)) {
    notes.add(`${subject} of the formatting in "${amount.trim()}".`, offerType(column, "DECIMAL"));
    return;
  }
  if (!isMostlyTyped(texts.slice(0, SAMPLE_TEXTS))) return;
  const odd = texts.find((text) => !looksTyped(text));
  const cell = odd === undefined ? undefined : findCell(column, source, (text) => text === odd);
  if (cell) notes.add(`${subject} of "${shorten(cell.text, 40)}" in ${cell.place}.`);
  else notes.add(`${subject} no one type holds all its values as they are written.`);
}
