import { type Column, encodingOf, type SelectorKind } from "../../table/table.ts";
import { isList } from "../../values/types.ts";

/** The selectors that can read a text column, its default first. Other columns have no choice. */
export function selectorsFor(column: Column): readonly SelectorKind[] {
  if (column.type.kind !== "VARCHAR") return [];
  if (isList(column.type)) return ["multi-value", "object"];
  return encodingOf(column) === "flat"
    ? ["object", "dictionary", "multi-value"]
    : ["dictionary", "multi-value", "object"];
}

export function selectorKindOf(column: Column): SelectorKind | "value" {
  const possible = selectorsFor(column);
  if (possible.length === 0) return column.type.kind === "DECIMAL" ? "object" : "value";
  return possible.find((kind) => kind === column.selector) ?? possible[0];
}
