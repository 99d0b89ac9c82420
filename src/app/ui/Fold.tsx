import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { type FoldName, useFold } from "./folds.ts";
import { Section } from "./Section.tsx";

interface Props {
  readonly name: FoldName;
  readonly title: string;
  /** What is inside, said while it is closed. */
  readonly hint: string;
  readonly isNeeded?: boolean;
  readonly children: ReactNode;
}

/** A section that is only its title until it is wanted. */
export function Fold({ name, title, hint, isNeeded, children }: Props) {
  const [isOpen, toggle] = useFold(name, isNeeded);
  const opener = (
    <button type="button" aria-expanded={isOpen} onClick={toggle}>
      <ChevronRight size={13} aria-hidden /> {title}
    </button>
  );
  return (
    <Section title={opener} className="fold">
      {isOpen ? children : <p className="note fold-hint">{hint}</p>}
    </Section>
  );
}
