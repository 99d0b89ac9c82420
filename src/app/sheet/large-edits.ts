/** Grid edits that visit every cell. On a large table they leave the page, or are refused, so that it never freezes. */

import { transfer } from "comlink";
import { buffersOf, copyColumn } from "../../table/in-turns.ts";
import type { SqlType } from "../../values/types.ts";
import { formatCount } from "../../values/wording.ts";
import { retypeColumn, type SheetColumn } from "../cells/sheet.ts";
import type { Range } from "../cells/typing.ts";
import { activeSheet } from "../store.ts";
import { notify } from "../ui/notices.ts";
import { Task } from "../worker/task.ts";

const MAX_CELLS = 200_000;

/** Says so and returns true if the range is too large to change or copy cell by cell. */
export function refusesRange({ top, bottom, left, right }: Range): boolean {
  if ((bottom - top + 1) * (right - left + 1) <= MAX_CELLS) return false;
  const text = `The grid changes or copies up to ${formatCount(MAX_CELLS)} cells at once. For more, use SQL and export the result.`;
  notify("job", { tone: "error", text, help: { subject: "table", kind: "limit" } });
  return true;
}

/** The column as another type. Undefined if that was cancelled or refused, or the column was changed meanwhile. */
export async function retyped(index: number, type: SqlType): Promise<SheetColumn | undefined> {
  const sheet = activeSheet();
  if (sheet.rowCount <= MAX_CELLS / 4) return retypeColumn(sheet, index, type).columns[index];
  const { inBackground, withBanner } = await import("../worker/background.ts");
  const old = sheet.columns[index];
  const changed = await withBanner(`Changing the type of \`${old.column.name}\``, async (signal) => {
    const copy = await new Task().run(copyColumn(old.column));
    if (copy.kind !== "done" || signal.aborted) return { kind: "cancelled" };
    const handed = transfer({ ...old, column: copy.value }, buffersOf([copy.value]));
    return inBackground((api) => api.retype(handed, type), signal);
  });
  if (activeSheet().columns[index] === old) return changed;
  notify("job", {
    tone: "error",
    text: `\`${old.column.name}\` was edited meanwhile, so it keeps its type.`,
  });
  return undefined;
}
