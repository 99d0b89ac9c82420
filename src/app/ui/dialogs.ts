import { create } from "zustand";

export type OpenDialog =
  | {
      readonly kind:
        | "paste"
        | "pasteSql"
        | "generate"
        | "sample"
        | "recent"
        | "share"
        | "shareDraft"
        | "talk"
        | "film";
    }
  | ({ readonly kind: "import" } & Import);

export interface Import {
  readonly file: File;
  readonly credit?: string;
  /** Files that came with it, to be read in turn. */
  readonly waiting?: readonly File[];
  /** An earlier one of them has been opened, so this one belongs beside it. */
  readonly isFollowing?: boolean;
}

export const PASTED = "Pasted table";

/** `serial` makes a second file start afresh in a dialog that is already open. */
export const useDialog = create<{ dialog?: OpenDialog; serial: number }>(() => ({ serial: 0 }));

export function showDialog(dialog: OpenDialog | undefined): void {
  useDialog.setState(({ serial }) => ({ dialog, serial: serial + 1 }));
}

export function closeDialog(): void {
  showDialog(undefined);
}

export function openPastedTable(text: string): void {
  showDialog({ kind: "import", file: new File([text], PASTED) });
}
