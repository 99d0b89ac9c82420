/** A clicker is a keyboard that cannot move the focus, so its keys mean the same wherever that is. */
import { useEffect, useEffectEvent } from "react";
import { create } from "zustand";
import { isEmbedded } from "../embedded.ts";
import type { Direction } from "../stepper/Transport.tsx";

const DIRECTIONS: Readonly<Record<string, Direction | undefined>> = {
  PageDown: 1,
  ArrowRight: 1,
  ArrowDown: 1,
  " ": 1,
  PageUp: -1,
  ArrowLeft: -1,
  ArrowUp: -1,
};

/** Presses that came while steps were on their way, and wait for them. */
const usePresses = create<{ readonly waiting: readonly Direction[] }>(() => ({ waiting: [] }));

export function forgetPresses(): void {
  usePresses.setState({ waiting: [] });
}

function isForUs({ key, target, altKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
  const element = target as Element;
  if (altKey || ctrlKey || metaKey || element.closest("dialog")) return false;
  return key.startsWith("Page") || !element.closest(".menu");
}

function useKey(type: "keydown" | "keyup", capture: boolean, handle: (event: KeyboardEvent) => void): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => isForUs(event) && handle(event));
  useEffect(() => {
    addEventListener(type, onKey, { capture });
    return () => removeEventListener(type, onKey, { capture });
  }, [type, capture]);
}

/** For keys that nothing else on the slide has used. */
export function useKeyDown(handle: (key: string) => void): void {
  useKey("keydown", false, ({ key }) => handle(key));
}

/** With Shift, the arrow keys go through a loop's turns. An embedded page keeps the playground's keys. */
function directionOf({ key, shiftKey }: KeyboardEvent): Direction | undefined {
  if (isEmbedded) return undefined;
  if (shiftKey) return key === " " ? -1 : undefined;
  return DIRECTIONS[key];
}

export function useClicker(move: (direction: Direction) => void, isBusy = false): void {
  const { waiting } = usePresses();
  useKey("keydown", true, (event) => {
    const direction = directionOf(event);
    if (!direction) return;
    event.preventDefault();
    event.stopPropagation();
    if (!isBusy && waiting.length === 0) move(direction);
    else if (!event.repeat) usePresses.setState({ waiting: [...waiting, direction] });
  });
  // Firefox presses the focused button as the space bar comes up.
  useKey("keyup", true, (event) => directionOf(event) && event.preventDefault());

  const onTurn = useEffectEvent(move);
  useEffect(() => {
    if (isBusy || waiting.length === 0) return;
    usePresses.setState({ waiting: waiting.slice(1) });
    onTurn(waiting[0]);
  }, [isBusy, waiting]);
}
