import { type ReactNode, useMemo } from "react";
import { allColumnsOf } from "../../io/scenario/scenario.ts";
import { CONTROLS } from "../../lessons/controls.ts";
import { proseOf } from "../../lessons/prose.ts";
import { useStore } from "../store.ts";
import { TaughtContext } from "../ui/taught.ts";
import { entryOf } from "./catalog.ts";
import { ProseView } from "./ProseView.tsx";
import type { OpenLesson } from "./pages.ts";
import { taughtIn } from "./taught-in.ts";

interface Props {
  readonly open: OpenLesson;
  readonly page: number;
  readonly children: ReactNode;
}

/** Within it, the page shows only what has been taught. */
export function Teaching({ open, page, children }: Props) {
  const names = useStore(({ scenario }) =>
    allColumnsOf(scenario)
      .map(({ column }) => column.name)
      .join(" "),
  );
  const taught = useMemo(() => taughtIn(open, page, names), [open, page, names]);
  return <TaughtContext value={taught}>{children}</TaughtContext>;
}

export function NewControls({ open }: Pick<Props, "open">) {
  const list = entryOf(open)?.controls?.map((control) => `- ${CONTROLS[control]}`);
  if (!list) return null;
  return (
    <section className="new-controls" aria-label="New on this page">
      <h3>New on this page</h3>
      <ProseView prose={proseOf(list.join("\n"), 1)} />
    </section>
  );
}
