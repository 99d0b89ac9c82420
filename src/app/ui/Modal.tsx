import { X } from "lucide-react";
import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { closeDialog } from "./dialogs.ts";
import { IconButton } from "./IconButton.tsx";
import "./dialogs.css";

interface Props {
  readonly title: string;
  readonly isWide?: boolean;
  readonly children: ReactNode;
}

/** The browser's own dialog, which traps the focus and gives it back. */
export function Modal({ title, isWide, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      className="modal"
      data-wide={isWide || undefined}
      aria-labelledby={titleId}
      onCancel={closeDialog}
      // The page's shortcuts are not meant for what lies behind the dialog.
      onKeyDown={(event) => event.stopPropagation()}
    >
      <h2 id={titleId}>{title}</h2>
      {children}
      <IconButton label="Close" icon={X} onClick={closeDialog} />
    </dialog>
  );
}

export function Actions({ children }: { readonly children?: ReactNode }) {
  return (
    <div className="modal-actions">
      <button type="button" className="button" onClick={closeDialog}>
        Cancel
      </button>
      {children}
    </div>
  );
}
