import { lazy } from "react";
import { Boundary } from "../ui/Boundary.tsx";
import { type OpenDialog, useDialog } from "../ui/dialogs.ts";

const ImportDialog = lazy(() => import("../import/ImportDialog.tsx"));
const DIALOGS = {
  paste: lazy(() => import("../import/PasteDialog.tsx")),
  pasteSql: lazy(() => import("../pasted/PasteSqlDialog.tsx")),
  generate: lazy(() => import("../import/GenerateDialog.tsx")),
  sample: lazy(() => import("../import/SampleDialog.tsx")),
  recent: lazy(() => import("../work/RecentDialog.tsx")),
  share: lazy(() => import("../share/ShareDialog.tsx")),
  shareDraft: lazy(() => import("../lessons/ShareDraftDialog.tsx")),
  film: lazy(() => import("../share/FilmDialog.tsx")),
  talk: lazy(() => import("../present/TalkDialog.tsx")),
};

export function Dialogs() {
  const { dialog, serial } = useDialog();
  return (
    dialog && (
      <Boundary key={serial} name="the dialog">
        <Dialog dialog={dialog} />
      </Boundary>
    )
  );
}

function Dialog({ dialog }: { readonly dialog: OpenDialog }) {
  if (dialog.kind === "import") return <ImportDialog {...dialog} />;
  const View = DIALOGS[dialog.kind];
  return <View />;
}
