/** The second hash table of a DISTINCT aggregate, which remembers the values that each group has had. */
import { arrayOf, type LoopArray, shown } from "../../trace/loops/arrays.ts";
import { act, guard, type Statement, type TurnRun } from "../../trace/loops/program.ts";
import { MARK, type Panel } from "../../trace/step.ts";
import type { KeyTable, Numbering } from "../key-table.ts";
import { drawnEntries, marking, placesIn, valuesAt } from "./pictures.ts";

/** Its panel, and the lines of the update loop that consult it. */
export function seenPairs(
  table: KeyTable,
  { groups: pairs, added: firstRows }: Numbering,
  input: LoopArray,
): { panel: Panel; lines: Statement[] } {
  const drawn = drawnEntries(table.size, pairs);
  const isNew = new Set(firstRows);
  const added = new Set(firstRows.map((row) => pairs[row]));
  const reread = marking(pairs, MARK.read);
  const markOf = (pair: number) => (added.has(pair) ? MARK.written : reread(pair));
  const keys = table.keys();
  const hasGroups = keys.length > 1;
  const strips = keys.map((key, index) =>
    valuesAt(hasGroups && index === 0 ? "group" : "value", key, drawn, markOf),
  );
  const panel: Panel = {
    id: "seen pairs",
    title: "Seen",
    subtitle: `a second hash table, of the values ${hasGroups ? "that each group has had" : "so far"}`,
    rows: drawn,
    rowsLabel: "entry",
    lines: strips,
  };
  const placeOf = placesIn(panel);
  const isSeen = (turn: TurnRun) => {
    turn.read(input);
    for (const strip of strips) turn.light(strip, placeOf(pairs[turn.i]));
    return !isNew.has(turn.i);
  };
  const add = act(`add that ${hasGroups ? "pair" : "value"} to seen`, (turn) => {
    const first = turn.write(arrayOf(strips[0], "seen", ...strips.slice(1)), placeOf(pairs[turn.i]));
    const value = shown(input.at(turn.i), input);
    return hasGroups ? `(${first}, ${value})` : value;
  });
  const wanted = hasGroups ? `(group[i], ${input.name}[i])` : `${input.name}[i]`;
  return { panel, lines: [guard(`seen has ${wanted}`, isSeen), add] };
}
