import { useEffect, useEffectEvent } from "react";
import type { Pasted } from "../../io/scenario/scenario.ts";
import { findView, usePasted } from "../run/pasted.ts";
import { useStore } from "../store.ts";
import { Message } from "../ui/Phrases.tsx";
import { PartList } from "./PartList.tsx";
import "./pasted.css";

interface Props {
  readonly pasted: Pasted;
  /** Brings a place in the text into view. */
  readonly onReveal: (offset: number) => void;
}

/** The parts that were found, and what the chosen one's rows leave unreached. */
export default function PastedPanel({ pasted, onReveal }: Props) {
  const { text, view } = usePasted();
  const workSerial = useStore((state) => state.workSerial);
  const opened = useEffectEvent(() => {
    onReveal(pasted.start);
    // Work that was opened whole runs at once, with nothing to settle, so its parts are looked for here.
    if (pasted.sourceMap && text === undefined) void findView(useStore.getState().scenario, pasted);
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: it runs once for each work
  useEffect(() => opened(), [workSerial]);

  if (!view || view.parts.length === 0) return null;
  const remark = view.chosen.kind === "runs" && view.chosen.remark;
  return (
    <>
      <PartList view={view} onChosen={onReveal} />
      {remark && (
        <p className="note unreached">
          <Message text={remark} />
        </p>
      )}
    </>
  );
}
