import { closeDialog } from "../ui/dialogs.ts";
import { TextDialog } from "../ui/TextDialog.tsx";
import { openSql } from "./commands.ts";

function open(text: string): void {
  closeDialog();
  void openSql(text);
}

export default function PasteSqlDialog() {
  return (
    <TextDialog title="Paste SQL" label="The SQL" action="Run it" wraps onText={open}>
      A query, a job, a dbt model or a bug report's script. It needs no table: its CASEs and filters run on
      rows that are made for them. It stays in your browser.
    </TextDialog>
  );
}
