/** What a script computes with: literals, lists, and the objects that modules make. */
export type Value = null | boolean | string | Numeral | readonly Value[] | object;

/** A number as it was written, so that neither a 64-bit integer nor a decimal loses a digit. */
export class Numeral {
  readonly text: string;

  constructor(number: string | number | bigint) {
    this.text = String(number);
  }

  toString(): string {
    return this.text;
  }
}

export function isValueList(value: Value | undefined): value is readonly Value[] {
  return Array.isArray(value);
}

/** The items, or none if the value is no list. */
export function listIn(value: Value | undefined): readonly Value[] {
  return isValueList(value) ? value : [];
}

export function isLabObject(value: Value | undefined): value is object {
  return typeof value === "object" && value !== null && !isValueList(value) && !(value instanceof Numeral);
}

/** The value as a script would write it. */
export function printValue(
  value: Value,
  printObject: (object: object) => string = () => "an object",
): string {
  if (isValueList(value)) return `[${value.map((item) => printValue(item, printObject)).join(", ")}]`;
  if (typeof value === "string") return JSON.stringify(value);
  return isLabObject(value) ? printObject(value) : String(value);
}
