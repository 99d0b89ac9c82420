/** Numbers, dates and times as points on a line, so that one search serves them all. */

import { parseDatum } from "../../values/text-form.ts";
import { formatDate, NANOS_PER_SECOND, parseDate } from "../../values/time.ts";
import { type Datum, isNumeric, isTemporal, type SqlType, scaleOf } from "../../values/types.ts";

const DAY = 86_400;

export function isOnLine(type: SqlType): boolean {
  return isNumeric(type) || isTemporal(type);
}

/** Times are in seconds. */
export function positionOf(datum: Datum, type: SqlType): number {
  if (type.kind === "DATE") return Number(datum) * DAY;
  if (type.kind === "TIMESTAMP") return Number((datum as bigint) / NANOS_PER_SECOND);
  return Number(datum) / 10 ** scaleOf(type);
}

/** The nearest value of the type, if it has one there. */
export function datumAt(position: number, type: SqlType): Datum | undefined {
  if (!(Math.abs(position) < (isTemporal(type) ? 2e11 : 1e18))) return undefined;
  if (type.kind === "DATE") return parseDatum(formatDate(Math.round(position / DAY)), type);
  if (type.kind === "TIMESTAMP")
    return position < -6e10 ? undefined : BigInt(Math.round(position)) * NANOS_PER_SECOND;
  const places = type.kind === "DECIMAL" ? Math.min(type.scale, 6) : type.kind === "DOUBLE" ? 6 : 0;
  return parseDatum(position.toFixed(places).replace(/^-(?=[0.]+$)/, ""), type);
}

/** The distances between values that a person would write, the roundest first. */
export function stepsOf(type: SqlType): number[] {
  if (isTemporal(type)) return type.kind === "DATE" ? [DAY] : [DAY, 3600, 60, 1];
  const places = type.kind === "DECIMAL" ? type.scale : type.kind === "DOUBLE" ? 6 : 0;
  return [0, 1, 2, 4, 6].filter((each) => each <= places).map((each) => 10 ** -each);
}

/** The value itself is not among them. */
export function neighboursOf(datum: Datum, type: SqlType): Datum[] {
  if (typeof datum === "boolean") return [!datum];
  if (typeof datum === "string") return textNeighbours(datum);
  const position = positionOf(datum, type);
  // Beside 0.05, a step of 1 would leave every range that it could be a bound of.
  const steps = stepsOf(type).filter(
    (step, index, all) => isTemporal(type) || index === all.length - 1 || isMultiple(position, step),
  );
  return steps
    .slice(0, 3)
    .flatMap((step) => [step, -step].flatMap((offset) => datumAt(position + offset, type) ?? []));
}

function isMultiple(position: number, step: number): boolean {
  return Math.abs(position / step - Math.round(position / step)) < 1e-6;
}

function textNeighbours(text: string): string[] {
  const day = /^\d{4}-/.test(text) ? parseDate(text.slice(0, 10)) : undefined;
  if (day !== undefined) return [day + 1, day - 1].map((near) => formatDate(near) + text.slice(10));
  const [, head, digits] = /^(.*?)(\d{1,15})$/s.exec(text) ?? [];
  if (!digits) return [`${text}x`, text.slice(0, -1)];
  return [1, -1].map((step) => head + String(Math.abs(Number(digits) + step)).padStart(digits.length, "0"));
}

const MAX_DOUBLINGS = 42;

/**
 * The positions on either side of where `side` changes its sign, going out from `start` in whole steps.
 * `side` is undefined where there is no answer.
 */
export function crossing(
  start: number,
  step: number,
  side: (position: number) => number | undefined,
): number[] {
  const origin = Math.round(start / step);
  const signAt = (count: number) => side((origin + count) * step);
  const own = signAt(0);
  if (!own) return own === 0 ? [origin * step] : [];
  for (let reach = 1; reach < 2 ** MAX_DOUBLINGS; reach *= 2) {
    const beyond = [reach, -reach].find((count) => (signAt(count) ?? own) !== own);
    if (beyond === undefined) continue;
    let [near, far] = [Math.trunc(beyond / 2), beyond];
    while (Math.abs(far - near) > 1) {
      const middle = Math.trunc((near + far) / 2);
      if (signAt(middle) === own) near = middle;
      else far = middle;
    }
    return [far, near].map((count) => (origin + count) * step);
  }
  return [];
}
