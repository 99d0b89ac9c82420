/** Every way out, as a download. */

import { guardedNote } from "../../io/csv/write-csv.ts";
import { traceMarkdown } from "../../io/export/markdown.ts";
import type { Excerpt } from "../../io/export/repro.ts";
import { drawStill, type View } from "../../io/export/still.ts";
import { stepSvg } from "../../io/export/svg.ts";
import { sliceSheet } from "../../io/scenario/one-batch.ts";
import { tablesOfScenario } from "../../io/scenario/tables.ts";
import { formatCount } from "../../values/wording.ts";
import { currentScannedBatch } from "../run/moves.ts";
import { requestOf } from "../run/runs.ts";
import { download } from "../ui/download.ts";
import { notify } from "../ui/notices.ts";
import { type OnScreen, useScreen } from "../ui/on-screen.ts";
import { currentSaved } from "../work/work.ts";
import { withBanner } from "../worker/background.ts";
import { worker } from "../worker/client.ts";
import type { ReproFormat, ResultFormat } from "../worker/files-api.ts";
import { replayOf, sourceOf } from "./origin.ts";
import { loadFonts, painterOf } from "./paint.ts";

/** A repro is for people to read. A longer table gives the current batch. */
const MAX_REPRO_ROWS = 1000;
/** Pixels per SVG unit, so that the picture stays sharp on a projector. */
const PNG_SCALE = 2;
/** A canvas can be no taller. */
const MAX_PNG_HEIGHT = 16_384;

export async function saveResult(format: ResultFormat, isVerbatim = false): Promise<void> {
  const file = await withBanner("Writing the result", (signal) => {
    signal.addEventListener("abort", () => worker.cancelExport());
    return worker.resultFile(format, isVerbatim);
  });
  download(`result.${format}`, file?.blob);
  if (file?.guardedCount)
    notify("job", {
      tone: "info",
      text: guardedNote(file.guardedCount),
      action: { label: "Save the exact text", run: () => void saveResult(format, true) },
    });
}

export async function saveRepro(format: ReproFormat): Promise<void> {
  const { scenario } = currentSaved();
  const { batchSize } = scenario;
  const scanned = currentScannedBatch();
  const excerpts: Excerpt[] = [];
  const sheets = scenario.sheets.map((sheet) => {
    if (sheet.rowCount <= Math.max(MAX_REPRO_ROWS, batchSize)) return sheet;
    const firstRow = scanned?.table === sheet.name ? scanned.batch * batchSize : 0;
    const part = sliceSheet(sheet, firstRow, batchSize);
    const table = scenario.sheets.length > 1 ? sheet.name : undefined;
    excerpts.push({ table, firstRow, rowCount: part.rowCount, tableRows: sheet.rowCount });
    return part;
  });
  const tables = tablesOfScenario({ ...scenario, sheets });
  const text = await withBanner("Writing the repro", () =>
    worker.repro(format, tables, requestOf(scenario), excerpts),
  );
  download(`repro.${format}`, text);
  if (excerpts.length > 0 && text !== undefined)
    notify("job", {
      tone: "info",
      text: `Of a table with over ${formatCount(MAX_REPRO_ROWS)} rows, the repro holds the current batch alone.`,
    });
}

function viewOf({ origin, steps, index, plan }: OnScreen): View {
  const { framing, moment } = useScreen.getState();
  const { turn, folded } = moment?.step === steps[index] ? moment : {};
  return { ...framing, turn, folded, plan, replay: replayOf(origin) };
}

export function saveSvg(stage: OnScreen): void {
  download(`step-${stage.index + 1}.svg`, stepSvg(stage.steps[stage.index], viewOf(stage)), "image/svg+xml");
}

export async function savePng(stage: OnScreen): Promise<void> {
  const still = drawStill(stage.steps[stage.index], viewOf(stage));
  await loadFonts(document.fonts, [still]);
  const scale = Math.min(PNG_SCALE, MAX_PNG_HEIGHT / still.height);
  const canvas = new OffscreenCanvas(still.width * scale, still.height * scale);
  painterOf(canvas)(still);
  download(`step-${stage.index + 1}.png`, await canvas.convertToBlob(), "image/png");
}

export function saveMarkdown({ origin, steps }: OnScreen): void {
  download("trace.md", traceMarkdown({ steps, replay: replayOf(origin) }, sourceOf(origin)), "text/markdown");
}

export function saveTraceJson({ origin, steps, index }: OnScreen): void {
  const source =
    origin.kind === "lab"
      ? { lab: origin.lab }
      : { ...requestOf(origin.scenario), pipeline: origin.pipeline, batch: origin.batch };
  download(
    "trace.json",
    JSON.stringify({ ...source, firstRow: steps[index].firstRow, steps }),
    "application/json",
  );
}
