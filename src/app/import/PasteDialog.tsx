import { openPastedTable } from "../ui/dialogs.ts";
import { TextDialog } from "../ui/TextDialog.tsx";

export default function PasteDialog() {
  return (
    <TextDialog title="Paste a table" label="The table's text" action="Preview" onText={openPastedTable}>
      Cells from a spreadsheet, CSV, JSON, or a result as psql, MySQL, Beeline, Spark, DuckDB or DataFusion
      prints it. Include the header.
    </TextDialog>
  );
}
