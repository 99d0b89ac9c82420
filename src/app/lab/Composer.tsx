/** One call being put together: its arguments as inputs, and the vectors as the script left them, to click on. */

import { useId, useMemo, useState } from "react";
import { lineFor, quotedArguments, suggestedArguments } from "../../lab/compose.ts";
import {
  type ArgumentTexts,
  type Method,
  type Param,
  type Receiver,
  signatureText,
} from "../../lab/module.ts";
import { kindOf } from "../../lab/registry.ts";
import type { LabRun } from "../../lab/run.ts";
import { withIds } from "../../trace/recorder.ts";
import type { QueryError } from "../../values/errors.ts";
import { type Picking, Picture } from "../stepper/Picture.tsx";
import { HelpLink } from "../ui/HelpLink.tsx";
import { Message } from "../ui/Phrases.tsx";
import { unusedName } from "./lab-state.ts";

interface Props {
  readonly run: LabRun;
  readonly name: string;
  readonly self: object;
  readonly method: Method<object>;
  /** Returns what is wrong with the line, if it was not added. */
  readonly onApply: (line: string) => QueryError | undefined;
  readonly onClose: () => void;
}

export function Composer({ run, name, self, method, onApply, onClose }: Props) {
  const { objects } = run;
  const receiver: Receiver = { self, objects, rowCount: kindOf(self).rowCount(self) };
  const [args, setArgs] = useState(() => suggestedArguments(method, receiver));
  const [problem, setProblem] = useState<QueryError>();
  const change = (changes: ArgumentTexts) => {
    setArgs({ ...args, ...changes });
    setProblem(undefined);
  };
  const line = lineFor(name, method, quotedArguments(method, self, args), unusedName());

  const step = useMemo(() => {
    const shown = new Set([self, ...Object.values(args).flatMap((text) => objects.get(text) ?? [])]);
    return { ...run.steps[0], panels: withIds([...shown].flatMap(run.draw)) };
  }, [run, objects, self, args]);
  const pickings = method.params.flatMap(({ name: label, picker }): Picking[] => {
    const target = picker?.on ? objects.get(args[picker.on]) : self;
    if (!picker || !target) return [];
    const rowCount = kindOf(target).rowCount(target);
    return [
      {
        title: run.draw(target)[0].title,
        label,
        rowCount,
        badge: (row) => picker.badge(args, row),
        onPick: (row) => change(picker.click(args, row, rowCount)),
      },
    ];
  });

  return (
    <form
      className="stage"
      aria-label={`Arguments of ${method.name}`}
      onKeyDown={({ key }) => key === "Escape" && onClose()}
      onSubmit={(event) => {
        event.preventDefault();
        const error = onApply(line);
        setProblem(error);
        if (!error) onClose();
      }}
    >
      <div className="caption composer">
        <p className="caption-title">
          <span>{signatureText(method)}</span>
        </p>
        <p>
          {method.summary} {pickings.length > 0 && <b>Click rows below to pick them.</b>}
        </p>
        <div className="composer-arguments">
          {method.params.map((param, place) => (
            <Argument
              key={param.name}
              param={param}
              choices={param.choices?.(receiver)}
              isFirst={place === 0}
              text={args[param.name]}
              onChange={(text) => change({ [param.name]: text })}
            />
          ))}
        </div>
        <div className="composer-line">
          <code>{line}</code>
          <button type="button" className="button" onClick={onClose}>
            Cancel
          </button>
          <button type="submit" className="button primary">
            Add line
          </button>
        </div>
        {problem && (
          <p className="caption-notice" role="alert">
            <Message text={problem.message} /> <HelpLink subject="lab" kind={problem.kind} />
          </p>
        )}
      </div>
      <Picture step={step} label="The vectors after the script" pickings={pickings} />
    </form>
  );
}

interface ArgumentProps {
  readonly param: Param<unknown>;
  readonly choices?: readonly string[];
  readonly isFirst: boolean;
  readonly text: string;
  readonly onChange: (text: string) => void;
}

function focus(element: HTMLElement | null): void {
  element?.focus();
}

/** A flag or a vector is one of a few. Anything else is typed, with the choices as suggestions. */
function Argument({ param, choices = [], isFirst, text, onChange }: ArgumentProps) {
  const id = useId();
  const common = { id, value: text, ref: isFirst ? focus : undefined };
  const options = choices.map((choice) => <option key={choice}>{choice}</option>);
  const isClosed =
    (param.shape === "flag" || param.shape === "object") && !param.picker && choices.includes(text);
  return (
    <div>
      <label htmlFor={id}>{param.name}</label>
      {isClosed ? (
        <select {...common} onChange={({ target }) => onChange(target.value)}>
          {options}
        </select>
      ) : (
        <>
          <input
            {...common}
            list={`${id}-choices`}
            spellCheck={false}
            autoComplete="off"
            placeholder={param.fallback && "optional"}
            onChange={({ target }) => onChange(target.value)}
          />
          <datalist id={`${id}-choices`}>{options}</datalist>
        </>
      )}
    </div>
  );
}
