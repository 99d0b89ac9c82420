/** The parts of the page that stay folded until they are wanted. */
import { useLayoutEffect, useState } from "react";
import { create } from "zustand";
import { useStore } from "../store.ts";
import { browserStorage } from "../web-storage.ts";

export type FoldName = "options" | "work" | "debug";

const KEY = "vectorscope.unfolded";

/** Those that the user has opened, which stay open on the next visit. */
export const useUnfolded = create<readonly string[]>(() => browserStorage.getItem(KEY)?.split(" ") ?? []);

function remember(name: FoldName, isOpen: boolean): void {
  const others = useUnfolded.getState().filter((other) => other && other !== name);
  const names = isOpen ? [...others, name] : others;
  useUnfolded.setState(names, true);
  browserStorage.setItem(KEY, names.join(" "));
}

/** A fold that `isNeeded` opens by itself. It then stays open for that work, so that it never closes under the user's hand. */
export function useFold(name: FoldName, isNeeded = false): [isOpen: boolean, toggle: () => void] {
  const isRemembered = useUnfolded((names) => names.includes(name));
  const workSerial = useStore((state) => state.workSerial);
  const [neededBy, setNeededBy] = useState<number>();
  useLayoutEffect(() => {
    if (isNeeded) setNeededBy(workSerial);
  }, [isNeeded, workSerial]);
  const isOpen = isRemembered || neededBy === workSerial;
  const toggle = () => {
    setNeededBy(undefined);
    remember(name, !isOpen);
  };
  return [isOpen, toggle];
}
