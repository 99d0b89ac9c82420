import type { Setup } from "../../lessons/tour/orders.ts";
import { buildTable } from "../../table/build.ts";
import { sheetsOf } from "../cells/sheet-of.ts";
import { FIRST_SCENARIO } from "../scenario.ts";
import { notify, useNotices } from "../ui/notices.ts";
import type { Work } from "../work/save-machine.ts";
import { currentWork, openWorkInstead } from "../work/work.ts";

const BANNER = "This is the figure from the tour. Your browser's Back returns there.";

let last: { readonly figureId: string; readonly left: Work } | undefined;

/** However many figures are opened in a row, the banner leads back to the reader's own work. */
export function openFigure({ columns, ...query }: Setup, step?: string): void {
  const current = currentWork();
  const left = last?.figureId === current.id && !current.isKept ? last.left : current;
  const scenario = { ...FIRST_SCENARIO, ...query, sheets: sheetsOf({ orders: buildTable(columns) }) };
  openWorkInstead({ title: "From the tour", scenario, step }, BANNER, { left });
  last = { figureId: currentWork().id, left };
}

export function dismissFigureBanner(): void {
  if (useNotices.getState().file?.text === BANNER) notify("file", undefined);
}
