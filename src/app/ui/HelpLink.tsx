import type { MouseEvent } from "react";
import type { Help } from "./notices.ts";

/** A dialog would stay open over the manual, and closing it would lose what it holds. */
function spareDialog({ currentTarget: link }: MouseEvent<HTMLAnchorElement>): void {
  if (link.closest("dialog")) link.target = "_blank";
}

/** From an error to the manual, which knows the section for each subject and kind. */
export function HelpLink({ subject, kind }: Help) {
  if (kind === "internal") return null;
  return (
    <a className="link" href={`#manual/help/${subject}/${kind ?? ""}`} onClick={spareDialog}>
      See the manual
    </a>
  );
}
