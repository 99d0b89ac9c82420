import type { Execution } from "../../values/execution.ts";
import { nextTurn, runSlice } from "./task.ts";

/** Takes long work in slices, and keeps whatever comes after it in order. With nothing ahead, each starts at once. */
export class Line {
  private readonly jobs: (() => boolean | undefined)[] = [];

  /** `onFailure` hears of work that threw, and the line goes on. */
  constructor(private readonly onFailure: () => void) {}

  work(steps: Execution<void>): void {
    this.add(() => runSlice(steps).done);
  }

  call<T>(call: () => Promise<T>): Promise<T> {
    return new Promise((resolve) =>
      this.add(() => {
        resolve(call());
        return true;
      }),
    );
  }

  /** A job gives whether it is done. */
  private add(job: () => boolean | undefined): void {
    if (this.jobs.push(job) === 1) void this.advance();
  }

  private async advance(): Promise<void> {
    while (this.jobs.length > 0) {
      try {
        while (!this.jobs[0]()) await nextTurn();
      } catch {
        this.onFailure();
      }
      this.jobs.shift();
    }
  }
}
