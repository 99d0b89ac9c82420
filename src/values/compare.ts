import type { Datum } from "./types.ts";

/** Orders two values of one type. NaN equals itself and is greatest; text goes by code point. */
export function compare(a: Datum, b: Datum): number {
  if (a === b) return 0;
  if (typeof a === "string") return compareText(a, b as string);
  if (a < b) return -1;
  if (a > b) return 1;
  return Number(Number.isNaN(a)) - Number(Number.isNaN(b));
}

export function equal(a: Datum, b: Datum): boolean {
  return a === b || (Number.isNaN(a) && Number.isNaN(b));
}

/** JavaScript's `<` compares UTF-16 units, which puts 😀 before ～. */
function compareText(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a.charCodeAt(index) === b.charCodeAt(index)) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}
