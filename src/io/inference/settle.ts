/** Picks one of a column's readings, and says so wherever a person might have picked another. */
import { takeValues } from "../../table/take.ts";
import type { Vector } from "../../table/vector.ts";
import { formatDatum } from "../../values/text-form.ts";
import { isNumeric } from "../../values/types.ts";
import type { Offer } from "../notes.ts";
import { AmbiguityError, type ReadOptions } from "../options.ts";
import { isFormatted } from "./amounts.ts";
import type { Candidate } from "./candidates.ts";
import type { Unsettled } from "./survey.ts";
import { type Context, offerType, placeOf, type TextColumn } from "./text-column.ts";

/** Such as 101,102 or 1.234.567, which might as well be a list or a version. */
const GROUPS_ONLY = /^\s*\d{1,3}([,.])\d{3}(\1\d{3})*\s*$/;

/** What the file's columns show of how it is written. */
type FindHabits = () => readonly ReadOptions[];

export function settle(found: Unsettled, findHabits: FindHabits, context: Context): Vector {
  const { type, values } = choose(found, findHabits, context);
  const items = found.places.map((place) => (place < 0 ? null : values[place]));
  return takeValues(type, [...items, null], found.codes);
}

function meaningIn({ type, values }: Candidate, place: number): string {
  return formatDatum(values[place], type);
}

function choose(found: Unsettled, findHabits: FindHabits, context: Context): Candidate {
  const { column, texts, candidates, isChosen } = found;
  const [first, second = first] = candidates;
  const place = first.values.findIndex(
    (value, at) => value !== second.values[at] && meaningIn(first, at) !== meaningIn(second, at),
  );
  const option = first.options.dateOrder ? "dateOrder" : "decimalMark";
  const asked = candidates.find(({ options }) => options[option] === context.options[option]);
  if (place < 0 || asked) {
    noteReading(column, found, asked ?? first, context);
    return asked ?? first;
  }

  const text = texts[place];
  const shown = new Set(findHabits().flatMap((habit) => habit[option] ?? []));
  if (shown.size === 0 && option === "decimalMark" && context.source.usesCommas) shown.add("point");
  const usual = candidates.find(({ options }) => shown.size === 1 && options[option] === [...shown][0]);
  if (!usual) {
    const readings = candidates.map((candidate) => ({
      meaning: meaningIn(candidate, place),
      options: candidate.options,
    }));
    const choices = readings.map(({ meaning, options }) => `${meaning} (${options[option]})`);
    throw new AmbiguityError(
      `${placeOf(text, column, context.source)}: "${text}" could mean ${choices.join(" or ")}`,
      [...readings, { meaning: text, options: offerType(column, "VARCHAR").options }],
    );
  }

  const other = usual === first ? second : first;
  const offers: Offer[] = [{ action: `read it as ${meaningIn(other, place)}`, options: other.options }];
  if (!isChosen) offers.push(offerType(column, "VARCHAR"));
  const isAsWritten = Number(text) === Number(meaningIn(usual, place));
  if (!isAsWritten) context.notes.add(readAs(column, text, meaningIn(usual, place)), ...offers);
  return usual;
}

/** No other number is in question, but the marks that were dropped might have meant something. */
function noteReading(
  column: TextColumn,
  { texts, isChosen }: Unsettled,
  chosen: Candidate,
  context: Context,
) {
  if (!isNumeric(chosen.type)) return;
  const note = (place: number) => readAs(column, texts[place], meaningIn(chosen, place));
  if (isChosen) {
    const place = texts.findIndex((text) => isFormatted(text.trim()));
    if (place >= 0) context.notes.add(note(place));
    return;
  }
  if (context.options.decimalMark) return;
  const isWhole = chosen.type.kind === "BIGINT";
  const hasForeignCommas = context.source.usesCommas && chosen.options.decimalMark === "comma";
  const place = texts.findIndex((text) =>
    isWhole ? GROUPS_ONLY.test(text) : hasForeignCommas && text.includes(","),
  );
  if (place >= 0) context.notes.add(note(place), offerType(column, "VARCHAR"));
}

function readAs({ name }: TextColumn, text: string, meaning: string): string {
  return `In \`${name}\`, "${text.trim()}" was read as ${meaning}.`;
}
