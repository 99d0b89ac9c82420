/** Work on whole files and tables. Each job gets a worker of its own, so cancelling is ending it, which also frees its memory. */

import { transfer } from "comlink";
import { generateTable, type Recipe } from "../../io/generate.ts";
import type { ReadOptions } from "../../io/options.ts";
import { type Contents, checkFileSize, readContents } from "../../io/read.ts";
import { sampleTables } from "../../io/samples.ts";
import type { Saved } from "../../io/scenario/scenario.ts";
import { allColumnsOf } from "../../io/scenario/scenario.ts";
import { scenarioChunks } from "../../io/scenario/write.ts";
import type { SampleOptions } from "../../io/tpch/index.ts";
import { whyNot } from "../../table/cell.ts";
import { buffersOf } from "../../table/in-turns.ts";
import { type Column, lengthOf } from "../../table/table.ts";
import { QueryError } from "../../values/errors.ts";
import type { SqlType } from "../../values/types.ts";
import { plural } from "../../values/wording.ts";
import { retypeColumn, type SheetColumn } from "../cells/sheet.ts";
import type { Reply } from "./protocol.ts";
import { reply } from "./reply.ts";
import { serve } from "./serve.ts";

/** Nobody would mend more by hand. */
const MAX_BAD_CELLS = 10_000;

type OnProgress = (fraction: number) => void;

/** Hands the columns' buffers to the page instead of copying them. */
function done<T>(value: T, columns: readonly Column[] = []): Reply<T> {
  return transfer({ kind: "done", value }, buffersOf(columns));
}

const api = {
  read: (file: File, options: ReadOptions, onProgress: OnProgress) =>
    reply<Contents>(async () => {
      checkFileSize(file.size, file.name);
      const bytes = new Uint8Array(await file.arrayBuffer());
      const contents = await readContents(bytes, file.name, { ...options, onProgress });
      if (contents.kind === "table") return done(contents, contents.table.columns);
      return done(
        contents,
        allColumnsOf(contents.saved.scenario).map(({ column }) => column),
      );
    }),

  generate: (recipe: Recipe, onProgress: OnProgress) =>
    reply(() => {
      const table = generateTable(recipe, onProgress);
      return done(table, table.columns);
    }),

  sample: (options: SampleOptions) =>
    reply(async () => {
      const tables = await sampleTables("tpch", options);
      return done(
        tables,
        Object.values(tables).flatMap(({ columns }) => columns),
      );
    }),

  retype: (old: SheetColumn, type: SqlType) =>
    reply(() => {
      const [changed] = retypeColumn({ columns: [old], rowCount: lengthOf(old.column) }, 0, type).columns;
      if (changed.bad.size <= MAX_BAD_CELLS) return done(changed, [changed.column]);
      const [[row, text]] = changed.bad;
      throw new QueryError(
        "cast",
        `${plural(changed.bad.size, "cell")} would not fit. In row ${row}, ${whyNot(text, type)}`,
      );
    }),

  scenarioFile: (saved: Saved) =>
    reply(() => done(new Blob(Array.from(scenarioChunks(saved), (chunk) => new Blob([chunk]))))),
};

export type FileApi = typeof api;

serve(api);
