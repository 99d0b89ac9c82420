/** What the figures have been given and set to. It outlasts the page, so that Back finds them as they were left. */
import { useEffect } from "react";
import { create } from "zustand";
import type { Figures } from "../../lessons/tour/figures.ts";
import { worker } from "../worker/client.ts";
import type { Reply } from "../worker/protocol.ts";

export type FigureName = keyof Figures;

const useReplies = create<Partial<Record<FigureName, Reply<unknown>>>>(() => ({}));
const useControls = create<Partial<Record<FigureName, number>>>(() => ({}));

/** Undefined until the worker has run it. A failure is thrown, to the figure's boundary. */
export function useFigure<Name extends FigureName>(name: Name): ReturnType<Figures[Name]> | undefined {
  const reply = useReplies((replies) => replies[name]);
  useEffect(() => {
    if (useReplies.getState()[name]?.kind === "done") return;
    void worker.figure(name).then((answer) => useReplies.setState({ [name]: answer }));
  }, [name]);
  if (reply?.kind === "failed") throw new Error(reply.problem.message);
  return reply?.kind === "done" ? (reply.value as ReturnType<Figures[Name]>) : undefined;
}

export function useControl(name: FigureName, initial: number): [number, (position: number) => void] {
  const position = useControls((controls) => controls[name]) ?? initial;
  return [position, (next) => useControls.setState({ [name]: next })];
}
