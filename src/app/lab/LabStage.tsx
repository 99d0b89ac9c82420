/** The operations that a click applies, above the current step. */

import { useMemo, useRef, useState } from "react";
import { lineFor, withLine } from "../../lab/compose.ts";
import { type Method, signatureText } from "../../lab/module.ts";
import { kindOf, methodsOf } from "../../lab/registry.ts";
import type { LabRun } from "../../lab/run.ts";
import type { QueryError } from "../../values/errors.ts";
import { Stage } from "../stepper/Stage.tsx";
import { useStore } from "../store.ts";
import { useOnScreen } from "../ui/on-screen.ts";
import { Picker } from "../ui/Picker.tsx";
import { useSimplified, useTaught } from "../ui/taught.ts";
import { Composer } from "./Composer.tsx";
import {
  commitLab,
  currentLab,
  goToLabStep,
  runOf,
  setSwitch,
  tellingStep,
  unusedName,
  useLabRun,
} from "./lab-state.ts";
import { ReplayNotes } from "./Switches.tsx";
import "./lab.css";
import { ErrorNote } from "../ui/ErrorNote.tsx";

/** Each object that has methods, under its first name. */
function receiversOf({ objects }: LabRun): [string, object][] {
  const all = [...objects];
  const firsts = all.filter(([, object], place) => all.findIndex(([, other]) => other === object) === place);
  return firsts.filter(([, object]) => methodsOf(object).length > 0);
}

/** Adds the line and shows its step, or else says what is wrong with it. */
function addLine(line: string, stepCount: number): QueryError | undefined {
  const lab = currentLab();
  const script = withLine(lab.script, line);
  const { problem, steps } = runOf(useStore.getState().scenario, { ...lab, script });
  if (!problem) commitLab({ script, step: tellingStep(steps, stepCount) });
  return problem?.error;
}

function applyOffer(settings: Readonly<Record<string, string>>): void {
  for (const [name, value] of Object.entries(settings)) setSwitch(name, value === "true");
}

export function LabStage() {
  const { run, text, replay, index } = useLabRun();
  const steps = useSimplified(run.steps);
  const { shows } = useTaught();
  useOnScreen(
    useMemo(
      () => ({ origin: { kind: "lab", lab: text, replay }, steps, index }),
      [steps, text, replay, index],
    ),
  );
  const [chosen, setChosen] = useState<string>();
  const [open, setOpen] = useState<{
    readonly run: LabRun;
    readonly index: number;
    readonly method: Method<object>;
  }>();
  const [refusal, setRefusal] = useState<{ readonly run: LabRun; readonly error?: QueryError }>();
  const opener = useRef<HTMLElement>(null);

  const receivers = receiversOf(run);
  const [name, self] = receivers.find(([path]) => path === chosen) ?? receivers.at(0) ?? [];
  // An edit or a step made elsewhere closes a half-made call.
  const method = open?.run === run && open.index === index ? open.method : undefined;
  const close = () => {
    setOpen(undefined);
    opener.current?.focus();
  };
  const choose = (picked: Method<object>, button: HTMLElement) => {
    opener.current = button;
    if (picked.params.length > 0) setOpen(picked === method ? undefined : { run, index, method: picked });
    else setRefusal({ run, error: addLine(lineFor(name ?? "", picked, {}, unusedName()), run.steps.length) });
  };

  return (
    <>
      {name && self && shows("script") && (
        <fieldset className="operations" aria-label="Operations" disabled={run.problem !== undefined}>
          <Picker
            label="Apply to"
            value={name}
            options={receivers.map(([value, object]) => ({
              value,
              summary: kindOf(object).className(object),
            }))}
            onChange={(path) => {
              setChosen(path);
              setOpen(undefined);
            }}
          />
          {methodsOf(self).map((each) => (
            <button
              key={each.name}
              type="button"
              className="operation"
              title={`${signatureText(each)}\n${each.summary}`}
              aria-expanded={each.params.length > 0 ? each === method : undefined}
              onClick={({ currentTarget }) => choose(each, currentTarget)}
            >
              {each.name}
            </button>
          ))}
        </fieldset>
      )}
      {refusal?.run === run && refusal.error && (
        <ErrorNote text={refusal.error.message} help={{ subject: "lab", kind: refusal.error.kind }} />
      )}
      <ReplayNotes />
      {method && name && self ? (
        <Composer
          key={method.name}
          run={run}
          name={name}
          self={self}
          method={method}
          onApply={(line) => addLine(line, run.steps.length)}
          onClose={close}
        />
      ) : (
        <Stage steps={steps} index={index} onStep={goToLabStep} isStale={false} onOffer={applyOffer} />
      )}
    </>
  );
}
