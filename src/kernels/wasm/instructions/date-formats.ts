/** A date's format, when it is a constant. Each field's texts are listed once, by its definition, and then looked up. */
import type { Rules } from "../../../dialects/rules.ts";
import { derivedFrom } from "../../../table/derived.ts";
import { encodeText, hasUtf8Form, utf8Dictionary } from "../../../table/dictionary.ts";
import type { Field, Part } from "../../../values/date-fields.ts";
import { type Piece, piecesOf } from "../../../values/date-patterns.ts";
import { attempt, QueryError } from "../../../values/errors.ts";
import { call, type Node } from "../../compiler/ir.ts";
import { type Builder, i32 } from "../code.ts";
import { numberAt } from "../named.ts";
import { least } from "../routines/numbers.ts";
import { spanBetween } from "../spans.ts";
import type { Entries, Entry } from "./entry.ts";
import { joined, MOST_JOINED } from "./joins.ts";
import { FIELDS, remainder } from "./times.ts";

/** What a field's text depends on: a number below `count`. */
interface Dial {
  readonly count: number;
  readonly read: (time: Node) => Node;
  /** Sets a calendar to some time that has the number. */
  readonly turn: (calendar: Date, number: number) => void;
}

function dial(name: string, count: number, turn: Dial["turn"]): Dial {
  return { count, turn, read: FIELDS.get(name) as Dial["read"] };
}

/** A leap year that starts on a Sunday. */
const NEW_YEAR = Date.UTC(2012, 0, 1);
const YEARS = dial("year", 10_000, (calendar, year) => calendar.setUTCFullYear(year));
const HOURS = dial("hour", 24, (calendar, hour) => calendar.setUTCHours(hour));

const DIALS: Partial<Record<Part, Dial>> = {
  year: YEARS,
  shortYear: { ...YEARS, count: 100, read: (time) => remainder(YEARS.read(time), 100) },
  month: dial("month", 13, (calendar, month) => calendar.setUTCMonth(month - 1)),
  day: dial("day", 32, (calendar, day) => calendar.setUTCDate(day)),
  dayOfYear: dial("doy", 367, (calendar, day) => calendar.setUTCDate(day)),
  weekday: dial("dow", 7, (calendar, day) => calendar.setUTCDate(day + 1)),
  hour: HOURS,
  clockHour: HOURS,
  half: HOURS,
  minute: dial("minute", 60, (calendar, minute) => calendar.setUTCMinutes(minute)),
  second: dial("second", 60, (calendar, second) => calendar.setUTCSeconds(second)),
};

function dialOf({ part }: Field): Dial | undefined {
  return part && DIALS[part];
}

function textsOf(field: Field) {
  const { count, turn } = dialOf(field) as Dial;
  const texts = Array.from({ length: count }, (_, number) => {
    const calendar = new Date(NEW_YEAR);
    turn(calendar, number);
    return field.write(calendar);
  });
  return utf8Dictionary(texts, false);
}

function nodeOf(piece: Piece, time: Node, guard: Node): Node {
  if (typeof piece === "string") return { kind: "data", type: "text", array: encodeText(piece) };
  const { count, read } = dialOf(piece) as Dial;
  const scalar: Builder = (number, bytes, offsets) => {
    // Under a NULL the number may be anything.
    const entry = least(i32.and(number, 0xffff), count - 1);
    const startOf = (next: number) => i32.add(bytes, numberAt(offsets, i32.add(entry, next)));
    return spanBetween(startOf(0), startOf(1));
  };
  const { bytes, offsets } = derivedFrom(piece, textsOf);
  const tables = [bytes, offsets].map((array): Node => ({ kind: "data", type: "i32", array }));
  return call("text", { name: `one of ${count} texts`, scalar }, [read(time), ...tables], guard);
}

function formatting(language: Rules["datePatterns"]): Entry {
  return (_lane, _operation, pattern) => {
    const pieces = pattern && hasUtf8Form(pattern) ? attempt(() => piecesOf(pattern, language)) : [];
    if (pieces instanceof QueryError || pieces.length === 0 || pieces.length > MOST_JOINED) return undefined;
    if (!pieces.every((piece) => typeof piece === "string" || dialOf(piece))) return undefined;
    return {
      compose: ([time], guard) =>
        joined(
          pieces.map((piece) => nodeOf(piece, time, guard)),
          guard,
        ),
    };
  };
}

const LANGUAGES = ["percent", "java", "javaWithWeeks", "template"] as const;

export const DATE_FORMATS: Entries = {
  ...Object.fromEntries(LANGUAGES.map((language) => [`date_format ${language}`, formatting(language)])),
  "strftime percent": formatting("percent"),
};
