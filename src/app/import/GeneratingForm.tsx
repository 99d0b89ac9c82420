/** What the dialogs that generate data share: a form whose job runs in the background, and stops if the dialog closes. */
import { type ComponentProps, type ReactNode, useEffect, useState } from "react";
import { closeDialog } from "../ui/dialogs.ts";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { Actions } from "../ui/Modal.tsx";
import type { Reply } from "../worker/protocol.ts";

interface Props<T> extends Pick<ComponentProps<typeof ErrorNote>, "help"> {
  /** Why the form cannot be sent as it is. */
  readonly faultOf?: () => string | undefined;
  readonly generate: (signal: AbortSignal, onProgress: (progress: number) => void) => Promise<Reply<T>>;
  readonly onDone: (generated: T) => void;
  readonly children: ReactNode;
}

export function GeneratingForm<T>({ help, faultOf, generate, onDone, children }: Props<T>) {
  const [problem, setProblem] = useState<string>();
  const [running, setRunning] = useState<{ stop: AbortController; progress?: number }>();
  const stop = running?.stop;
  useEffect(() => () => stop?.abort(), [stop]);

  const submit = async () => {
    const fault = faultOf?.();
    setProblem(fault);
    if (fault) return;
    const stopper = new AbortController();
    setRunning({ stop: stopper });
    const reply = await generate(stopper.signal, (progress) =>
      setRunning((old) => old && { ...old, progress }),
    );
    setRunning(undefined);
    if (reply.kind === "failed") setProblem(`Nothing was generated: ${reply.problem.message}.`);
    if (reply.kind !== "done") return;
    closeDialog();
    onDone(reply.value);
  };

  return (
    <form
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        if (!running) void submit();
      }}
    >
      {children}
      {problem && <ErrorNote text={problem} help={help} />}
      {running && <progress aria-label="Generating" value={running.progress} />}
      <Actions>
        <button type="submit" className="button primary" aria-disabled={running !== undefined}>
          Generate
        </button>
      </Actions>
    </form>
  );
}

interface FieldProps extends Omit<ComponentProps<"input">, "onChange"> {
  readonly label: string;
  readonly onChange: (typed: string) => void;
}

export function NumberField({ label, onChange, ...input }: FieldProps) {
  return (
    <label>
      {label}
      <input type="number" min={0} {...input} onChange={({ target }) => onChange(target.value)} />
    </label>
  );
}
