import type { ComponentProps, ReactNode } from "react";
import { NAMED_COUNTERS } from "../../trace/work.ts";
import { formatCount } from "../../values/wording.ts";
import { Fold } from "../ui/Fold.tsx";
import { Section } from "../ui/Section.tsx";
import { StepTree } from "./StepTree.tsx";
import type { Stepping } from "./Transport.tsx";

interface Props extends ComponentProps<typeof StepTree> {
  /** It goes under the counters. */
  readonly totals?: ReactNode;
  readonly children?: ReactNode;
}

/** The step tree, and the work done up to the current step. */
export function StepsPane({ totals, children, ...stepping }: Props) {
  return (
    <aside className="steps-pane" aria-label="Steps and work">
      <Section title="Steps" className="tree-section">
        <StepTree {...stepping} />
      </Section>
      <Fold name="work" title="Work so far" hint="Loops run, cells copied.">
        <WorkSoFar {...stepping} />
        {totals}
      </Fold>
      {children}
    </aside>
  );
}

function WorkSoFar({ steps, index }: Stepping) {
  return (
    <dl className="counters">
      {NAMED_COUNTERS.map(([key, name]) => {
        const total = steps[index].counters[key];
        const added = total - (steps[index - 1]?.counters[key] ?? 0);
        return (
          <div key={key}>
            <dt>{name}</dt>
            <dd>
              {added > 0 && <small title="added by this step">+{formatCount(added)}</small>}{" "}
              {formatCount(total)}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
