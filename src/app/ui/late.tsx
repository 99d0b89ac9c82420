/**
 * Parts that the first step can do without, but that are wanted soon after. They are all fetched once it is drawn,
 * so that, unlike a `lazy` part, none keeps the page waiting when it first appears.
 */
import type { ComponentType } from "react";
import { create } from "zustand";
import { messageOf, notify } from "./notices.ts";

/** Undefined once the first step is drawn. */
let waiting: (() => void)[] | undefined = [];

export function afterFirstStep(load: () => Promise<void>): void {
  const report = (error: unknown) =>
    notify("job", { tone: "error", text: `Part of the page could not be fetched: ${messageOf(error)}.` });
  const start = () => void load().catch(report);
  if (waiting) waiting.push(start);
  else start();
}

/** Gives a hook for the module, which is undefined until it has come. */
export function lateModule<Module>(load: () => Promise<Module>): () => Module | undefined {
  const useLoaded = create<{ readonly module?: Module }>(() => ({}));
  afterFirstStep(async () => useLoaded.setState({ module: await load() }));
  return () => useLoaded().module;
}

export function late<Props extends object>(
  load: () => Promise<{ readonly default: ComponentType<Props> }>,
): ComponentType<Props> {
  const useModule = lateModule(load);
  return (props) => {
    const Part = useModule()?.default;
    return Part && <Part {...props} />;
  };
}

export function loadLateParts(): void {
  for (const start of waiting ?? []) start();
  waiting = undefined;
}
