import { QueryError } from "../errors.ts";
import type { ScalarFunction } from "../operation.ts";
import { calendarOfDate, calendarOfTimestamp, dateOf } from "../time.ts";
import { DATE, INT, type SqlType, TIMESTAMP, VARCHAR } from "../types.ts";

type Field = (calendar: Date) => number;

function dayOfYear(calendar: Date): number {
  const year = calendar.getUTCFullYear();
  const today = dateOf(year, calendar.getUTCMonth() + 1, calendar.getUTCDate());
  return Number(today) - Number(dateOf(year, 1, 1)) + 1;
}

const FIELDS = new Map<string, Field>([
  ["year", (calendar) => calendar.getUTCFullYear()],
  ["quarter", (calendar) => Math.floor(calendar.getUTCMonth() / 3) + 1],
  ["month", (calendar) => calendar.getUTCMonth() + 1],
  ["day", (calendar) => calendar.getUTCDate()],
  ["doy", dayOfYear],
  ["dow", (calendar) => calendar.getUTCDay()],
  ["hour", (calendar) => calendar.getUTCHours()],
  ["minute", (calendar) => calendar.getUTCMinutes()],
  ["second", (calendar) => calendar.getUTCSeconds()],
]);

const FIELD_NAMES = [...FIELDS.keys()].join(", ").toUpperCase();

function temporalParam(type: SqlType): SqlType | undefined {
  if (type.kind === "DATE" || type.kind === "NULL") return DATE;
  return type.kind === "TIMESTAMP" || type.kind === "VARCHAR" ? TIMESTAMP : undefined;
}

function calendarOf(time: number | bigint): Date {
  return typeof time === "number" ? calendarOfDate(time) : calendarOfTimestamp(time);
}

/** `year(d)` and its kin, as Hive spells them. */
function shorthand(name: string, field: Field): ScalarFunction {
  return {
    name,
    signature: `${name}(date or timestamp)`,
    summary: `Short for EXTRACT(${name.toUpperCase()} FROM …).`,
    example: `${name}(TIMESTAMP '2024-02-29 13:45:10')`,
    resolve: ({ types }) => {
      const param = types.length === 1 ? temporalParam(types[0]) : undefined;
      return (
        param && { params: [param], returns: INT, apply: (time: number | bigint) => field(calendarOf(time)) }
      );
    },
  };
}

export const DATETIME: readonly ScalarFunction[] = [
  {
    name: "date_part",
    aliases: ["extract"],
    signature: "EXTRACT(field FROM time), or date_part('field', time)",
    summary: `One field of a date or timestamp: ${FIELD_NAMES}. DOW counts from Sunday, 0.`,
    example: "EXTRACT(DOW FROM DATE '2024-02-29')",
    resolve: ({ types, literals: [name] }) => {
      const param = types.length === 2 ? temporalParam(types[1]) : undefined;
      if (!param || typeof name !== "string") return undefined;
      const field = FIELDS.get(name.toLowerCase());
      if (!field) throw new QueryError("argument", `no field \`${name}\`; the fields are ${FIELD_NAMES}`);
      const apply = (_: string, time: number | bigint) => field(calendarOf(time));
      return { params: [VARCHAR, param], returns: INT, apply };
    },
  },
  ...[...FIELDS]
    .filter(([name]) => name !== "doy" && name !== "dow")
    .map(([name, field]) => shorthand(name, field)),
];
