import { useEffect, useState } from "react";
import { useIsSlow } from "../ui/use-is-slow.ts";
import type { Reply } from "./protocol.ts";

type Answered<T> = Exclude<Reply<T>, { kind: "cancelled" }>;

type Ask<T> = () => Promise<Reply<T>> | undefined;

/**
 * The worker's answer to `ask`, which must be memoized. The answer to an earlier question stays only
 * for the moment that keeps the page from flickering.
 */
export function useAnswer<T>(ask: Ask<T>): Answered<T> | undefined {
  const [latest, setLatest] = useState<{ readonly ask: Ask<T>; readonly answer: Answered<T> }>();
  useEffect(() => {
    let isWanted = true;
    void ask()?.then((answer) => {
      if (isWanted && answer.kind !== "cancelled") setLatest({ ask, answer });
    });
    return () => {
      isWanted = false;
    };
  }, [ask]);
  const isOutdated = useIsSlow(latest?.ask !== ask);
  return isOutdated ? undefined : latest?.answer;
}
