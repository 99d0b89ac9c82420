/** A multi-value cell. Its text form, which is also how it is stored, is a JSON array. */

export type List = readonly (string | null)[];

export function formatList(list: List): string {
  return JSON.stringify(list);
}

export function parseList(text: string): List {
  return JSON.parse(text);
}
