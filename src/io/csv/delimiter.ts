/** What separates the fields. A character counts only if it cuts the table's first row, and not just values below. */
import type { Notes, Offer } from "../notes.ts";
import { NO_DELIMITER, type TextFormat } from "../options.ts";
import { textBetween } from "../utf8.ts";
import { findTop, roleOf } from "./header.ts";
import { isBlank, sampleRows, usualWidth } from "./sample.ts";
import { HIVE_DELIMITER, type TextRow } from "./split-rows.ts";

const OPENING_BYTES = 2 ** 16;

/** In order of preference. */
const NAMES: Readonly<Record<string, string>> = {
  "\t": "tabs",
  ",": "commas",
  ";": "semicolons",
  "|": "bars",
};

interface Trial {
  readonly delimiter: string;
  /** From the table's first row on. */
  readonly rows: readonly TextRow[];
  /** How many rows are as wide as the first. None if the first is not cut. */
  readonly evenRows: number;
}

export function findDelimiter(bytes: Uint8Array, format: TextFormat | undefined, notes: Notes): string {
  if (/^\s*[^\r\n]*/.exec(textBetween(bytes, 0, OPENING_BYTES))?.[0].includes(HIVE_DELIMITER))
    return HIVE_DELIMITER;
  const trials = Object.keys(NAMES).map((delimiter) => tryDelimiter(bytes, delimiter));
  const [tabs, commas] = trials;
  const possible = format !== "tsv" ? trials : tabs.evenRows > 0 ? [tabs] : trials.filter(isUnmistakable);
  const maxEvenRows = Math.max(0, ...possible.map(({ evenRows }) => evenRows));
  if (maxEvenRows === 0) return withoutCut(trials, notes);

  const best = possible.filter(({ evenRows }) => evenRows === maxEvenRows);
  const isPlain = (trial: Trial) => {
    if (trial !== commas) return true;
    // Half of Europe saves a .csv with semicolons, but nobody with bars.
    const rivals = best.filter(
      ({ delimiter }) => delimiter === ";" || (delimiter === "|" && format !== "csv"),
    );
    return rivals.length === 0 || !isPunctuation(commas.rows);
  };
  const chosen = best.find(isPlain) ?? best[0];
  const others = best.filter((trial) => trial !== chosen);
  if (others.length > 0)
    notes.add(`The rows were split at ${NAMES[chosen.delimiter]}.`, ...others.map(offerSplit));
  return chosen.delimiter;
}

function tryDelimiter(bytes: Uint8Array, delimiter: string): Trial {
  const sample = sampleRows(bytes, delimiter);
  const rows = sample.slice(findTop(sample, delimiter === "\t")).filter((row) => !isBlank(row));
  const width = rows[0]?.length ?? 0;
  return { delimiter, rows, evenRows: width > 1 ? rows.filter((row) => row.length === width).length : 0 };
}

/** A .tsv file without tabs is one column, unless another cut gives columns of numbers or dates. */
function isUnmistakable({ delimiter, rows, evenRows }: Trial): boolean {
  if (evenRows === 0) return false;
  const role = roleOf(rows);
  return role === "names" || (role === "data" && !(delimiter === "," && isPunctuation(rows)));
}

/** Whether the commas of the last row are all decimal marks, or pauses as in "Smith, John". */
function isPunctuation(rows: readonly TextRow[]): boolean {
  const row = rows[rows.length - 1];
  const isMark = (before: string | null, after: string | null) => /\d,\d|, /.test(`${before},${after}`);
  return row.slice(1).every((cell, place) => isMark(row[place], cell));
}

/** Nothing cuts the first row, so there is one column. */
function withoutCut(trials: readonly Trial[], notes: Notes): string {
  const cutting = trials.filter(({ rows }) => rows.length > 1 && usualWidth(rows) > 1);
  if (cutting.length > 0)
    notes.add(
      `Each line was read as one value, though most hold ${NAMES[cutting[0].delimiter]}.`,
      ...cutting.map(offerSplit),
    );
  return NO_DELIMITER;
}

function offerSplit({ delimiter }: Trial): Offer {
  return { action: `split at ${NAMES[delimiter]}`, options: { delimiter } };
}
