import { useEffect, useState } from "react";
import type { Reply } from "../worker/protocol.ts";

export type Answered<T> = Exclude<Reply<T>, { kind: "cancelled" }>;

/** The worker's latest answer to `ask`, which must be memoized. The previous one stays until the next arrives. */
export function useAnswer<T>(ask: () => Promise<Reply<T>> | undefined): Answered<T> | undefined {
  const [answer, setAnswer] = useState<Answered<T>>();
  useEffect(() => {
    let isWanted = true;
    void ask()?.then((reply) => isWanted && reply.kind !== "cancelled" && setAnswer(reply));
    return () => {
      isWanted = false;
    };
  }, [ask]);
  return answer;
}
