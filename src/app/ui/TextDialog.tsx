import { type ReactNode, useState } from "react";
import { Actions, Modal } from "./Modal.tsx";

interface Props {
  readonly title: string;
  readonly label: string;
  /** What the button says. Pasting several lines does the same at once. */
  readonly action: string;
  /** Long lines go on below. A table's must not. */
  readonly wraps?: boolean;
  readonly onText: (text: string) => void;
  readonly children: ReactNode;
}

export function TextDialog({ title, label, action, wraps, onText, children }: Props) {
  const [text, setText] = useState("");
  const isBlank = text.trim() === "";
  return (
    <Modal title={title}>
      <p className="quiet">{children}</p>
      <textarea
        aria-label={label}
        rows={9}
        wrap={wraps ? "soft" : "off"}
        spellCheck={false}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={({ key, ctrlKey, metaKey }) =>
          key === "Enter" && (ctrlKey || metaKey) && !isBlank && onText(text)
        }
        onPaste={(event) => {
          // A long text would take the field far longer to lay out than it takes to read.
          const pasted = event.clipboardData.getData("text/plain");
          if (text !== "" || !pasted.includes("\n")) return;
          event.preventDefault();
          onText(pasted);
        }}
      />
      <Actions>
        <button
          type="button"
          className="button primary"
          title="Ctrl+Enter"
          disabled={isBlank}
          onClick={() => onText(text)}
        >
          {action}
        </button>
      </Actions>
    </Modal>
  );
}
